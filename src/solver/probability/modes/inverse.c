/* Write e and f for `at_edge` of the rows' and the columns' axis, and G for the table `plain`. Then
 *
 *     x[i][j] = G[i][j] * (r[i][j] + a[i] * f[j] + e[i] * b[j])
 *
 * where a is the edge effect on the two short edges, and b that on the two long ones:
 *
 *     a[i] = strength(i) * (the sum over j of f[j] * x[i][j])
 *     b[j] = strength(j) * (the sum over i of e[i] * x[i][j])
 *
 * A mode's strength is cos(its angle) / 4: its two neighbours along the edge, each with 1/8.
 *
 * Put the first line into the other two, and move the terms in a[i] and b[j] to the left. With
 * H[i][j] = e[i] * G[i][j] * f[j], which is `coupling`, that gives
 *
 *     a = row_gains * (u + H b)                u[i] = the sum over j of f[j] * G[i][j] * r[i][j]
 *     b = column_gains * (v + H' a)            v[j] = the sum over i of e[i] * G[i][j] * r[i][j]
 *
 * where H' is H transposed. Putting b into a leaves a square system for a alone.
 *
 * At a corner the answer can be 1e-12 of the largest value, and it must be accurate there too. It
 * is, because the small numbers that make it up come from products, and never from differences of
 * large ones. For that reason the elimination swaps no rows, which would mix the scales. */
#include "solver/probability/modes/inverse.h"

#include <string.h>

/* The edge effect adds 1/8 of each of two neighbours, which is this much of their mean. */
#define EDGE_EFFECT 0.25

/* The cost model, tuned by hand. */
#define WORK_PER_MULTIPLY_ADD 0.2
#define WORK_PER_ENTRY 6.0

/* The share of a mode that a move takes away, without the edge effect. A knight goes one square
 * along one axis and two along the other, so this is the mean of two terms 1 - cos(a) cos(2 b). */
static double plain_loss(const struct kn_axis *rows, size_t i, const struct kn_axis *columns,
                         size_t j)
{
    double one_then_two = rows->loss_1[i] + columns->loss_2[j] * (1 - rows->loss_1[i]);
    double two_then_one = rows->loss_2[i] + columns->loss_1[j] * (1 - rows->loss_2[i]);
    return (one_then_two + two_then_one) / 2;
}

/* `feedback` is how much of an effect on the edge comes back to that edge, in the same mode. */
static double gain(const struct kn_axis *along, size_t mode, double feedback)
{
    double strength = EDGE_EFFECT * (1 - along->loss_1[mode]);
    return strength / (1 - strength * feedback);
}

/* On an endless strip the slowest mode along it is a constant, whose strength is EDGE_EFFECT. The
 * shift meets an eigenvalue when that mode's edge effect can sustain itself with nothing to cause
 * it, which is when strength * feedback is 1. The feedback grows with the shift, up to the plain
 * loss of the slowest mode across the strip, so bisection finds that point. */
double kn_strip_loss(const struct kn_axis *across)
{
    double low = 0, high = (across->loss_1[0] + across->loss_2[0]) / 2;
    for (;;) {
        double middle = (low + high) / 2, feedback = 0;
        if (middle <= low || middle >= high)
            return low;
        for (size_t i = 0; i < across->count; i++) {
            double loss = (across->loss_1[i] + across->loss_2[i]) / 2;
            feedback += across->at_edge[i] * across->at_edge[i] / (loss - middle);
        }
        if (EDGE_EFFECT * feedback < 1)
            low = middle;
        else
            high = middle;
    }
}

