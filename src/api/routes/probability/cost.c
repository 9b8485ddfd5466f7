/* What a question to /probability will cost, and what to offer instead if that is too much. */
#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "api/json/write.h"
#include "api/routes/offer.h"
#include "api/routes/probability/probability.h"

/* Memory is reserved for the shortest number, "0,", since large matrices are often mostly zeros.
 * The buffer grows if they are not. */
#define BYTES_TO_PRINT_NUMBER 2.0

typedef knight_cost part_cost(const knight_board *board, knight_square from, int64_t moves);

/* For each part, in the linear scale and then as logarithms. */
static part_cost *const part_costs[NUMBER_OF_PARTS][2] = {
    [PART_EXACT] = {knight_probability_exact_cost, knight_probability_exact_cost},
    [PART_CURVE] = {knight_probability_curve_cost, knight_probability_log10_curve_cost},
    [PART_BY_START] = {knight_probability_by_start_cost, knight_probability_log10_by_start_cost},
    [PART_DISTRIBUTION] = {knight_probability_distribution_cost,
                           knight_probability_log10_distribution_cost},
    [PART_EXPECTED_MOVES] = {knight_expected_moves_cost, knight_expected_moves_cost},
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
        knight_cost cost =
            part_costs[part][query->scale == SCALE_LOG10](query->board, query->from, query->moves);
        double numbers = (double)probability_part_length(query, part);
        kept_bytes += sizeof(double) * numbers;
        total.work += cost.work + (double)JSON_WORK_PER_DOUBLE * numbers;
        total.bytes = fmax(total.bytes, cost.bytes + kept_bytes + BYTES_TO_PRINT_NUMBER * numbers);
    }
    return total;
}

/* A board smaller than a chessboard is not worth offering. */
enum { MIN_OFFERED_SIDE = 8 };

static bool fits(const struct probability_query *query, const knight_context *context)
{
    knight_cost plain_cost = knight_probability_cost(query->board, query->from, query->moves);
    return probability_total_cost(query, plain_cost).work <= knight_max_work(context);
}

static bool fits_with_moves(const void *untyped, int64_t moves, const knight_context *context)
{
    struct probability_query query = *(const struct probability_query *)untyped;
    query.moves = moves;
    return fits(&query, context);
}

/* On an empty square board, with the start as near its corner as before, or else in the middle. */
static bool fits_with_side(const void *untyped, int64_t side, const knight_context *context)
{
    struct probability_query query = *(const struct probability_query *)untyped;
    knight_board board;
    if (knight_board_init_like(&board, side, side, query.board) != KNIGHT_OK)
        return false;
    knight_square from = knight_board_fold(query.board, query.from);
    query.from.row = from.row < side ? from.row : side / 2;
    query.from.column = from.column < side ? from.column : side / 2;
    query.board = &board;
    return fits(&query, context);
}

bool probability_refuse_work(struct call *call, const struct probability_query *query, double work)
{
    const knight_context *context = call->context;
    assert(work > knight_max_work(context));
    const knight_board *board = query->board;
    int64_t longer_side = board->rows > board->columns ? board->rows : board->columns;
    int64_t moves, side;
    if (!find_largest_that_fits(&moves, 0, query->moves, fits_with_moves, query, context) ||
        !find_largest_that_fits(&side, MIN_OFFERED_SIDE, longer_side, fits_with_side, query,
                                context))
        return check_status(&call->problem, KNIGHT_STOPPED);

    char moves_offer[80] = "", side_offer[80] = "";
    if (moves != NOTHING_FITS)
        snprintf(moves_offer, sizeof moves_offer, " On this board, k = %" PRId64 " would fit.",
                 moves);
    if (board->blocked_count > 0 && fits_with_side(query, longer_side, context))
        snprintf(side_offer, sizeof side_offer, " With nothing blocked, this k would fit.");
    else if (side != NOTHING_FITS)
        snprintf(side_offer, sizeof side_offer,
                 " With this k, an empty board of n = %" PRId64 " would fit.", side);
    const char *advice = query->parts ? " Asking for less in \"include\" may help too." : "";
    if (format_is_picture(call->format))
        advice = " A picture needs a chance for every square, so format=json may help too.";
    return refuse(&call->problem, PROBLEM_TOO_LARGE, moves != NOTHING_FITS ? "k" : "include",
                  "This would take %.9g times the limit on work (--work-limit).%s%s%s",
                  times_the_limit(work, context), moves_offer, side_offer, advice);
}
