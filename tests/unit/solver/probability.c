#include <math.h>
#include <stdlib.h>

#include "support/naive/naive.h"

static knight_chance chance_of(const knight_board *board, knight_square from, int64_t moves,
                               knight_simd simd)
{
    knight_chance chance;
    knight_status status =
        knight_probability(&chance, board, from, moves, &(knight_context){.simd = simd});
    EXPECT(status == KNIGHT_OK, "%s: %s, k = %ld", knight_status_text(status),
           describe(board, from), moves);
    return chance;
}

/* Against the naive solver, on every vector width that this CPU has. */
static void expect_right(const knight_board *board, int64_t moves, int starts)
{
    long double *wanted = naive_survival(board, moves);
    for (int i = 0; i < starts; i++) {
        knight_square from =
            i == 0 && board->blocked_count == 0 ? AT(0, 0) : random_open_square(board);
        long double want = wanted[index_of(board, from)];
        knight_chance got = chance_of(board, from, moves, KNIGHT_SIMD_BEST);
        bool close = moves <= 100
                         ? fabsl(got.probability - want) <= 1e-13 * want
                         : fabsl(got.log10 - log10l(want)) <= 1e-10 * fmaxl(1, -log10l(want));
        EXPECT(want == 0 ? got.probability == 0 && isinf(got.log10) : close && got.probability <= 1,
               "%s, k = %ld: %.17g (log10 %.17g), not %.17Lg", describe(board, from), moves,
               got.probability, got.log10, want);
        for (knight_simd simd = KNIGHT_SIMD_BASELINE; simd <= KNIGHT_SIMD_AVX512; simd++)
            EXPECT(!knight_simd_available(simd) ||
                       chance_of(board, from, moves, simd).log10 == got.log10,
                   "vector set %d differs: %s, k = %ld", simd, describe(board, from), moves);
    }
    free(wanted);
}

TEST(every_small_rectangle_agrees_with_the_naive_solver)
{
    for (int64_t rows = 1; rows <= 20; rows++) {
        for (int64_t columns = 1; columns <= 20; columns++) {
            knight_board board = knight_on(rows, columns);
            expect_right(&board, random_between(0, 4), 4);
            expect_right(&board, random_between(5, 100), 4);
        }
    }
}

TEST(squares_folded_to_an_eighth_agree_with_the_naive_solver)
{
    for (int64_t side = 46; side <= 68; side++) {
        knight_board board = knight_on(side, side);
        expect_right(&board, random_between(40, 100), 8);
    }
}

TEST(log10_survives_underflow_on_connected_and_disconnected_boards)
{
    for (int64_t columns = 3; columns <= 9; columns++) {
        for (int64_t rows = 2; rows <= 4; rows++) {
            knight_board board = knight_on(rows, columns);
            expect_right(&board, 4000 + columns, 6);
        }
    }
}

TEST(any_piece_among_blocked_squares_agrees_with_the_naive_solver)
{
    for (int round = 0; round < test_rounds(400); round++) {
        knight_board board = random_board(round % 20 ? 18 : 70);
        expect_right(&board, random_between(0, round % 20 == 1 ? 3000 : 60), 4);
        knight_board_clear(&board);
    }
}

TEST(other_leapers_folded_to_an_eighth_agree_with_the_naive_solver)
{
    for (int round = 0; round < test_rounds(30); round++) {
        int64_t side = random_between(48, 60);
        knight_board board =
            board_of(side, side, round % 3 ? random_piece() : (knight_piece){round % 32, 31});
        expect_right(&board, random_between(25, 50), 8);
    }
}

TEST(cutting_a_long_board_changes_nothing)
{
    for (int round = 0; round < test_rounds(12); round++) {
        knight_board board = board_of(random_between(2, 9), 700,
                                      round % 2 ? KNIGHT_PIECE_KNIGHT : (knight_piece){0, 1});
        block_at_random(&board, round % 3 * 5);
        expect_right(&board, random_between(200, 400), 6);
        knight_board_clear(&board);
    }
}

TEST(cutting_a_wide_board_changes_nothing)
{
    knight_board board = board_of(130, 141, (knight_piece){0, 1});
    expect_right(&board, 100, 40);
    board = knight_on(240, 250);
    expect_right(&board, 100, 40);
}

