/* The knight's distances to one target on an empty board or plane, each in constant time. */
#ifndef SOLVER_PATH_EMPTY_H
#define SOLVER_PATH_EMPTY_H

#include "solver/base.h"

enum { KN_NEAR_MARGIN = 7, KN_NEAR_SIDE = 2 * KN_NEAR_MARGIN + 1 };

/* Start it with kn_empty_init(); the table of near squares is filled when first needed. */
struct kn_empty {
    const knight_board *board;
    knight_square target;
    struct kn_window window; /* has no rows until the table is filled */
    int8_t near[KN_NEAR_SIDE * KN_NEAR_SIDE];
};

void kn_empty_init(struct kn_empty *empty, const knight_board *board, knight_square target);

/* Ignores the board's blocked squares. */
int64_t kn_empty_distance(struct kn_empty *empty, knight_square from);

#endif
