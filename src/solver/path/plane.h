/* Shortest paths of any leaper on the empty plane, by arithmetic. */
#ifndef SOLVER_PATH_PLANE_H
#define SOLVER_PATH_PLANE_H

#include "knight/path.h"
#include "solver/base.h"

/* A shortest path's moves, in no order: leaps[i] is made counts[i] times. */
struct kn_plane_moves {
    knight_square leaps[4];
    int64_t counts[4];
};

/* The fewest moves that add up to `offset`, or KNIGHT_UNREACHABLE. Each coordinate may be up to
 * 4e15 either way. `moves` may be null. O(a + b + log distance). */
int64_t kn_plane_distance(knight_piece piece, knight_square offset, struct kn_plane_moves *moves);

/* No more than the distance, and far quicker to find. */
static inline int64_t kn_plane_lower_bound(knight_piece piece, knight_square offset)
{
    int64_t down = kn_abs(offset.row), across = kn_abs(offset.column);
    return kn_max((kn_max(down, across) + piece.b - 1) / piece.b,
                  (down + across + piece.a + piece.b - 1) / (piece.a + piece.b));
}

#endif
