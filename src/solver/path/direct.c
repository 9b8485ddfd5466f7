#include "solver/path/direct.h"

#include <assert.h>
#include <math.h>

#include "solver/base.h"
#include "solver/blocked.h"
#include "solver/moves.h"
#include "solver/pacer.h"
#include "solver/path/empty.h"
#include "solver/path/plane.h"
#include "solver/square_set.h"

/* Rough guesses. */
enum { WORK_PER_STEP = 50, WORK_PER_ENCLOSED_SQUARE = 500 };

/* A chosen length: at WORK_PER_STEP, the walk at each end takes about a millisecond. */
enum { MOVES_WALKED_AT_EACH_END = 20000 };

/* By Steinitz's lemma, the moves of a path on the plane can be put in an order that keeps within
 * 6 b of the line between its ends. The corridor's half-width, in units of b, leaves some spare. */
enum { CORRIDOR_HALF_WIDTH = 8 };

int64_t kn_formula_distance(struct kn_path_query query)
{
    if (!knight_board_has_knight(query.board))
        return kn_plane_distance(query.board->piece, kn_offset(query.from, query.to), NULL);
    struct kn_empty empty;
    kn_empty_init(&empty, query.board, query.to);
    return kn_empty_distance(&empty, query.from);
}

/* A greedy walk, each step of which lowers the formula's distance to the end by one. */
struct walker {
    const knight_board *board;
    knight_square at;

    /* For the knight. */
    struct kn_empty empty;
    int64_t moves_left;
    int last_leap;

    /* For other leapers: the moves of a shortest path on the plane, and those not yet made. */
    struct kn_plane_moves planned, remaining;
};

/* False if stuck. The last leap is tried first: a long path repeats it for most of its length. */
static bool step_knight(struct walker *walker)
{
    for (int i = 0; i < KN_MAX_LEAPS; i++) {
        int leap = (walker->last_leap + i) % KN_MAX_LEAPS;
        knight_square next = knight_square_add(walker->at, walker->board->leaps[leap]);
        if (kn_board_can_land_on(walker->board, next) &&
            kn_empty_distance(&walker->empty, next) == walker->moves_left - 1) {
            walker->last_leap = leap;
            walker->at = next;
            walker->moves_left--;
            return true;
        }
    }
    return false;
}

/* False if stuck. Makes the leap that has the largest fraction of its planned count left, which
 * keeps to the straight line. Taking a half off each count puts a leap that is made only once in
 * the middle of the path, away from the ends, where an edge may leave no room for it. */
static bool step_leaper(struct walker *walker)
{
    struct kn_plane_moves *remaining = &walker->remaining;
    int best = -1;
    double best_fraction = 0;
    for (int i = 0; i < KN_PLANE_LEAP_KINDS; i++) {
        if (remaining->counts[i] == 0)
            continue;
        double fraction = ((double)remaining->counts[i] - 0.5) / (double)walker->planned.counts[i];
        if (fraction > best_fraction &&
            kn_board_can_land_on(walker->board,
                                 knight_square_add(walker->at, remaining->leaps[i]))) {
            best = i;
            best_fraction = fraction;
        }
    }
    if (best < 0)
        return false;
    remaining->counts[best]--;
    walker->at = knight_square_add(walker->at, remaining->leaps[best]);
    return true;
}

/* Walks `moves` steps from the query's start towards its end, and records them in `squares` unless
 * that is null. If it does not get stuck, it sets `*advanced` and moves the query's start along. */
static knight_status advance(bool *advanced, knight_square *squares, struct kn_path_query *query,
                             int64_t moves, const knight_context *context)
{
    const knight_board *board = query->board;
    bool is_knight = knight_board_has_knight(board);
    struct walker walker = {.board = board, .at = query->from};
    if (is_knight) {
        kn_empty_init(&walker.empty, board, query->to);
        walker.moves_left = kn_empty_distance(&walker.empty, query->from);
    } else {
        kn_plane_distance(board->piece, kn_offset(query->from, query->to), &walker.planned);
        walker.remaining = walker.planned;
    }
    struct kn_pacer pacer = {.context = context};
    *advanced = false;
    if (squares)
        squares[0] = walker.at;
    for (int64_t move = 1; move <= moves; move++) {
        bool stepped = is_knight ? step_knight(&walker) : step_leaper(&walker);
        if (!stepped)
            return KNIGHT_OK;
        kn_path_count_work(*query, WORK_PER_STEP);
        if (kn_pacer_should_stop(&pacer, WORK_PER_STEP))
            return KNIGHT_STOPPED;
        if (squares)
            squares[move] = walker.at;
    }
    *advanced = true;
    query->from = walker.at;
    return KNIGHT_OK;
}

