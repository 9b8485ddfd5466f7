/* Answers that need no search of a window. */
#ifndef SOLVER_PATH_DIRECT_H
#define SOLVER_PATH_DIRECT_H

#include "solver/path/search.h"

/* The distance with nothing blocked, and for a piece other than the knight, with no edges either.
 */
int64_t kn_free_distance(struct kn_trip trip);

/* Whether the free distance is the true one for every pair of squares. */
static inline bool kn_is_free(const knight_board *board)
{
    return board->blocked_count == 0 &&
           (knight_board_has_knight(board) || knight_board_is_unbounded(board));
}

/* Tries to find a path as short as the free distance, greedily, from either end. On a free board it
 * always can. With null `squares`, a very long one is proved to exist and not walked. */
knight_status kn_walk_straight(bool *arrived, knight_square *squares, struct kn_trip trip,
                               int64_t distance, const knight_context *context);

/* Whether one end is shut in with at most `limit` squares, the other end not among them. */
knight_status kn_is_fenced(bool *fenced, struct kn_trip trip, size_t limit,
                           const knight_context *context);

#endif
