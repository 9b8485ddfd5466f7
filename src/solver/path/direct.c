#include "solver/path/direct.h"

#include <math.h>

#include "solver/path/empty.h"
#include "solver/path/plane.h"
#include "solver/square_set.h"

enum { END_STRETCH = 20000, LONGEST_WALK = 20000000 }; /* in moves */

static knight_square offset_of(struct kn_trip trip)
{
    return (knight_square){trip.to.row - trip.from.row, trip.to.column - trip.from.column};
}

int64_t kn_free_distance(struct kn_trip trip)
{
    if (!knight_board_has_knight(trip.board))
        return kn_plane_distance(trip.board->piece, offset_of(trip), NULL);
    struct kn_empty empty;
    kn_empty_init(&empty, trip.board, trip.to);
    return kn_empty_distance(&empty, trip.from);
}

struct walker {
    const knight_board *board;
    knight_square at;
    int64_t left;
    struct kn_empty empty; /* for the knight */
    int last_leap;
    struct kn_plane_moves plan, total; /* for other leapers */
};

/* The last leap is tried first: a long path repeats it for most of its length. */
static bool knight_steps(struct walker *walker)
{
    for (int i = 0; i < 8; i++) {
        int leap = (walker->last_leap + i) % 8;
        knight_square next = knight_square_add(walker->at, walker->board->leaps[leap]);
        if (kn_board_admits(walker->board, next) &&
            kn_empty_distance(&walker->empty, next) == walker->left - 1) {
            walker->last_leap = leap;
            walker->at = next;
            return true;
        }
    }
    return false;
}

/* Makes the move that is furthest behind its share, which keeps to the straight line, and so
 * leaves the rare sideways moves until there is room for them. */
static bool leaper_steps(struct walker *walker)
{
    int best = -1;
    double best_share = 0;
    for (int i = 0; i < 4; i++) {
        if (walker->plan.counts[i] == 0)
            continue;
        double share = ((double)walker->plan.counts[i] - 0.5) / (double)walker->total.counts[i];
        if (share > best_share &&
            kn_board_admits(walker->board, knight_square_add(walker->at, walker->plan.leaps[i]))) {
            best = i;
            best_share = share;
        }
    }
    if (best >= 0) {
        walker->plan.counts[best]--;
        walker->at = knight_square_add(walker->at, walker->plan.leaps[best]);
    }
    return best >= 0;
}

/* Moves the trip's start along by `moves`, each of which brings it one nearer, unless it gets
 * stuck. */
static knight_status advance(bool *advanced, knight_square *squares, struct kn_trip *trip,
                             int64_t moves, const knight_context *context)
{
    struct walker walker = {
        .board = trip->board, .at = trip->from, .left = kn_free_distance(*trip)};
    struct kn_pacer pacer = {.context = context};
    bool is_knight = knight_board_has_knight(trip->board);
    if (is_knight)
        kn_empty_init(&walker.empty, trip->board, trip->to);
    else
        kn_plane_distance(trip->board->piece, offset_of(*trip), &walker.total);
    walker.plan = walker.total;
    for (int64_t move = 0;; move++, walker.left--) {
        if (squares)
            squares[move] = walker.at;
        *advanced = move == moves;
        if (*advanced)
            trip->from = walker.at;
        if (*advanced || !(is_knight ? knight_steps(&walker) : leaper_steps(&walker)))
            return KNIGHT_OK;
        if (kn_pacer_stops(&pacer, 50))
            return KNIGHT_STOPPED;
    }
}

static struct kn_trip reversed(struct kn_trip trip)
{
    return (struct kn_trip){trip.board, trip.to, trip.from, trip.longest};
}

/* Whether no edge and no blocked square is near the line between the ends. By Steinitz's lemma the
 * plane's moves can then be put in an order that keeps to the line, within 6 b. */
static bool has_clear_corridor(struct kn_trip trip)
{
    const knight_board *board = trip.board;
    int64_t margin = 8 * board->piece.b;
    knight_square offset = offset_of(trip);
    bool one_leap = board->piece.a == 0 && (offset.row == 0 || offset.column == 0);
    struct kn_window around = kn_window_around(board, trip.from, trip.to, margin);
    if (!knight_board_is_unbounded(board) && !one_leap && !kn_window_is_inside(board, around))
        return false;
    long double length = (long double)(kn_abs(offset.row) + kn_abs(offset.column));
    knight_square square;
    for (struct kn_blocked_scan scan = {.board = board, .window = around};
         kn_blocked_next(&scan, &square);) {
        long double across =
            (long double)(square.row - trip.from.row) * (long double)offset.column -
            (long double)(square.column - trip.from.column) * (long double)offset.row;
        if (fabsl(across) <= (long double)margin * length)
            return false;
    }
    return true;
}

/* Walks clear of whatever is near each end, and leaves the middle to geometry. */
static knight_status prove_straight(bool *arrived, struct kn_trip trip,
                                    const knight_context *context)
{
    knight_status status = advance(arrived, NULL, &trip, END_STRETCH, context);
    trip = reversed(trip);
    if (status == KNIGHT_OK && *arrived)
        status = advance(arrived, NULL, &trip, END_STRETCH, context);
    *arrived = *arrived && has_clear_corridor(trip);
    return status;
}

knight_status kn_walk_straight(bool *arrived, knight_square *squares, struct kn_trip trip,
                               int64_t distance, const knight_context *context)
{
    knight_status status = KNIGHT_OK;
    *arrived = false;
    if (!squares && distance > 4 * END_STRETCH)
        status = prove_straight(arrived, trip, context);
    if (status != KNIGHT_OK || *arrived || (!squares && distance > LONGEST_WALK))
        return status;
    status = advance(arrived, squares, &trip, distance, context);
    if (status != KNIGHT_OK || *arrived)
        return status;
    trip = reversed(trip);
    status = advance(arrived, squares, &trip, distance, context);
    for (int64_t i = 0; squares && *arrived && i < distance - i; i++) {
        knight_square swapped = squares[i];
        squares[i] = squares[distance - i];
        squares[distance - i] = swapped;
    }
    return status;
}

static knight_status is_shut_in(bool *shut, const knight_board *board, knight_square start,
                                knight_square other, struct kn_square_set *seen,
                                const knight_context *context)
{
    struct kn_pacer pacer = {.context = context};
    kn_square_set_add(seen, start);
    for (size_t i = 0; i < seen->count; i++) {
        for (int leap = 0; leap < board->leap_count; leap++) {
            knight_square next = knight_square_add(seen->squares[i], board->leaps[leap]);
            if (kn_board_admits(board, next) &&
                (knight_square_equals(next, other) || kn_square_set_add(seen, next) == KN_ABSENT))
                return KNIGHT_OK;
        }
        if (kn_pacer_stops(&pacer, 500))
            return KNIGHT_STOPPED;
    }
    *shut = true;
    return KNIGHT_OK;
}

knight_status kn_is_fenced(bool *fenced, struct kn_trip trip, size_t limit,
                           const knight_context *context)
{
    const knight_square ends[] = {trip.from, trip.to};
    knight_status status = KNIGHT_OK;
    *fenced = false;
    for (int end = 0; end < 2 && status == KNIGHT_OK && !*fenced; end++) {
        knight_area area = {.context = context};
        struct kn_square_set seen;
        status = kn_square_set_init(&seen, limit, &area)
                     ? is_shut_in(fenced, trip.board, ends[end], ends[!end], &seen, context)
                     : KNIGHT_NO_MEMORY;
        knight_area_clear(&area);
    }
    return status;
}
