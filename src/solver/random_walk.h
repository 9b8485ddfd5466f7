/* A question about a piece that moves at random, whether it may leave the board or not. */
#ifndef SOLVER_RANDOM_WALK_H
#define SOLVER_RANDOM_WALK_H

#include <math.h>

#include "knight/probability.h"
#include "solver/moves.h"

struct kn_walk {
    const knight_board *board;
    knight_square from;
    int64_t moves;
};

/* The estimate for a question that is invalid, or past a fixed limit. */
#define KN_PAST_LIMIT ((knight_cost){INFINITY, INFINITY})

/* OK, or why the question is refused whatever it costs. A function that takes a walk and returns no
 * status needs one that has passed this check. */
static inline knight_status kn_walk_check(struct kn_walk walk)
{
    if (knight_board_is_unbounded(walk.board) || !knight_board_is_open(walk.board, walk.from) ||
        walk.moves < 0)
        return KNIGHT_INVALID;
    return walk.moves > KNIGHT_MAX_MOVES ? KNIGHT_TOO_LARGE : KNIGHT_OK;
}

/* A window that holds every square that the walk could reach. */
static inline struct kn_window kn_walk_reach(struct kn_walk walk)
{
    return kn_window_around(walk.board, walk.from, walk.from, walk.moves * walk.board->reach);
}

/* Whether the walk could get to the square in at most its moves, if nothing were in its way. For a
 * piece that is no leaper it may say so wrongly, which only loses a shortcut. This and the next two
 * also take the plane. */
bool kn_walk_may_reach(struct kn_walk walk, knight_square square);

/* Whether no edge and no blocked square lies within the walk's moves. */
bool kn_walk_cannot_leave(struct kn_walk walk);

/* After more moves than this, the piece is sure to have left. It is usually INT64_MAX. */
int64_t kn_walk_max_moves(struct kn_walk walk);

#endif
