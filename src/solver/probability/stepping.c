/* The chance of staying, by stepping. It is the slowest method, and the one that is safe where the
 * start's value is tiny beside the rest of the board's.
 *
 * It need not make every move. If two steps multiply every square's value by between `low` and
 * `high`, so does every later pair of steps (Collatz and Wielandt), which brackets the answer. */
#include <string.h>

#include "solver/probability/kernel.h"
#include "solver/probability/methods.h"
#include "solver/probability/stepper.h"

enum {
    FIRST_BRACKET = 512,
    /* Flushing errs by less than moves * squares * 2^-1600 of the largest value. */
    WIDEST_SPREAD = 1480,
};

knight_cost kn_stepping_cost(struct kn_walk walk, const struct kn_sheet *sheet)
{
    knight_cost cost = kn_stepper_cost(sheet, (double)walk.moves);
    if (walk.moves > FIRST_BRACKET)
        cost.bytes += kn_sheet_step_cost(sheet).bytes;
    return cost;
}

/* Makes two steps, and then if the bracket is narrow enough, finishes the walk on paper. */
static knight_status try_bracket(knight_chance *out, bool *done, struct kn_stepper *stepper,
                                 double *before, size_t cell, int64_t moves)
{
    const struct kn_sheet *sheet = stepper->sheet;
    int64_t exponent_before = stepper->exponent;
    memcpy(before, stepper->values, sheet->cells * sizeof *before);
    knight_status status = kn_stepper_advance(stepper, 2);
    double low = INFINITY, high = 0;
    for (size_t i = 0; status == KNIGHT_OK && i < sheet->cells; i++) {
        if (!kn_sheet_is_live(sheet, i))
            continue;
        if (before[i] == 0 && kn_sheet_is_whole(sheet)) /* the middle of 3x3 */
            continue;
        double ratio = before[i] > 0 ? stepper->values[i] / before[i] : INFINITY;
        low = ratio < low ? ratio : low;
        high = ratio > high ? ratio : high;
    }
    if (status != KNIGHT_OK || isinf(high))
        return status;
    long double pairs = (long double)(moves - stepper->moves) / 2;
    long double per_pair =
        logl(ldexpl(((long double)low + high) / 2, (int)(stepper->exponent - exponent_before)));
    long double natural_log =
        logl(stepper->values[cell]) + (long double)stepper->exponent * logl(2) + pairs * per_pair;
    *done = pairs * ((high - low) / low + 1e-15) <= 1e-10 * fmaxl(1, -natural_log);
    if (*done)
        *out = kn_chance_from_log(natural_log);
    return KNIGHT_OK;
}

static knight_status step_to_end(knight_chance *out, struct kn_stepper *stepper,
                                 struct kn_walk walk, knight_area *area)
{
    const struct kn_sheet *sheet = stepper->sheet;
    size_t cell = kn_sheet_cell(sheet, walk.from);
    double *before = walk.moves > FIRST_BRACKET ? kn_sheet_vector(sheet, 0, area) : stepper->spare;
    knight_status status = before ? KNIGHT_OK : KNIGHT_NO_MEMORY;
    bool done = false;
    for (int64_t next = FIRST_BRACKET + walk.moves % 2;
         status == KNIGHT_OK && !done && next < walk.moves; next += next / 8 * 2) {
        status = kn_stepper_advance(stepper, next - stepper->moves);
        if (status == KNIGHT_OK)
            status = try_bracket(out, &done, stepper, before, cell, walk.moves);
    }
    if (status != KNIGHT_OK || done)
        return status;
    status = kn_stepper_advance(stepper, walk.moves - stepper->moves);
    double value = stepper->values[cell];
    *out = kn_chance_scaled(value, stepper->exponent);
    bool drowned = walk.moves * kn_leap_bits(walk.board) > WIDEST_SPREAD &&
                   value < ldexp(kn_peak(stepper->values, sheet->cells), -WIDEST_SPREAD);
    return status == KNIGHT_OK && drowned ? KNIGHT_TOO_LARGE : status;
}

knight_status kn_by_stepping(knight_chance *out, struct kn_walk walk, struct kn_sheet sheet,
                             struct kn_pacer *pacer)
{
    struct kn_stepper stepper;
    knight_area area = {.context = pacer->context};
    knight_status status = kn_sheet_build(&sheet, &walk.from, &area);
    if (status == KNIGHT_OK)
        status = kn_stepper_init(&stepper, &sheet, NULL, &area, pacer);
    if (status == KNIGHT_OK)
        status = step_to_end(out, &stepper, walk, &area);
    knight_area_clear(&area);
    return status;
}
