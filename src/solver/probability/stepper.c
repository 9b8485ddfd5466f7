#include "solver/probability/stepper.h"

#include "solver/probability/kernel.h"

/* Values grow at most eightfold a step, so from the peak they cannot overflow in 128 steps. */
enum {
    STEPS_PER_RESCALE = 128,
    FLOOR_EXPONENT = KN_STEPPER_PEAK - 1600,
    SMALLEST_EXPONENT = -1076
};

knight_status kn_stepper_init(struct kn_stepper *stepper, const struct kn_sheet *sheet,
                              const knight_square *only, knight_area *area, struct kn_pacer *pacer)
{
    const double one = ldexp(1, KN_STEPPER_PEAK);
    *stepper = (struct kn_stepper){.sheet = sheet,
                                   .values = kn_sheet_vector(sheet, only ? 0 : one, area),
                                   .spare = kn_sheet_vector(sheet, 0, area),
                                   .exponent = -KN_STEPPER_PEAK,
                                   .step_work = kn_sheet_step_cost(sheet).work,
                                   .pacer = pacer};
    if (!stepper->values || !stepper->spare)
        return KNIGHT_NO_MEMORY;
    if (only)
        stepper->values[kn_sheet_cell(sheet, *only)] = one;
    return KNIGHT_OK;
}

knight_status kn_stepper_advance(struct kn_stepper *stepper, int64_t moves)
{
    const struct kn_sheet *sheet = stepper->sheet;
    for (int64_t i = 0; i < moves; i++) {
        struct kn_pass pass = {.sheet = sheet, .in = stepper->values, .out = stepper->spare};
        kn_sweep_sheet(sheet->kernel->step, &pass, stepper->pacer->context);
        kn_sheet_fill_ghosts(sheet, pass.out);
        stepper->spare = stepper->values;
        stepper->values = pass.out;
        stepper->exponent -= kn_leap_bits(sheet->board);
        if (++stepper->moves % STEPS_PER_RESCALE == 0)
            stepper->exponent +=
                kn_rescale(pass.out, sheet->cells, KN_STEPPER_PEAK, FLOOR_EXPONENT);
        knight_status status = kn_pacer_spend(stepper->pacer, stepper->step_work);
        if (status != KNIGHT_OK)
            return status;
    }
    return KNIGHT_OK;
}

/* The largest chance never grows, so its size at the last rescaling bounds it. */
bool kn_stepper_has_vanished(const struct kn_stepper *stepper)
{
    int64_t since = stepper->moves % STEPS_PER_RESCALE * kn_leap_bits(stepper->sheet->board);
    return stepper->exponent + since + KN_STEPPER_PEAK < SMALLEST_EXPONENT;
}

knight_cost kn_stepper_cost(const struct kn_sheet *sheet, double steps)
{
    knight_cost step = kn_sheet_step_cost(sheet), build = kn_sheet_build_cost(sheet);
    return (knight_cost){build.work + steps * step.work, build.bytes + 2 * step.bytes};
}
