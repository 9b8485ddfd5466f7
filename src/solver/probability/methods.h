/* The methods that find the chance of staying. probability.c has the table that chooses among them.
 *
 * All compute the same thing. Let P be the step matrix: it has a row and a column for each open
 * square, with 1 / (number of leaps) where two squares are a leap apart and 0 elsewhere. The chance
 * of surviving k moves is the mean of the neighbours' chances of surviving k - 1, so the chances
 * from all starts are P^k times a vector of ones. The answer is the start's entry of that. */
#ifndef SOLVER_PROBABILITY_METHODS_H
#define SOLVER_PROBABILITY_METHODS_H

#include "solver/pacer.h"
#include "solver/probability/layout.h"
#include "solver/probability/walk.h"

/* The walk must have at least one move to make, and the piece a move from its start. The layout is
 * planned but not built. TOO_LARGE means that the method declines: it cannot vouch for an answer
 * within the work that is left in the pacer, though another method may. */
typedef knight_status kn_method(knight_chance *out, struct kn_walk walk, struct kn_layout layout,
                                struct kn_pacer *pacer);

/* Infinite where the method does not apply. */
typedef knight_cost kn_method_cost(struct kn_walk walk, const struct kn_layout *layout);

/* stepping.c: multiplies by P once for each move. */
kn_method kn_by_stepping;
kn_method_cost kn_stepping_cost;

/* spectrum.c: replaces P by a small matrix with nearly the same largest eigenvalues. */
kn_method kn_by_spectrum;
kn_method_cost kn_spectrum_cost;
bool kn_spectrum_may_decline(const struct kn_layout *layout);

/* squaring.c: computes P^2, P^4, P^8 and so on, where few squares can be reached. */
kn_method kn_by_squaring;
kn_method_cost kn_squaring_cost;

/* modes/modes.c: for a knight on an empty board, works with a few sine waves instead of squares. */
kn_method kn_by_modes;
kn_method_cost kn_modes_cost;

/* two_rows.c: a formula for a knight on an empty board that is two squares wide. */
kn_method kn_by_two_rows;
kn_method_cost kn_two_rows_cost;

#endif
