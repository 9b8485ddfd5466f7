/* The inner loops, compiled once for each vector instruction set and picked at run time. */
#ifndef SOLVER_PROBABILITY_KERNEL_H
#define SOLVER_PROBABILITY_KERNEL_H

#include "solver/probability/sheet.h"

/* One sweep over a sheet. Below, A is the operator that sums a square's neighbours. */
struct kn_pass {
    const struct kn_sheet *sheet;
    const double *in;
    double *out;
};

/* Does the rows from `first` up to `end`. Cells that are not live become 0, ghosts among them. */
typedef void kn_sweep(const struct kn_pass *pass, size_t first, size_t end);

struct kn_kernel {
    kn_sweep *step; /* out = A in */
};

extern const struct kn_kernel kn_kernel_baseline, kn_kernel_avx2, kn_kernel_avx512;

const struct kn_kernel *kn_kernel_for(const knight_context *context);

#endif
