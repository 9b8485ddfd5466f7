/* Counts walks one move at a time, in doubles that share one exponent.
 *
 * A step only adds, so nothing cancels and the relative error stays below 3k rounding units. The
 * division by the number of leaps, a power of two, goes into the exponent. Values below 2^-1600 of
 * the largest are flushed to 0, because denormal numbers are slow. */
#ifndef SOLVER_PROBABILITY_STEPPER_H
#define SOLVER_PROBABILITY_STEPPER_H

#include "solver/probability/walk.h"

/* After a rescaling, the largest value is about 2 to this power. */
enum { KN_STEPPER_PEAK = 600 };

struct kn_stepper {
    const struct kn_sheet *sheet;
    double *values, *spare;
    int64_t exponent; /* a square's chance is its value times 2^exponent */
    int64_t moves;
    double step_work;
    struct kn_pacer *pacer;
};

/* Starts with a chance of 1 on one square, or with a null `only`, on every live square. */
knight_status kn_stepper_init(struct kn_stepper *stepper, const struct kn_sheet *sheet,
                              const knight_square *only, knight_area *area, struct kn_pacer *pacer);

/* TOO_LARGE once the pacer is exhausted. */
knight_status kn_stepper_advance(struct kn_stepper *stepper, int64_t moves);

/* 0 where it underflows. */
static inline double kn_stepper_chance(const struct kn_stepper *stepper, size_t cell)
{
    return ldexp(stepper->values[cell], (int)kn_max(stepper->exponent, -4096));
}

/* Whether every square's chance has underflowed, and so always will. */
bool kn_stepper_has_vanished(const struct kn_stepper *stepper);

/* Of building the sheet and making that many steps. */
knight_cost kn_stepper_cost(const struct kn_sheet *sheet, double steps);

#endif