TEST(a_knight_on_any_empty_board_is_far_within_the_limit)
{
    for (int round = 0; round < test_rounds(3000); round++) {
        knight_board board = knight_on(random_between(1, KNIGHT_MAX_SIDE >> random_between(0, 29)),
                                       random_between(1, KNIGHT_MAX_SIDE >> random_between(0, 29)));
        int64_t moves = KNIGHT_MAX_MOVES >> random_between(0, 39);
        knight_square from = random_square(&board);
        from = AT(from.row >> random_between(0, 29), from.column >> random_between(0, 29));
        knight_cost cost = knight_probability_cost(&board, from, moves);
        EXPECT(cost.work <= KNIGHT_MAX_WORK / 50 && cost.bytes < 8 << 20, "%s, k = %ld",
               describe(&board, from), moves);
    }
}

TEST(a_blocked_square_out_of_reach_costs_nothing)
{
    knight_board board = board_of(KNIGHT_MAX_SIDE, KNIGHT_MAX_SIDE, (knight_piece){1, 3});
    block(&board, AT(500000000, 500000001));
    ck_assert_double_eq(
        chance_of(&board, AT(500000000, 500000000), 100000000, KNIGHT_SIMD_BEST).probability, 1);
    knight_board_clear(&board);
}

TEST(published_counts_of_walks_from_a_corner)
{
    /* OEIS A025599 */
    static const double walks[] = {1, 2, 12, 64, 404, 2352, 14396, 85608, 517796};
    knight_board board = knight_on(8, 8);
    for (int k = 0; k < (int)COUNT(walks); k++)
        ck_assert_double_eq(chance_of(&board, AT(7, 0), k, KNIGHT_SIMD_BEST).probability,
                            ldexp(walks[k], -3 * k));
}

TEST(it_is_exactly_one_where_no_walk_can_leave)
{
    knight_board board = knight_on(401, 401);
    knight_chance chance = chance_of(&board, AT(200, 200), 100, KNIGHT_SIMD_BEST);
    ck_assert(chance.probability == 1 && chance.log10 == 0);
}

TEST(memory_does_not_grow_with_the_moves_and_is_within_the_estimate)
{
    knight_board board = knight_on(300, 300);
    for (int64_t moves = 200; moves <= 20000; moves *= 10) {
        struct ledger ledger = {0};
        knight_context context = context_with(&ledger);
        knight_chance chance;
        ck_assert_int_eq(knight_probability(&chance, &board, AT(3, 4), moves, &context), KNIGHT_OK);
        ck_assert_uint_lt(ledger.peak, 300 * 300 * sizeof(double));
        ck_assert_double_le(ledger.peak,
                            knight_probability_cost(&board, AT(3, 4), moves).bytes * 1.1);
        ck_assert_uint_eq(ledger.bytes, 0);
    }
}

TEST(bad_and_oversized_questions_are_refused)
{
    knight_board board = board_of(1000000, 1000000, (knight_piece){1, 3});
    knight_chance chance;
    ck_assert_int_eq(knight_probability(&chance, &board, AT(-1, 0), 1, NULL), KNIGHT_INVALID);
    ck_assert_int_eq(knight_probability(&chance, &board, AT(0, 0), -1, NULL), KNIGHT_INVALID);
    ck_assert_int_eq(knight_probability(&chance, &board, AT(0, 0), KNIGHT_MAX_MOVES, NULL),
                     KNIGHT_TOO_LARGE);
    ck_assert_int_eq(knight_probability(&chance, &board, AT(0, 0), INT64_MAX, NULL),
                     KNIGHT_TOO_LARGE);
}

TEST(a_long_run_stops_when_told)
{
    struct ledger ledger = {.stop_at = 5};
    knight_context context = context_with(&ledger);
    knight_board board = knight_on(1000, 1000);
    knight_chance chance;
    ck_assert_int_eq(knight_probability(&chance, &board, AT(0, 0), 5000, &context), KNIGHT_STOPPED);
    ck_assert(ledger.polls == 5 && ledger.bytes == 0);
}
