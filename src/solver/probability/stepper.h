/* Counts walks one move at a time, in doubles that share one exponent.
 *
 * A step only adds, so nothing cancels and the relative error stays below 3k rounding units. The
 * division by the number of leaps, a power of two, goes into the exponent. */
#ifndef SOLVER_PROBABILITY_STEPPER_H
#define SOLVER_PROBABILITY_STEPPER_H

#include "knight/probability.h"
#include "solver/probability/kernel.h"

struct kn_stepper {
    const struct kn_sheet *sheet;
    double *values, *spare;
    int64_t exponent; /* a square's probability is its value times 2^exponent */
    int64_t moves;
    double step_work;
    struct kn_pacer pacer;
};

/* Starts with probability 1 on every live square. */
knight_status kn_stepper_init(struct kn_stepper *stepper, const struct kn_sheet *sheet,
                              knight_area *area);

knight_status kn_stepper_advance(struct kn_stepper *stepper, int64_t moves);

knight_chance kn_stepper_chance(const struct kn_stepper *stepper, size_t cell);

#endif
