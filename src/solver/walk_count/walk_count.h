/* Counts walks in whole numbers, for knight_walk_count() and for exact fractions. methods.h says
 * how. */
#ifndef SOLVER_WALK_COUNT_WALK_COUNT_H
#define SOLVER_WALK_COUNT_WALK_COUNT_H

#include "knight/count.h"
#include "solver/big.h"

/* knight_walk_count(), but it leaves the number in limbs, which live in the area. */
knight_status kn_count_walks(struct kn_big *out, const knight_board *board, knight_walks walks,
                             knight_area *area);

#endif
