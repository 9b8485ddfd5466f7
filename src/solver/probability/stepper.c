#include "solver/probability/stepper.h"

#include <float.h>
#include <math.h>

/* Values grow at most eightfold a step, so from 2^600 they cannot overflow in 128 steps. */
enum { PEAK_EXPONENT = 600, STEPS_PER_RESCALE = 128 };

knight_status kn_stepper_init(struct kn_stepper *stepper, const struct kn_sheet *sheet,
                              knight_area *area)
{
    *stepper = (struct kn_stepper){.sheet = sheet,
                                   .values = kn_sheet_vector(sheet, ldexp(1, PEAK_EXPONENT), area),
                                   .spare = kn_sheet_vector(sheet, 0, area),
                                   .exponent = -PEAK_EXPONENT,
                                   .step_work = kn_sheet_step_cost(sheet).work,
                                   .pacer = {.context = area->context}};
    return stepper->values && stepper->spare ? KNIGHT_OK : KNIGHT_NO_MEMORY;
}

static void rescale(struct kn_stepper *stepper)
{
    double *values = stepper->values, peak = 0;
    size_t cells = stepper->sheet->cells;
    for (size_t i = 0; i < cells; i++)
        peak = values[i] > peak ? values[i] : peak;
    if (peak == 0)
        return;
    int shift = ilogb(peak) - PEAK_EXPONENT;
    double factor = ldexp(1, -shift);
    for (size_t i = 0; i < cells; i++)
        values[i] *= factor;
    stepper->exponent += shift;
}

knight_status kn_stepper_advance(struct kn_stepper *stepper, int64_t moves)
{
    const struct kn_sheet *sheet = stepper->sheet;
    for (int64_t i = 0; i < moves; i++) {
        struct kn_pass pass = {.sheet = sheet, .in = stepper->values, .out = stepper->spare};
        sheet->kernel->step(&pass, 0, sheet->row_count);
        kn_sheet_fill_ghosts(sheet, pass.out);
        stepper->spare = stepper->values;
        stepper->values = pass.out;
        stepper->exponent -= 3;
        if (++stepper->moves % STEPS_PER_RESCALE == 0)
            rescale(stepper);
        if (kn_pacer_stops(&stepper->pacer, stepper->step_work))
            return KNIGHT_STOPPED;
    }
    return KNIGHT_OK;
}

knight_chance kn_stepper_chance(const struct kn_stepper *stepper, size_t cell)
{
    double value = stepper->values[cell];
    double probability = ldexp(value, (int)kn_max(stepper->exponent, -4096));
    if (probability >= DBL_MIN)
        return (knight_chance){probability, log10(probability)};
    return (knight_chance){probability,
                           (double)(log10l(value) + (long double)stepper->exponent * log10l(2))};
}
