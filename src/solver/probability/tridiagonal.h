/* Powers and the inverse of the small matrix T that Lanczos's method makes (see lanczos.h).
 *
 * T is symmetric and tridiagonal: it is 0 but for its diagonal and the entries next to that. Only
 * one column of each result is needed, which takes time in proportion to T's size.
 *
 * It is long double throughout: at a trillion moves, an eigenvalue's error counts a trillion times.
 */
#ifndef SOLVER_PROBABILITY_TRIDIAGONAL_H
#define SOLVER_PROBABILITY_TRIDIAGONAL_H

#include <complex.h>

#include "knight/context.h"

/* The formula for a power treats the largest and the most negative eigenvalues apart, which is
 * sound only if the power is high enough to wipe out those in between. This has room to spare. */
enum { KN_MIN_POWER = 128 };

struct kn_tridiagonal_row {
    long double diagonal;
    long double off_diagonal; /* the entry that joins this row to the next */
    long double result;       /* this row's entry of the column that was last computed */
    long double complex scratch;
};

/* Sets `result` to the first column of (T / radius)^power, and gives that radius. It is just
 * above the largest absolute value of an eigenvalue, so the result neither overflows nor
 * underflows. T's eigenvalues must be at most about 1 in size. OK or STOPPED. */
knight_status kn_tridiagonal_power(long double *radius_out, struct kn_tridiagonal_row *rows,
                                   size_t size, int64_t power, const knight_context *context);

/* Sets `result` to the first column of 1 + T + T^2 + ..., which is the inverse of 1 - T. */
void kn_tridiagonal_geometric_sum(struct kn_tridiagonal_row *rows, size_t size);

/* Sets `result` to (x - T)^-1 times the vector. x must be above every eigenvalue. */
void kn_tridiagonal_solve(struct kn_tridiagonal_row *rows, size_t size, long double x,
                          const long double *vector);

#endif
