#include "solver/probability/modes/rule.h"

#include <assert.h>
#include <complex.h>
#include <math.h>

#include "solver/probability/modes/eigen.h"

/* Up to this many terms of a wave are added one by one. */
enum { MAX_DIRECT_TERMS = 2 * KN_MAX_NODES };

/* The nodes are the eigenvalues of a matrix that holds the recurrence of the polynomials which are
 * orthogonal over the terms, and the weights come from its eigenvectors' first entries (Golub and
 * Welsch, 1969). For evenly spaced terms those are Gram's polynomials, whose recurrence is known.
 */
struct kn_rule kn_gauss_rule(int64_t terms, int count)
{
    assert(count > 0 && count <= KN_MAX_NODES && count <= terms);
    struct kn_eigen_row rows[KN_MAX_NODES];
    double size = (double)terms;
    for (int i = 0; i < count; i++) {
        double degree = i + 1;
        double ratio = (size * size - degree * degree) / (4 * degree * degree - 1);
        rows[i] = (struct kn_eigen_row){.diagonal = (size - 1) / 2,
                                        .off_diagonal = degree / 2 * sqrt(ratio),
                                        .left = i == 0 ? 1 : 0};
    }
    kn_diagonalize(rows, (size_t)count);

    struct kn_rule rule = {.terms = terms, .count = count};
    for (int i = 0; i < count; i++) {
        rule.nodes[i] = rows[i].diagonal;
        rule.weights[i] = size * rows[i].left * rows[i].left;
    }
    return rule;
}

/* The point of the unit circle at the angle pi * numerator / denominator. It uses long double
 * because the functions for double give different bits on different CPUs. */
static double complex turn(int64_t numerator, int64_t denominator)
{
    long double angle = acosl(-1) * (numerator % (2 * denominator)) / denominator;
    return (double)cosl(angle) + (double)sinl(angle) * I;
}

double kn_wave_at(struct kn_wave wave, int64_t t)
{
    return cimag(turn(wave.phase + wave.step * t, wave.half_period));
}

/* The value of a polynomial anywhere is a weighted sum of its values at the nodes (Lagrange's
 * formula). Positions here are fractions of a run of terms, so that they suit a run of any length.
 */
struct interpolation {
    int count;
    double nodes[KN_MAX_NODES];
    double scales[KN_MAX_NODES]; /* 1 over the product of a node's distances from the others */
};

static double position_in_run(double term, int64_t terms)
{
    return (term + 0.5) / (double)terms;
}

static struct interpolation interpolation_for(const struct kn_rule *rule)
{
    struct interpolation lagrange = {.count = rule->count};
    for (int i = 0; i < rule->count; i++)
        lagrange.nodes[i] = position_in_run(rule->nodes[i], rule->terms);
    for (int i = 0; i < rule->count; i++) {
        double product = 1;
        for (int other = 0; other < rule->count; other++)
            if (other != i)
                product *= lagrange.nodes[i] - lagrange.nodes[other];
        lagrange.scales[i] = 1 / product;
    }
    return lagrange;
}

/* Weights for the nodes that sum the first `terms` terms, each times exp(i * its angle). */
struct run {
    int64_t terms;
    double complex weights[KN_MAX_NODES];
};

/* Adds amount * f(position) to the sum that the run stands for, by sharing the amount among the
 * nodes. A node's share is its scale, times the position's distances from all the other nodes. */
static void add_term(struct run *run, const struct interpolation *lagrange, double position,
                     double complex amount)
{
    assert(lagrange->count > 0);
    double from_earlier[KN_MAX_NODES], product = 1;
    for (int i = 0; i < lagrange->count; i++) {
        from_earlier[i] = product;
        product *= position - lagrange->nodes[i];
    }
    double from_later = 1;
    for (int i = lagrange->count - 1; i >= 0; i--) {
        run->weights[i] += amount * (lagrange->scales[i] * from_earlier[i] * from_later);
        from_later *= position - lagrange->nodes[i];
    }
}

/* The weights for a run twice as long as `half`, or one term longer still. Its second half is the
 * first again, but moved along and with every angle turned by the same amount. */
static struct run double_run(const struct run *half, int64_t terms,
                             const struct interpolation *lagrange, struct kn_wave wave)
{
    struct run run = {.terms = terms};
    double half_length = (double)half->terms / (double)terms;
    double complex rotation = turn(wave.step * half->terms, wave.half_period);
    for (int i = 0; i < lagrange->count; i++) {
        double position = lagrange->nodes[i] * half_length;
        add_term(&run, lagrange, position, half->weights[i]);
        add_term(&run, lagrange, position + half_length, half->weights[i] * rotation);
    }
    if (terms % 2 == 1)
        add_term(&run, lagrange, position_in_run((double)(terms - 1), terms), rotation * rotation);
    return run;
}

void kn_wave_weights(double *out, const struct kn_rule *rule, struct kn_wave wave)
{
    const struct interpolation lagrange = interpolation_for(rule);
    int halvings = 0;
    while (rule->terms >> halvings > MAX_DIRECT_TERMS)
        halvings++;

    struct run run = {.terms = rule->terms >> halvings};
    double complex rotation = turn(wave.step, wave.half_period), amount = 1;
    for (int64_t term = 0; term < run.terms; term++) {
        add_term(&run, &lagrange, position_in_run((double)term, run.terms), amount);
        amount *= rotation;
    }
    while (halvings-- > 0)
        run = double_run(&run, rule->terms >> halvings, &lagrange, wave);

    double complex first = turn(wave.phase, wave.half_period);
    for (int i = 0; i < rule->count; i++)
        out[i] = cimag(first * run.weights[i]);
}
