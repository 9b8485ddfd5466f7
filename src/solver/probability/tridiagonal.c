/* The power comes from Cauchy's integral of z^k (z - T)^-1. With z = radius * exp(w / k), it is an
 * integral of exp(w) around the negative axis, which the trapezoid rule on a parabola gives to
 * 2.85^-NODES (Trefethen, Weideman and Schmelzer, "Talbot quadratures and rational
 * approximations", 2006). No eigenvector is needed, so the repeated eigenvalues that Lanczos's
 * method makes without reorthogonalisation do no harm. */
#include "solver/probability/tridiagonal.h"

#include <math.h>
#include <stdbool.h>

enum { NODES = 40 };

static long double complex reciprocal(long double complex z)
{
    return conjl(z) * (1 / (creall(z) * creall(z) + cimagl(z) * cimagl(z)));
}

/* Adds the real part of weight * (z - sign T)^-1 e1 to the result, by a continued fraction. */
static void add_resolvent(struct kn_tridiagonal_row *rows, size_t size, int sign,
                          long double complex z, long double complex weight)
{
    long double complex tail = 0;
    for (size_t i = size; i-- > 0;)
        rows[i].scratch = tail =
            reciprocal(z - sign * rows[i].diagonal - rows[i].beside * rows[i].beside * tail);
    for (size_t i = 0; i < size; i++) {
        weight *= rows[i].scratch;
        rows[i].result += creall(weight);
        weight *= sign * rows[i].beside;
    }
}

static void clear_result(struct kn_tridiagonal_row *rows, size_t size)
{
    for (size_t i = 0; i < size; i++)
        rows[i].result = 0;
}

/* Whether every eigenvalue of sign T is below x: then every pivot of x - sign T is positive. */
static bool spectrum_is_below(const struct kn_tridiagonal_row *rows, size_t size, int sign,
                              long double x)
{
    long double pivot = x - sign * rows[0].diagonal;
    for (size_t i = 1; i < size && pivot > 0; i++)
        pivot = x - sign * rows[i].diagonal - rows[i - 1].beside * rows[i - 1].beside / pivot;
    return pivot > 0;
}

/* From above, and so near that its power is within a factor of 1.3 of the true radius's. */
static long double spectral_radius(const struct kn_tridiagonal_row *rows, size_t size,
                                   int64_t power)
{
    long double low = 0, high = 2;
    while ((high - low) * (long double)power > high / 4 && high > 1e-3) {
        long double middle = (low + high) / 2;
        if (spectrum_is_below(rows, size, 1, middle) && spectrum_is_below(rows, size, -1, middle))
            high = middle;
        else
            low = middle;
    }
    return high;
}

long double kn_tridiagonal_power(struct kn_tridiagonal_row *rows, size_t size, int64_t power)
{
    long double radius = spectral_radius(rows, size, power), k = (long double)power;

    /* A leaper's graph is bipartite, so eigenvalues near -radius can count as much. */
    bool negatives_count = !spectrum_is_below(rows, size, -1, radius * expl(-50 / k));
    clear_result(rows, size);
    for (int node = 0; node < NODES / 2; node++) { /* the other half are their conjugates */
        long double angle = (2 * node + 1) * M_PIl / NODES;
        long double complex w = NODES * (0.1309L - 0.1194L * angle * angle + 0.25L * angle * I);
        long double complex slope = NODES * (-2 * 0.1194L * angle + 0.25L * I);
        long double complex z = radius * cexpl(w / k);
        long double complex weight = cexpl(w) * slope * z * (-2 / (k * NODES)) * I;
        add_resolvent(rows, size, 1, z, weight);
        if (negatives_count)
            add_resolvent(rows, size, -1, z, power % 2 ? -weight : weight);
    }
    return radius;
}

void kn_tridiagonal_geometric_sum(struct kn_tridiagonal_row *rows, size_t size)
{
    clear_result(rows, size);
    add_resolvent(rows, size, 1, 1, 1);
}
