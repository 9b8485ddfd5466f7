#include "solver/probability/modes/power.h"

#include <string.h>

#include "solver/probability/modes/eigen.h"

/* 1 - shift is the largest eigenvalue times (1 + SHIFT_DISTANCE / moves). The eigenvalues that
 * survive lie within a few times 1 / moves of the largest, so this tells just those apart. Tuned by
 * hand. */
#define SHIFT_DISTANCE 10.0

enum {
    /* The pattern is as large on a corner as anywhere, and the answer there may be 1e-12 of that.
     * Lanczos's method errs by a share of the vector that it starts from. So it starts from the
     * pattern times the inverse, taken this many times, which is about as small there as the answer
     * is. The estimate divides the inverse out again. */
    SMOOTHING_STEPS = 3,

    STEPS_BETWEEN_TESTS = 2,
    STEADY_TESTS = 2, /* one could pass by chance */
    USUAL_STEPS = 16,
    MAX_STEPS = 64,
};

/* The most that a steady logarithm changes between tests: absolute up to a size of 1, and relative
 * beyond. That is a thousandth of the promised accuracy. */
#define MAX_CHANGE 1e-12

/* The work of one step for each entry of a table, and that of its share of a test. Tuned by hand.
 */
#define STEP_WORK_PER_ENTRY 3.0
#define TEST_WORK_PER_STEP 1500.0

struct lanczos {
    const struct kn_inverse *inverse;
    size_t entries;                    /* of a table */
    double *previous, *current, *next; /* tables; the first two have a length of 1 */
    double first_length;               /* of the first vector, before it was scaled */

    /* The tridiagonal matrix. `left` picks its first column, and `right` is each vector's value on
     * the piece's square. */
    struct kn_eigen_row rows[MAX_STEPS];
    size_t size;
};

double kn_power_shift(const struct kn_axis *short_axis, int64_t moves)
{
    double loss = kn_strip_loss(short_axis);
    return loss - (1 - loss) * SHIFT_DISTANCE / (double)moves;
}

static double step_work(size_t entries)
{
    return STEP_WORK_PER_ENTRY * (double)entries + TEST_WORK_PER_STEP;
}

knight_cost kn_power_cost(size_t rows, size_t columns)
{
    size_t entries = rows * kn_padded_count(columns);
    return (knight_cost){(SMOOTHING_STEPS + USUAL_STEPS) * step_work(entries),
                         3 * sizeof(double) * (double)entries};
}

static double value_on_start(const struct kn_inverse *inverse, const double *table)
{
    double value = 0;
    for (size_t i = 0; i < inverse->rows->count; i++)
        value += inverse->rows->at_start[i] * inverse->kernel->dot(table + i * inverse->stride,
                                                                   inverse->columns->at_start,
                                                                   inverse->stride);
    return value;
}

/* Makes `next` the current vector, scaled to a length of 1. Returns the length that it had. On a
 * tiny board that can be 0. All later vectors are then 0 too, and leave the estimate as it is. */
static double advance(struct lanczos *lanczos)
{
    const struct kn_kernel *kernel = lanczos->inverse->kernel;
    double length = sqrt(kernel->dot(lanczos->next, lanczos->next, lanczos->entries));
    double *unit = lanczos->previous;
    memset(unit, 0, lanczos->entries * sizeof *unit);
    if (length > 0)
        kernel->add_scaled(unit, 1 / length, lanczos->next, lanczos->entries);
    lanczos->previous = lanczos->current;
    lanczos->current = unit;
    return length;
}

static knight_status begin(struct lanczos *lanczos, const struct kn_inverse *inverse,
                           knight_area *area, struct kn_pacer *pacer)
{
    knight_status status = KNIGHT_OK;
    size_t entries = inverse->rows->count * inverse->stride;
    *lanczos = (struct lanczos){.inverse = inverse, .entries = entries};
    lanczos->previous = kn_take_zeroed(area, entries, sizeof(double), &status);
    lanczos->current = kn_take_zeroed(area, entries, sizeof(double), &status);
    lanczos->next = kn_take_zeroed(area, entries, sizeof(double), &status);
    if (status != KNIGHT_OK)
        return status;
    for (size_t i = 0; i < inverse->rows->count; i++)
        inverse->kernel->add_scaled(lanczos->next + i * inverse->stride, inverse->rows->initial[i],
                                    inverse->columns->initial, inverse->stride);
    for (int i = 0; i < SMOOTHING_STEPS; i++) {
        kn_inverse_apply(inverse, lanczos->next, lanczos->next);
        if (kn_pacer_should_stop(pacer, step_work(entries)))
            return KNIGHT_STOPPED;
    }
    lanczos->first_length = advance(lanczos);
    return KNIGHT_OK;
}

