#include "solver/path/direct.h"

#include "solver/path/empty.h"
#include "solver/path/plane.h"
#include "solver/square_set.h"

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

knight_status kn_walk_straight(bool *arrived, knight_square *squares, struct kn_trip trip,
                               int64_t distance, const knight_context *context)
{
    struct walker walker = {.board = trip.board, .at = trip.from, .left = distance};
    struct kn_pacer pacer = {.context = context};
    bool is_knight = knight_board_has_knight(trip.board);
    if (is_knight)
        kn_empty_init(&walker.empty, trip.board, trip.to);
    else
        kn_plane_distance(trip.board->piece, offset_of(trip), &walker.total);
    for (walker.plan = walker.total;; walker.left--) {
        if (squares)
            squares[distance - walker.left] = walker.at;
        *arrived = walker.left == 0;
        if (*arrived || !(is_knight ? knight_steps(&walker) : leaper_steps(&walker)))
            return KNIGHT_OK;
        if (kn_pacer_stops(&pacer, 50))
            return KNIGHT_STOPPED;
    }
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