/* Fills everything but `factors`. */
static knight_status fill_tables(struct kn_inverse *inverse, struct kn_pacer *pacer)
{
    const struct kn_axis *rows = inverse->rows, *columns = inverse->columns;
    double *column_feedback = inverse->scratch; /* still all 0 */
    for (size_t i = 0; i < rows->count; i++) {
        double row_feedback = 0;
        for (size_t j = 0; j < columns->count; j++) {
            double e = rows->at_edge[i], f = columns->at_edge[j];
            double plain = 1 / (plain_loss(rows, i, columns, j) - inverse->shift);
            inverse->plain[i * inverse->stride + j] = plain;
            inverse->coupling[i * inverse->stride + j] = e * plain * f;
            row_feedback += f * plain * f;
            column_feedback[j] += e * plain * e;
        }
        inverse->row_gains[i] = gain(rows, i, row_feedback);
        if (kn_pacer_should_stop(pacer, WORK_PER_ENTRY * (double)columns->count))
            return KNIGHT_STOPPED;
    }
    for (size_t j = 0; j < columns->count; j++)
        inverse->column_gains[j] = gain(columns, j, column_feedback[j]);
    return KNIGHT_OK;
}

static double *row_of_factors(const struct kn_inverse *inverse, size_t i)
{
    return inverse->factors + i * kn_padded_count(inverse->rows->count);
}

static const double *row_of_coupling(const struct kn_inverse *inverse, size_t i)
{
    return inverse->coupling + i * inverse->stride;
}

/* Sets `factors` to the system's matrix, 1 - row_gains * H * column_gains * H'. */
static knight_status fill_system(const struct kn_inverse *inverse, struct kn_pacer *pacer)
{
    double *weighted = inverse->scratch;
    for (size_t i = 0; i < inverse->rows->count; i++) {
        inverse->kernel->multiply(weighted, row_of_coupling(inverse, i), inverse->column_gains,
                                  inverse->stride);
        for (size_t other = 0; other <= i; other++) {
            double product =
                inverse->kernel->dot(weighted, row_of_coupling(inverse, other), inverse->stride);
            row_of_factors(inverse, i)[other] = -inverse->row_gains[i] * product;
            row_of_factors(inverse, other)[i] = -inverse->row_gains[other] * product;
        }
        row_of_factors(inverse, i)[i] += 1;
        if (kn_pacer_should_stop(pacer, WORK_PER_MULTIPLY_ADD * (double)(i * inverse->stride)))
            return KNIGHT_STOPPED;
    }
    return KNIGHT_OK;
}

/* Gaussian elimination. Each entry that it clears is replaced by the multiple that cleared it. */
static knight_status eliminate(const struct kn_inverse *inverse, struct kn_pacer *pacer)
{
    size_t size = inverse->rows->count, padded_size = kn_padded_count(size);
    for (size_t pivot = 0; pivot < size; pivot++) {
        const double *pivot_row = row_of_factors(inverse, pivot);
        size_t next_block = kn_padded_count(pivot + 1);
        for (size_t i = pivot + 1; i < size; i++) {
            double *row = row_of_factors(inverse, i);
            double multiple = row[pivot] / pivot_row[pivot];
            row[pivot] = multiple;
            for (size_t j = pivot + 1; j < next_block; j++)
                row[j] -= multiple * pivot_row[j];
            inverse->kernel->add_scaled(row + next_block, -multiple, pivot_row + next_block,
                                        padded_size - next_block);
        }
        double left = (double)(size - pivot);
        if (kn_pacer_should_stop(pacer, left * (WORK_PER_ENTRY + WORK_PER_MULTIPLY_ADD * left)))
            return KNIGHT_STOPPED;
    }
    return KNIGHT_OK;
}

