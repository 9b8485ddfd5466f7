/* The chance of staying, asked in two halves: a plan, and following it. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/naive/naive.h"

TEST(a_copy_of_a_plan_gives_the_right_answer_every_time)
{
    for (int round = 0; round < test_rounds(200); round++) {
        knight_board board = random_board(14);
        knight_square from = random_open_square(&board);
        int64_t moves = random_between(0, round % 4 ? 20 : 1000);
        knight_probability_plan original;
        knight_probability_plan_init(&original, &board, from, moves);
        knight_probability_plan copy = original;
        memset(&original, 0xff, sizeof original);

        knight_chance first, second;
        ck_assert_int_eq(knight_probability_follow_plan(&first, &copy, NULL), KNIGHT_OK);
        ck_assert_int_eq(knight_probability_follow_plan(&second, &copy, NULL), KNIGHT_OK);
        ck_assert(first.probability == second.probability && first.log10 == second.log10);

        long double *survival = naive_survival(&board, moves);
        double wanted = (double)log10l(survival[index_of(&board, from)]);
        EXPECT(isinf(wanted) ? first.log10 == wanted
                             : fabs(first.log10 - wanted) <= 1e-9 * fmax(1, -wanted),
               "%s, k = %ld: %.17g, not %.17g", describe(&board, from), moves, first.log10, wanted);
        free(survival);
        knight_board_clear(&board);
    }
}

static void expect_refusal(const knight_board *board, knight_square from, int64_t moves,
                           knight_status wanted)
{
    knight_probability_plan plan;
    knight_chance chance;
    knight_probability_plan_init(&plan, board, from, moves);
    ck_assert(plan.cost.work > KNIGHT_MAX_WORK);
    ck_assert_int_eq(knight_probability_follow_plan(&chance, &plan, NULL), wanted);
}

TEST(a_plan_for_a_bad_question_is_priced_past_the_limit_and_keeps_its_error)
{
    knight_board board = board_of(1000000, 1000000, (knight_piece){1, 3}), plane;
    ck_assert_int_eq(knight_board_init_unbounded(&plane, KNIGHT_PIECE_KNIGHT), KNIGHT_OK);
    expect_refusal(&plane, AT(0, 0), 1, KNIGHT_INVALID);
    expect_refusal(&board, AT(INT64_MIN, 0), 1, KNIGHT_INVALID);
    expect_refusal(&board, AT(0, 0), -1, KNIGHT_INVALID);
    expect_refusal(&board, AT(0, 0), KNIGHT_MAX_MOVES + 1, KNIGHT_TOO_LARGE);
    expect_refusal(&board, AT(0, 0), KNIGHT_MAX_MOVES, KNIGHT_TOO_LARGE);
}

TEST(a_plan_can_be_followed_again_after_a_failure)
{
    knight_board board = knight_on(8, 8);
    knight_probability_plan plan;
    knight_probability_plan_init(&plan, &board, AT(0, 0), 3);
    struct ledger ledger = {.refuse_at = 1};
    knight_context context = context_with(&ledger);
    knight_chance chance;
    ck_assert_int_eq(knight_probability_follow_plan(&chance, &plan, &context), KNIGHT_NO_MEMORY);
    ck_assert_int_eq(knight_probability_follow_plan(&chance, &plan, &context), KNIGHT_OK);
    ck_assert_double_eq(chance.probability, 64.0 / 512);
    ck_assert_uint_eq(ledger.bytes, 0);
}
