/* The inner loops, compiled once for each vector instruction set and picked at run time. */
#ifndef SOLVER_PROBABILITY_KERNEL_H
#define SOLVER_PROBABILITY_KERNEL_H

#include "solver/probability/sheet.h"

/* One sweep over a sheet. Below, A is the operator that sums a square's neighbours. */
struct kn_pass {
    const struct kn_sheet *sheet;
    const double *in;
    double *out;
    double in_factor, out_factor;
    double *row_sums; /* one a row, so that the total does not depend on who did which row */
};

/* Does the rows from `first` up to `end`. Cells that are not live become 0, ghosts among them. */
typedef void kn_sweep(const struct kn_pass *pass, size_t first, size_t end);

struct kn_kernel {
    kn_sweep *step;     /* out = A in */
    kn_sweep *recur;    /* out = in_factor A in - out_factor out; sums out * in */
    kn_sweep *subtract; /* out = out - in_factor in; sums out * out */

    /* out = the sum of weights[i] * row i, for a square matrix whose rows are whole blocks */
    void (*mix_rows)(double *out, const double *weights, const double *matrix, size_t size);
};

extern const struct kn_kernel kn_kernel_baseline, kn_kernel_avx2, kn_kernel_avx512;

const struct kn_kernel *kn_kernel_for(const knight_context *context);

/* Sweeps every row, in bands that the context may share among threads. */
void kn_sweep_sheet(kn_sweep *sweep, const struct kn_pass *pass, const knight_context *context);

/* The largest of some values that are not negative. */
double kn_peak(const double *values, size_t count);

/* Divides by the power of two, which it returns, that brings the largest value to about 2^peak.
 * What is then below 2^floor becomes 0. If all are 0, any power will do, and it is a low one. */
int kn_rescale(double *values, size_t count, int peak, int floor);

#endif