knight_status kn_inverse_init(struct kn_inverse *inverse, const struct kn_axis *rows,
                              const struct kn_axis *columns, double shift, knight_area *area,
                              struct kn_pacer *pacer)
{
    size_t height = rows->count, stride = kn_padded_count(columns->count);
    knight_status status = KNIGHT_OK;
    *inverse = (struct kn_inverse){.rows = rows,
                                   .columns = columns,
                                   .kernel = kn_kernel_for(area->context),
                                   .shift = shift,
                                   .stride = stride};
    inverse->plain = kn_take_zeroed(area, height, stride * sizeof(double), &status);
    inverse->coupling = kn_take_zeroed(area, height, stride * sizeof(double), &status);
    inverse->row_gains = kn_take_zeroed(area, height, sizeof(double), &status);
    inverse->column_gains = kn_take_zeroed(area, stride, sizeof(double), &status);
    inverse->factors =
        kn_take_zeroed(area, height, kn_padded_count(height) * sizeof(double), &status);
    inverse->row_effects = kn_take_zeroed(area, height, sizeof(double), &status);
    inverse->column_effects = kn_take_zeroed(area, stride, sizeof(double), &status);
    inverse->scratch = kn_take_zeroed(area, stride, sizeof(double), &status);
    if (status == KNIGHT_OK)
        status = fill_tables(inverse, pacer);
    if (status == KNIGHT_OK)
        status = fill_system(inverse, pacer);
    if (status == KNIGHT_OK)
        status = eliminate(inverse, pacer);
    return status;
}

/* Replaces the right side of the square system by its solution. */
static void solve_system(const struct kn_inverse *inverse, double *values)
{
    size_t size = inverse->rows->count;
    for (size_t i = 1; i < size; i++) {
        const double *row = row_of_factors(inverse, i);
        double value = values[i];
        for (size_t j = 0; j < i; j++)
            value -= row[j] * values[j];
        values[i] = value;
    }
    for (size_t i = size; i-- > 0;) {
        const double *row = row_of_factors(inverse, i);
        double value = values[i];
        for (size_t j = i + 1; j < size; j++)
            value -= row[j] * values[j];
        values[i] = value / row[i];
    }
}

void kn_inverse_apply(const struct kn_inverse *inverse, double *out, const double *in)
{
    const struct kn_kernel *kernel = inverse->kernel;
    const size_t height = inverse->rows->count, stride = inverse->stride;
    const double *e = inverse->rows->at_edge, *f = inverse->columns->at_edge;
    double *a = inverse->row_effects, *b = inverse->column_effects, *scratch = inverse->scratch;

    /* Sets a to u, and b to v. */
    memset(b, 0, stride * sizeof *b);
    for (size_t i = 0; i < height; i++) {
        kernel->multiply(scratch, inverse->plain + i * stride, in + i * stride, stride);
        a[i] = kernel->dot(scratch, f, stride);
        kernel->add_scaled(b, e[i], scratch, stride);
    }

    /* The system's right side is what a would be if it had no effect on b. */
    kernel->multiply(scratch, inverse->column_gains, b, stride);
    for (size_t i = 0; i < height; i++)
        a[i] = inverse->row_gains[i] *
               (a[i] + kernel->dot(row_of_coupling(inverse, i), scratch, stride));
    solve_system(inverse, a);

    for (size_t i = 0; i < height; i++)
        kernel->add_scaled(b, a[i], row_of_coupling(inverse, i), stride);
    kernel->multiply(b, inverse->column_gains, b, stride);

    for (size_t i = 0; i < height; i++) {
        memcpy(scratch, in + i * stride, stride * sizeof *scratch);
        kernel->add_scaled(scratch, a[i], f, stride);
        kernel->add_scaled(scratch, e[i], b, stride);
        kernel->multiply(out + i * stride, inverse->plain + i * stride, scratch, stride);
    }
}

knight_cost kn_inverse_cost(size_t rows, size_t columns)
{
    double height = (double)kn_padded_count(rows), stride = (double)kn_padded_count(columns);
    double entries = height * (2 * stride + height);
    double multiply_adds = height * height * (stride / 2 + height / 3);
    return (knight_cost){WORK_PER_ENTRY * entries + WORK_PER_MULTIPLY_ADD * multiply_adds,
                         sizeof(double) * (entries + 2 * height + 3 * stride)};
}
