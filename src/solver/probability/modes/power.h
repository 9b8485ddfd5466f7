/* The chance of staying, from the positive eigenvalues of the step matrix P in terms of modes.
 *
 * This is Lanczos's method (see ../lanczos.h), but each step applies the inverse of 1 - shift - P
 * instead of P itself. The eigenvalues of P that survive many moves are crowded just under its
 * largest. With the shift placed just beyond them, the inverse spreads them wide apart and packs
 * all the others near 0. So about twenty steps are enough, whatever the board and the moves. */
#ifndef SOLVER_PROBABILITY_MODES_POWER_H
#define SOLVER_PROBABILITY_MODES_POWER_H

#include <math.h>

#include "solver/probability/modes/inverse.h"

/* The number value * exp(log_scale), which may be far too small for a double. */
struct kn_scaled {
    long double value, log_scale;
};

/* The shift for kn_inverse_init() with which that many moves take the fewest steps. */
double kn_power_shift(const struct kn_axis *short_axis, int64_t moves);

/* Adds sign * (P^moves times the axes' pattern, on the piece's square) to the sum, counting only
 * the positive eigenvalues. It takes steps until the logarithm of the sum is steady, and gives
 * TOO_LARGE if that does not happen. NO_MEMORY; STOPPED. An empty sum has a log_scale of minus
 * infinity. */
knight_status kn_power_add(struct kn_scaled *sum, int sign, const struct kn_inverse *inverse,
                           int64_t moves, knight_area *area, struct kn_pacer *pacer);

/* The cost of kn_power_add(), for these numbers of modes. */
knight_cost kn_power_cost(size_t rows, size_t columns);

static inline long double kn_scaled_log(struct kn_scaled number)
{
    return number.log_scale + logl(number.value);
}

#endif
