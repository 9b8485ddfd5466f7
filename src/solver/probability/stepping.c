/* The chance of staying, by making the moves one at a time. For many moves it is the slowest
 * method, but it only adds, so it stays accurate where the start's chance is tiny beside that of
 * other squares.
 *
 * It need not make every move. If two steps multiply every square's value by a factor between `min`
 * and `max`, so does every later pair of steps (the Collatz-Wielandt bounds). Once those factors
 * nearly agree, the rest of the walk is a power of one number. Steps go in pairs because a leaper
 * alternates between two sets of squares, so the factors of single steps may never agree. */
#include <assert.h>
#include <string.h>

#include "solver/pacer.h"
#include "solver/probability/methods.h"
#include "solver/probability/stepper.h"

enum {
    /* A try at finishing early costs several steps, so short walks make none. Tuned by hand. */
    MOVES_BEFORE_FIRST_TRY = 512,

    /* Flushing errs by less than moves * squares * 2^-KN_STEPPER_RANGE_BITS of the largest value.
     * 120 bits cover 2^40 moves and 2^32 squares, and leave a relative error of 2^-48. */
    TRUSTED_RANGE_BITS = KN_STEPPER_RANGE_BITS - 120,
};

/* The error that finishing early may add to the logarithm: a tenth of the promised 1e-9. */
#define EARLY_FINISH_TOLERANCE 1e-10

/* The relative rounding error of a measured factor: a few times DBL_EPSILON. */
#define FACTOR_ROUNDING 1e-15

knight_cost kn_stepping_cost(struct kn_walk walk, const struct kn_layout *layout)
{
    knight_cost cost = kn_stepper_cost(layout, (double)walk.moves);
    if (walk.moves > MOVES_BEFORE_FIRST_TRY)
        cost.bytes += kn_layout_step_cost(layout).bytes; /* a third vector, to compare with */
    return cost;
}

struct factors {
    double min, max;
};

/* The range of after / before over the live squares. `max` is infinite if a value was flushed to 0,
 * since nothing is known of that square's factor. */
static struct factors measure_factors(const struct kn_layout *layout, const double *before,
                                      const double *after)
{
    struct factors factors = {.min = INFINITY, .max = 0};
    for (size_t cell = 0; cell < layout->cell_count; cell++) {
        if (!kn_layout_is_live(layout, cell))
            continue;
        if (before[cell] == 0 && kn_layout_is_unblocked_knight(layout))
            continue; /* the middle of 3x3, which has no moves and so is truly 0 */
        double factor = before[cell] > 0 ? after[cell] / before[cell] : INFINITY;
        factors.min = factor < factors.min ? factor : factors.min;
        factors.max = factor > factors.max ? factor : factors.max;
    }
    return factors;
}

/* Makes two steps. If their factors agree well enough, it sets the answer and `*finished`.
 * `before` is a vector to work in. */
static knight_status try_to_finish(knight_chance *out, bool *finished, struct kn_stepper *stepper,
                                   double *before, struct kn_walk walk)
{
    assert(walk.moves > stepper->moves && (walk.moves - stepper->moves) % 2 == 0);
    const struct kn_layout *layout = stepper->layout;
    int64_t exponent_before = stepper->exponent;
    memcpy(before, stepper->values, layout->cell_count * sizeof *before);
    knight_status status = kn_stepper_advance(stepper, 2);
    if (status != KNIGHT_OK)
        return status;
    struct factors factors = measure_factors(layout, before, stepper->values);
    if (isinf(factors.max))
        return KNIGHT_OK;

    long double mean_factor = ((long double)factors.min + factors.max) / 2;
    long double log_per_pair =
        logl(ldexpl(mean_factor, (int)(stepper->exponent - exponent_before)));
    long double pairs_left = (long double)(walk.moves - stepper->moves) / 2;
    double value = stepper->values[kn_layout_cell(layout, walk.from)];
    long double log_so_far = logl(value) + (long double)stepper->exponent * logl(2);
    long double log_chance = log_so_far + pairs_left * log_per_pair;

    double error_per_pair = (factors.max - factors.min) / factors.min + FACTOR_ROUNDING;
    *finished = pairs_left * error_per_pair <= EARLY_FINISH_TOLERANCE * fmaxl(1, -log_chance);
    if (*finished)
        *out = kn_chance_from_log(log_chance);
    return KNIGHT_OK;
}

/* Steps towards the end of the walk, with a try at finishing each time that the moves made have
 * grown by a quarter. If none succeeds, some moves may be left to make. */
static knight_status step_with_tries(knight_chance *out, bool *finished, struct kn_stepper *stepper,
                                     struct kn_walk walk, knight_area *area)
{
    knight_status failure = KNIGHT_OK;
    double *before = kn_layout_new_vector(stepper->layout, 0, area, &failure);
    if (!before)
        return failure;

    /* Every try must leave an even number of moves. */
    int64_t next_try = MOVES_BEFORE_FIRST_TRY + walk.moves % 2;
    while (next_try < walk.moves) {
        knight_status status = kn_stepper_advance(stepper, next_try - stepper->moves);
        if (status == KNIGHT_OK)
            status = try_to_finish(out, finished, stepper, before, walk);
        if (status != KNIGHT_OK || *finished)
            return status;
        int64_t even_quarter = next_try / 8 * 2;
        next_try += even_quarter;
    }
    return KNIGHT_OK;
}

/* Whether a value is so far below the largest that what was flushed to 0 could matter to it. */
static bool may_be_spoilt_by_flushing(const struct kn_stepper *stepper, double value)
{
    /* A shortcut: a chance is at least that of one walk, which is 2^-(moves * leap bits). */
    if (stepper->moves * kn_leap_bits(stepper->layout->board) <= TRUSTED_RANGE_BITS)
        return false;
    double max = kn_max_value(stepper->values, stepper->layout->cell_count);
    return value < ldexp(max, -TRUSTED_RANGE_BITS);
}

static knight_status step_to_end(knight_chance *out, struct kn_stepper *stepper,
                                 struct kn_walk walk, knight_area *area)
{
    if (walk.moves > MOVES_BEFORE_FIRST_TRY) {
        bool finished = false;
        knight_status status = step_with_tries(out, &finished, stepper, walk, area);
        if (status != KNIGHT_OK || finished)
            return status;
    }
    knight_status status = kn_stepper_advance(stepper, walk.moves - stepper->moves);
    if (status != KNIGHT_OK)
        return status;
    double value = stepper->values[kn_layout_cell(stepper->layout, walk.from)];
    if (may_be_spoilt_by_flushing(stepper, value))
        return KNIGHT_TOO_LARGE;
    *out = kn_chance_scaled(value, stepper->exponent);
    return KNIGHT_OK;
}

knight_status kn_by_stepping(knight_chance *out, struct kn_walk walk, struct kn_layout layout,
                             struct kn_pacer *pacer)
{
    struct kn_stepper stepper;
    knight_area area = {.context = pacer->context};
    knight_status status = kn_layout_build(&layout, &walk.from, &area);
    if (status == KNIGHT_OK)
        status = kn_stepper_init(&stepper, &layout, NULL, &area, pacer);
    if (status == KNIGHT_OK)
        status = step_to_end(out, &stepper, walk, &area);
    knight_area_clear(&area);
    return status;
}