static void step(struct lanczos *lanczos)
{
    const struct kn_kernel *kernel = lanczos->inverse->kernel;
    struct kn_eigen_row *row = &lanczos->rows[lanczos->size];
    row->left = lanczos->size == 0 ? 1 : 0;
    row->right = value_on_start(lanczos->inverse, lanczos->current);

    /* The next vector is the inverse times the current one, less its parts along the last two. */
    kn_inverse_apply(lanczos->inverse, lanczos->next, lanczos->current);
    if (lanczos->size > 0)
        kernel->add_scaled(lanczos->next, -row[-1].off_diagonal, lanczos->previous,
                           lanczos->entries);
    row->diagonal = kernel->dot(lanczos->next, lanczos->current, lanczos->entries);
    kernel->add_scaled(lanczos->next, -row->diagonal, lanczos->current, lanczos->entries);
    row->off_diagonal = advance(lanczos);
    lanczos->size++;
}

static struct kn_scaled add_scaled_numbers(struct kn_scaled a, struct kn_scaled b)
{
    if (a.log_scale < b.log_scale)
        return (struct kn_scaled){b.value + a.value * expl(a.log_scale - b.log_scale), b.log_scale};
    return (struct kn_scaled){a.value + b.value * expl(b.log_scale - a.log_scale), a.log_scale};
}

/* The sum, with a term added for each eigenvalue of the tridiagonal matrix. */
static struct kn_scaled estimate(const struct lanczos *lanczos, struct kn_scaled sum, int sign,
                                 int64_t moves)
{
    struct kn_eigen_row eigen[MAX_STEPS];
    memcpy(eigen, lanczos->rows, lanczos->size * sizeof *eigen);
    kn_diagonalize(eigen, lanczos->size);
    for (size_t i = 0; i < lanczos->size; i++) {
        /* An eigenvalue of the inverse stands for the eigenvalue 1 - loss of P. */
        long double beyond_shift = 1 / (long double)eigen[i].diagonal;
        long double loss = lanczos->inverse->shift + beyond_shift;
        if (beyond_shift <= 0 || loss >= 1)
            continue;
        struct kn_scaled term = {sign * lanczos->first_length * eigen[i].left * eigen[i].right,
                                 (long double)moves * log1pl(-loss)};
        for (int smoothing = 0; smoothing < SMOOTHING_STEPS; smoothing++)
            term.value *= beyond_shift;
        sum = add_scaled_numbers(sum, term);
    }
    return sum;
}

knight_status kn_power_add(struct kn_scaled *sum, int sign, const struct kn_inverse *inverse,
                           int64_t moves, knight_area *area, struct kn_pacer *pacer)
{
    struct lanczos lanczos;
    knight_status status = begin(&lanczos, inverse, area, pacer);
    if (status != KNIGHT_OK)
        return status;
    long double last_log = INFINITY;
    int steady_tests = 0;
    while (lanczos.size < MAX_STEPS) {
        step(&lanczos);
        if (kn_pacer_should_stop(pacer, step_work(lanczos.entries)))
            return KNIGHT_STOPPED;
        if (lanczos.size % STEPS_BETWEEN_TESTS != 0)
            continue;

        /* An early estimate may be negative. Its logarithm is then NaN, which is not steady. */
        struct kn_scaled total = estimate(&lanczos, *sum, sign, moves);
        long double log = kn_scaled_log(total);
        bool is_steady = fabsl(log - last_log) <= MAX_CHANGE * fmaxl(1, -log);
        steady_tests = is_steady ? steady_tests + 1 : 0;
        if (steady_tests == STEADY_TESTS) {
            *sum = total;
            return KNIGHT_OK;
        }
        last_log = log;
    }
    return KNIGHT_TOO_LARGE;
}
