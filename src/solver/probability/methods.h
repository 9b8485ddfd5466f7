/* The three ways to the chance of staying. The piece must have a move from its start, and the
 * sheet is one that was planned but not built. TOO_LARGE means that the method cannot vouch for
 * an answer within the work that is left in the pacer; another method may. */
#ifndef SOLVER_PROBABILITY_METHODS_H
#define SOLVER_PROBABILITY_METHODS_H

#include "solver/probability/walk.h"

typedef knight_status kn_method(knight_chance *out, struct kn_walk walk, struct kn_sheet sheet,
                                struct kn_pacer *pacer);

/* Infinite where the method does not apply. */
typedef knight_cost kn_method_cost(struct kn_walk walk, const struct kn_sheet *sheet);

kn_method kn_by_stepping, kn_by_spectrum, kn_by_squaring;
kn_method_cost kn_stepping_cost, kn_spectrum_cost, kn_squaring_cost;

#endif
