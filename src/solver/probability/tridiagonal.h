/* Functions of the small symmetric tridiagonal matrix T that Lanczos's method makes.
 *
 * Long double throughout: at a trillion moves, an eigenvalue's error counts a trillion times. */
#ifndef SOLVER_PROBABILITY_TRIDIAGONAL_H
#define SOLVER_PROBABILITY_TRIDIAGONAL_H

#include <complex.h>
#include <stddef.h>
#include <stdint.h>

enum { KN_SMALLEST_POWER = 128 };

struct kn_tridiagonal_row {
    long double diagonal, beside; /* `beside` joins this row to the next */
    long double result;
    long double complex scratch;
};

/* Sets `result` to the first column of (T / radius)^power, and returns the spectral radius, which
 * must be at most about 1. O(size), whatever the power is. */
long double kn_tridiagonal_power(struct kn_tridiagonal_row *rows, size_t size, int64_t power);

/* Sets `result` to the first column of the inverse of 1 - T. */
void kn_tridiagonal_geometric_sum(struct kn_tridiagonal_row *rows, size_t size);

#endif
