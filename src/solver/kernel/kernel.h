/* The inner loops, where nearly all of the time goes. They are written once, in kernel_body.h,
 * compiled for each SIMD instruction set, and picked at run time. */
#ifndef SOLVER_KERNEL_KERNEL_H
#define SOLVER_KERNEL_KERNEL_H

#include "solver/graph/graph.h"
#include "solver/kernel/layout.h"

/* The arguments of one sweep over the vectors of a layout. */
struct kn_pass {
    const struct kn_layout *layout;
    const double *in;
    double *out;
    double in_factor, out_factor;

    /* A sweep that takes a dot product leaves each row's part of it here. The caller adds them in
     * order, so that the total does not depend on which thread did which row. */
    double *row_sums;
};

/* Does the rows from `first` up to but not including `end`. Cells of `out` that are not live become
 * 0, so the caller must fill the ghosts again. */
typedef void kn_sweep(const struct kn_pass *pass, size_t first, size_t end);

/* Rows of whole numbers, `stride` apart, of which the first `width` words are in use. A stride of
 * KN_BLOCK or more is a whole number of blocks. */
struct kn_row_shape {
    size_t stride, width;
};

/* Below, N(in) has on each square the sum of `in` over that square's neighbours. */
struct kn_kernel {
    /* out = N(in) */
    kn_sweep *step;

    /* out = in_factor * N(in) - out_factor * out, and the dot product of the new `out` and `in` */
    kn_sweep *step_and_subtract;

    /* out = out - in_factor * in, and the dot product of the new `out` with itself */
    kn_sweep *subtract;

    /* These take any arrays of `count` doubles, which must be a whole number of blocks. */
    double (*dot)(const double *a, const double *b, size_t count);
    void (*add_scaled)(double *sum, double factor, const double *values, size_t count);
    void (*multiply)(double *out, const double *a, const double *b, size_t count); /* by entry */

    /* Fills a row of `out` for each node with the sum, word by word, of its neighbours' rows. */
    void (*add_rows)(uint64_t *out, const uint64_t *in, struct kn_row_shape shape,
                     const struct kn_node *nodes, size_t count);
};

extern const struct kn_kernel kn_kernel_baseline, kn_kernel_avx2, kn_kernel_avx512;

/* The kernel that the context asks for, or the baseline if the CPU lacks it. */
const struct kn_kernel *kn_kernel_for(const knight_context *context);

/* Sweeps every row. A large layout goes in bands of rows, which the context may share out among
 * threads. */
void kn_sweep_all_rows(kn_sweep *sweep, const struct kn_pass *pass, const knight_context *context);

#endif