/* Whether no edge and no blocked square is near the line between the ends, so that a shortest path
 * of the empty plane fits there. */
static bool has_clear_corridor(struct kn_path_query query)
{
    const knight_board *board = query.board;
    int64_t half_width = CORRIDOR_HALF_WIDTH * board->piece.b;
    knight_square line = kn_offset(query.from, query.to);
    struct kn_window around = kn_window_around(board, query.from, query.to, half_width);

    /* A path that repeats one leap along a row or column needs no room beside it. */
    bool repeats_one_leap = board->piece.a == 0 && (line.row == 0 || line.column == 0);
    bool is_near_edge = !knight_board_is_unbounded(board) && !kn_window_is_inside(board, around);
    if (is_near_edge && !repeats_one_leap)
        return false;

    /* A square's distance from the line is a cross product over the line's length. Rows plus
     * columns overstates that length, which only widens the corridor. Products pass 64 bits. */
    long double length = (long double)(kn_abs(line.row) + kn_abs(line.column));
    struct kn_blocked_scan scan = {.board = board, .window = around};
    knight_square blocked;
    while (kn_blocked_next(&scan, &blocked)) {
        knight_square offset = kn_offset(query.from, blocked);
        long double cross_product = (long double)offset.row * (long double)line.column -
                                    (long double)offset.column * (long double)line.row;
        if (fabsl(cross_product) <= (long double)half_width * length)
            return false;
    }
    return true;
}

knight_status kn_prove_straight(bool *proved, struct kn_path_query query,
                                const knight_context *context)
{
    _Static_assert(KN_MAX_SHORT_WALK >= 2 * MOVES_WALKED_AT_EACH_END, "the walks must not meet");
    knight_status status = advance(proved, NULL, &query, MOVES_WALKED_AT_EACH_END, context);
    if (status != KNIGHT_OK || !*proved)
        return status;
    query = kn_query_reversed(query);
    status = advance(proved, NULL, &query, MOVES_WALKED_AT_EACH_END, context);
    *proved = *proved && has_clear_corridor(query);
    return status;
}

knight_status kn_walk_straight(bool *found, knight_square *squares, struct kn_path_query query,
                               int64_t distance, const knight_context *context)
{
    assert(distance >= 0);
    knight_status status = advance(found, squares, &query, distance, context);
    if (status != KNIGHT_OK || *found)
        return status;

    /* A greedy walk has few choices left near its end, so the other way round may get through. */
    query = kn_query_reversed(query);
    status = advance(found, squares, &query, distance, context);
    if (*found && squares)
        kn_reverse_squares(squares, distance + 1);
    return status;
}

/* Whether all that the query's start can reach fits in `seen`, and its end is not among it. The
 * set is also the queue of the search, since it keeps its squares in the order of adding. */
static knight_status is_start_enclosed(bool *enclosed, struct kn_path_query query,
                                       struct kn_square_set *seen, const knight_context *context)
{
    struct kn_pacer pacer = {.context = context};
    *enclosed = false;
    kn_square_set_add(seen, query.from);
    for (size_t head = 0; head < seen->count; head++) {
        struct kn_moves moves = kn_moves_from(query.board, seen->squares[head]);
        for (int i = 0; i < moves.count; i++) {
            if (knight_square_equals(moves.to[i], query.to))
                return KNIGHT_OK;
            bool is_full = kn_square_set_add(seen, moves.to[i]) == KN_ABSENT;
            if (is_full)
                return KNIGHT_OK;
        }
        if (kn_pacer_should_stop(&pacer, WORK_PER_ENCLOSED_SQUARE))
            return KNIGHT_STOPPED;
    }
    *enclosed = true;
    return KNIGHT_OK;
}

knight_status kn_is_either_end_enclosed(bool *enclosed, struct kn_path_query query,
                                        size_t max_squares, const knight_context *context)
{
    assert(!knight_square_equals(query.from, query.to));
    const struct kn_path_query each_way[] = {query, kn_query_reversed(query)};
    knight_status status = KNIGHT_OK;
    *enclosed = false;
    for (int way = 0; way < 2 && status == KNIGHT_OK && !*enclosed; way++) {
        knight_area area = {.context = context};
        struct kn_square_set seen;
        status = kn_square_set_init(&seen, max_squares, &area);
        if (status == KNIGHT_OK)
            status = is_start_enclosed(enclosed, each_way[way], &seen, context);
        knight_area_clear(&area);
    }
    return status;
}
