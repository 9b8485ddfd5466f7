/* The walk that never leaves, for any two-way list of leaps. */
#include <math.h>
#include <stdlib.h>

#include "support/naive/chances.h"
#include "support/naive/lists.h"

static struct {
    int reached, unreachable;
} met;

static int degree_of(const knight_board *board, knight_square square)
{
    return naive_moves_from(board, square).count;
}

static knight_arrival arrival_of(const knight_board *board, knight_square from, knight_square to)
{
    knight_arrival arrival;
    knight_status status = knight_walk_arrival(&arrival, board, from, to, NULL);
    EXPECT(status == KNIGHT_OK, "%s: %s", knight_status_text(status), describe(board, from));
    return arrival;
}

static bool is_near(long double got, long double wanted)
{
    return got == wanted || (isfinite(wanted) && fabsl(got - wanted) <= 1e-9 * wanted);
}

static void check_arrival(const knight_board *board, knight_square from)
{
    knight_square to = random_percent(20) ? from : random_square(board);
    if (degree_of(board, from) == 0)
        return;
    int64_t *distances = naive_distances(board, from);
    bool is_reached = distances[index_of(board, to)] != KNIGHT_UNREACHABLE;
    long double time = is_reached ? naive_moves_to_arrive(board, from, to) : INFINITY;
    long double share = is_reached ? 1 / naive_moves_to_arrive(board, to, to) : 0;
    knight_arrival got = arrival_of(board, from, to);
    EXPECT(is_near(got.expected_moves, time) && is_near(got.share, share),
           "%s to [%ld,%ld]: %.17g, not %.17Lg", describe(board, from), to.row, to.column,
           got.expected_moves, time);
    double share_alone;
    EXPECT(!knight_walk_share(&share_alone, board, from, to, NULL) && share_alone == got.share,
           "%s: the share alone differs", describe(board, from));
    met.reached += is_reached;
    met.unreachable += !is_reached;
    free(distances);
}

TEST(a_lists_times_and_shares_agree_with_gaussian_elimination)
{
    with_random_lists((struct list_draw){260, 1, 9, true}, check_arrival);
    ck_assert(met.reached > 0 && met.unreachable > 0);
}

/* To return takes one move, and then the mean time from where that leads. */
static void check_return(const knight_board *board, knight_square home)
{
    const struct naive_moves moves = naive_moves_from(board, home);
    long double time = 1;
    for (int i = 0; i < moves.count; i++)
        time += arrival_of(board, moves.to[i], home).expected_moves / moves.count;
    EXPECT(moves.count == 0 || is_near(time, arrival_of(board, home, home).expected_moves), "%s",
           describe(board, home));
}

TEST(on_a_wide_board_the_times_from_the_neighbours_add_up_to_a_return)
{
    with_random_lists((struct list_draw){13, 30, 45, true}, check_return);
}

/* Frees what was wanted. */
static void expect_chances(const knight_board *board, knight_square from, int64_t moves,
                           long double *wanted)
{
    double *got = calloc(area_of(board), sizeof *got), single = 0;
    knight_square to = random_open_square(board);
    EXPECT(!knight_walk_distribution(got, board, from, moves, NULL) &&
               !knight_walk_probability(&single, board, from, to, moves, NULL),
           "refused: %s, k = %ld", describe(board, from), moves);
    ck_assert(single == got[index_of(board, to)]);
    for (size_t i = 0; i < area_of(board); i++)
        EXPECT(knight_board_is_open(board, square_at(board, i))
                   ? got[i] >= 0 && fabsl(got[i] - wanted[i]) <= 1e-10
                   : isnan(got[i]),
               "%s, k = %ld, square %zu: %.17g, not %.17Lg", describe(board, from), moves, i,
               got[i], wanted[i]);
    free(got);
    free(wanted);
}

static void check_chances(const knight_board *board, knight_square from)
{
    int64_t moves = random_between(0, random_percent(30) ? 20 : 600);
    if (degree_of(board, from) > 0)
        expect_chances(board, from, moves, naive_ends(board, from, moves, NAIVE_LEGAL_MOVE));
}

TEST(a_lists_chances_agree_with_exact_stepping)
{
    with_random_lists((struct list_draw){130, 1, 14, true}, check_chances);
}

/* In the end a square's chance goes by its degree. With no odd cycle, the walk keeps to the squares
 * of one colour at a time. */
static void check_long_run(const knight_board *board, knight_square from)
{
    if (degree_of(board, from) == 0)
        return;
    int64_t moves = KNIGHT_MAX_MOVES - random_between(0, 1), period = naive_period(board, from);
    int64_t *distances = naive_distances(board, from);
    long double *wanted = calloc(area_of(board), sizeof *wanted), total = 0;
    for (size_t i = 0; i < area_of(board); i++)
        if (distances[i] >= 0 && (moves - distances[i]) % period == 0)
            total += wanted[i] = degree_of(board, square_at(board, i));
    for (size_t i = 0; i < area_of(board); i++)
        wanted[i] /= total;
    expect_chances(board, from, moves, wanted);
    free(distances);
}

TEST(a_trillion_moves_keep_their_parity_only_without_an_odd_cycle)
{
    with_random_lists((struct list_draw){130, 1, 20, true}, check_long_run);
}

TEST(a_one_way_piece_has_no_such_walk)
{
    const knight_board board = board_with(1, 3, LEAPS({0, 1}, {0, -2}));
    const knight_square from = {0, 0}, to = {0, 1};
    double chances[3];
    ck_assert_int_eq(knight_walk_arrival(&(knight_arrival){0}, &board, from, to, NULL),
                     KNIGHT_INVALID);
    ck_assert_int_eq(knight_walk_probability(chances, &board, from, to, 1, NULL), KNIGHT_INVALID);
    ck_assert_int_eq(knight_walk_distribution(chances, &board, from, 1, NULL), KNIGHT_INVALID);
    ck_assert(isinf(knight_walk_arrival_cost(&board, from, to).work));
    ck_assert(isinf(knight_walk_probability_cost(&board, from, 1).work));
}
