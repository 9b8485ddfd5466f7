#include "solver/probability/stepper.h"

#include <assert.h>
#include <float.h>

#include "solver/probability/walk.h"

enum {
    /* A rescaling brings the largest value to about 2^PEAK_EXPONENT. */
    PEAK_EXPONENT = 600,
    FLOOR_EXPONENT = PEAK_EXPONENT - KN_STEPPER_RANGE_BITS,

    /* Values grow up to 2^3 times a step, so they stay below this power of two. */
    MAX_EXPONENT = PEAK_EXPONENT + 1 + 3 * KN_STEPS_PER_RESCALE,

    /* The least positive double is 2^-1074, so a number with this exponent rounds to 0. */
    UNDERFLOW_EXPONENT = -1076,
};

/* A double underflows at e^-745. The rest is a margin for the rough rate of decay. */
#define LOG_DECAY_TO_UNDERFLOW 760.0

_Static_assert(MAX_EXPONENT < DBL_MAX_EXP, "values must not overflow between rescalings");
_Static_assert(FLOOR_EXPONENT >= DBL_MIN_EXP, "a value that is kept must not be denormal");

knight_status kn_stepper_init(struct kn_stepper *stepper, const struct kn_layout *layout,
                              const knight_square *only, knight_area *area, struct kn_pacer *pacer)
{
    assert(!only || layout->fold == KN_FOLD_NONE); /* a fold would copy it to its mirror images */
    const double one = ldexp(1, PEAK_EXPONENT);
    knight_status status = KNIGHT_OK;
    double *values = kn_layout_new_vector(layout, only ? 0 : one, area, &status);
    double *spare = kn_layout_new_vector(layout, 0, area, &status);
    if (status != KNIGHT_OK)
        return status;
    *stepper = (struct kn_stepper){.layout = layout,
                                   .kernel = kn_kernel_for(area->context),
                                   .values = values,
                                   .spare = spare,
                                   .exponent = -PEAK_EXPONENT,
                                   .step_work = kn_layout_step_cost(layout).work,
                                   .pacer = pacer};
    if (only)
        stepper->values[kn_layout_cell(layout, *only)] = one;
    return KNIGHT_OK;
}

static void step(struct kn_stepper *stepper)
{
    const struct kn_layout *layout = stepper->layout;
    struct kn_pass pass = {.layout = layout, .in = stepper->values, .out = stepper->spare};
    kn_sweep_all_rows(stepper->kernel->step, &pass, stepper->pacer->context);
    kn_layout_fill_ghosts(layout, pass.out);
    stepper->spare = stepper->values;
    stepper->values = pass.out;
    stepper->exponent -= kn_leap_bits(layout->board);
    stepper->moves++;
    if (stepper->moves % KN_STEPS_PER_RESCALE == 0)
        stepper->exponent +=
            kn_rescale(stepper->values, layout->cell_count, PEAK_EXPONENT, FLOOR_EXPONENT);
}

knight_status kn_stepper_advance(struct kn_stepper *stepper, int64_t moves)
{
    assert(moves >= 0);
    for (int64_t i = 0; i < moves; i++) {
        step(stepper);
        knight_status status = kn_pacer_spend(stepper->pacer, stepper->step_work);
        if (status != KNIGHT_OK)
            return status;
    }
    return KNIGHT_OK;
}

/* The largest chance never grows, so its size at the last rescaling bounds it. */
bool kn_stepper_has_underflowed(const struct kn_stepper *stepper)
{
    int64_t moves_since_rescale = stepper->moves % KN_STEPS_PER_RESCALE;
    int64_t exponent_at_rescale =
        stepper->exponent + moves_since_rescale * kn_leap_bits(stepper->layout->board);
    return exponent_at_rescale + PEAK_EXPONENT < UNDERFLOW_EXPONENT;
}

double kn_stepper_steps_to_underflow(const struct kn_layout *layout, int64_t moves)
{
    double log_decay_per_step = kn_diffusion_rate(layout->board, layout->height) +
                                kn_diffusion_rate(layout->board, layout->width);
    double steps_to_notice = 2 * KN_STEPS_PER_RESCALE; /* underflow shows only at a rescaling */
    return fmin((double)moves, LOG_DECAY_TO_UNDERFLOW / log_decay_per_step + steps_to_notice);
}

bool kn_stepper_may_be_spoilt(const struct kn_stepper *stepper, size_t cell)
{
    /* The second test is a shortcut: the largest value cannot have grown far since a rescaling. */
    double value = stepper->values[cell];
    if (!kn_stepper_may_flush(stepper->layout->board, stepper->moves) ||
        value >= ldexp(1, MAX_EXPONENT - KN_STEPPER_TRUSTED_BITS))
        return false;
    double max = kn_max_value(stepper->values, stepper->layout->cell_count);
    return value < ldexp(max, -KN_STEPPER_TRUSTED_BITS);
}

knight_cost kn_stepper_cost(const struct kn_layout *layout, double steps)
{
    knight_cost one_step = kn_layout_step_cost(layout), build = kn_layout_build_cost(layout);
    return (knight_cost){build.work + steps * one_step.work, build.bytes + 2 * one_step.bytes};
}
