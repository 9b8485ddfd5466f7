#include "api/routes/probability/cost.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* Printing one number takes about this much work. Memory is reserved for the shortest, "0,", since
 * large matrices are often mostly zeros; the buffer grows if they are not. */
enum { WORK_TO_PRINT_NUMBER = 40, BYTES_TO_PRINT_NUMBER = 2 };

/* A board smaller than a chessboard is not worth offering. */
enum { MIN_OFFERED_SIDE = 8 };

typedef knight_cost part_cost(const knight_board *board, knight_square from, int64_t moves);

static part_cost *const part_costs[NUMBER_OF_PARTS] = {
    [PART_EXACT] = knight_probability_exact_cost,
    [PART_CURVE] = knight_probability_curve_cost,
    [PART_BY_START] = knight_probability_by_start_cost,
    [PART_DISTRIBUTION] = knight_probability_distribution_cost,
    [PART_EXPECTED_MOVES] = knight_expected_moves_cost,
};

size_t probability_part_length(const struct probability_query *query, enum probability_part part)
{
    if (part == PART_BY_START || part == PART_DISTRIBUTION)
        return (size_t)(query->board->rows * query->board->columns);
    return part == PART_CURVE ? (size_t)query->moves + 1 : 1;
}

/* The parts are computed in turn. Each solver frees its own memory before the next begins, but the
 * numbers that it found are kept until they are printed. */
knight_cost probability_total_cost(const struct probability_query *query, knight_cost plain_cost)
{
    knight_cost total = plain_cost;
    double kept_bytes = 0;
    for (enum probability_part part = 0; part < NUMBER_OF_PARTS; part++) {
        if (!probability_includes(query->parts, part))
            continue;
        knight_cost cost = part_costs[part](query->board, query->from, query->moves);
        double numbers = (double)probability_part_length(query, part);
        kept_bytes += sizeof(double) * numbers;
        total.work += cost.work + WORK_TO_PRINT_NUMBER * numbers;
        total.bytes = fmax(total.bytes, cost.bytes + kept_bytes + BYTES_TO_PRINT_NUMBER * numbers);
    }
    return total;
}

static bool fits(const struct probability_query *query)
{
    knight_cost plain_cost = knight_probability_cost(query->board, query->from, query->moves);
    return probability_total_cost(query, plain_cost).work <= KNIGHT_MAX_WORK;
}

static bool fits_with_moves(struct probability_query query, int64_t moves)
{
    query.moves = moves;
    return fits(&query);
}

/* On an empty square board, with the start as near its corner as before, or else in the middle. */
static bool fits_with_side(struct probability_query query, int64_t side)
{
    knight_board board;
    if (knight_board_init(&board, side, side, query.board->piece) != KNIGHT_OK)
        return false;
    knight_square from = knight_board_fold(query.board, query.from);
    query.from.row = from.row < side ? from.row : side / 2;
    query.from.column = from.column < side ? from.column : side / 2;
    query.board = &board;
    return fits(&query);
}

/* Bisects for the largest value below `too_large` that fits, to within 1%; -1 if none does. */
static int64_t largest_that_fits(const struct probability_query *query, int64_t too_large,
                                 bool (*fits_with)(struct probability_query, int64_t))
{
    int64_t fitting = -1;
    while (too_large - fitting > 1 + fitting / 100) {
        int64_t middle = fitting + (too_large - fitting) / 2;
        if (fits_with(*query, middle))
            fitting = middle;
        else
            too_large = middle;
    }
    return fitting;
}

bool probability_refuse_work(struct problem *problem, const struct probability_query *query,
                             knight_cost cost)
{
    assert(cost.work > KNIGHT_MAX_WORK);
    const knight_board *board = query->board;
    int64_t longer_side = board->rows > board->columns ? board->rows : board->columns;
    int64_t moves = largest_that_fits(query, query->moves, fits_with_moves);
    int64_t side = largest_that_fits(query, longer_side, fits_with_side);
    char moves_offer[80] = "", side_offer[80] = "";
    if (moves >= 0)
        snprintf(moves_offer, sizeof moves_offer, " On this board, k = %" PRId64 " would fit.",
                 moves);
    if (side >= MIN_OFFERED_SIDE)
        snprintf(side_offer, sizeof side_offer,
                 " With this k, an empty board of n = %" PRId64 " would fit.", side);
    return refuse(problem, PROBLEM_TOO_LARGE, moves >= 0 ? "k" : "include",
                  "This would take %.2g times the limit on work.%s%s%s",
                  cost.work / KNIGHT_MAX_WORK, moves_offer, side_offer,
                  query->parts ? " Asking for less in \"include\" may help too." : "");
}
