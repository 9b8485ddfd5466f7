/* The knight's distances to one target on an empty board or plane, each in constant time. */
#ifndef SOLVER_PATH_EMPTY_H
#define SOLVER_PATH_EMPTY_H

#include "solver/window.h"

/* The table reaches this far from the target, so that it holds all of any board up to 8x8. */
enum { KN_NEAR_MARGIN = 7, KN_NEAR_SIDE = 2 * KN_NEAR_MARGIN + 1 };

/* Start it with kn_empty_init(). It points to the board, and owns no memory. */
struct kn_empty {
    const knight_board *board;
    knight_square target;

    /* The distances of the squares near the target, found when one is first needed. */
    bool has_table;
    struct kn_window window;
    int8_t table[KN_NEAR_SIDE * KN_NEAR_SIDE];
};

/* The board's piece must be the knight. */
void kn_empty_init(struct kn_empty *empty, const knight_board *board, knight_square target);

/* The distance from a square of the board, or KNIGHT_UNREACHABLE. Ignores blocked squares. */
int64_t kn_empty_distance(struct kn_empty *empty, knight_square from);

#endif
