/* Lanczos's method on the step matrix P, which is symmetric, from the vector of ones.
 *
 * After m steps, f(P) 1 is nearly Q f(T) e1 for a tridiagonal T of size m. Only the start's entry
 * of that is wanted, so Q is never kept: two vectors and one number a step are enough. */
#ifndef SOLVER_PROBABILITY_LANCZOS_H
#define SOLVER_PROBABILITY_LANCZOS_H

#include "solver/probability/tridiagonal.h"
#include "solver/probability/walk.h"

struct kn_lanczos {
    const struct kn_sheet *sheet;
    size_t cell, size, capacity;
    struct kn_tridiagonal_row *rows;
    long double *at_start; /* the start's entry of each column of Q, where the first column is 1 */
    bool exact;            /* Q spans all that the ones can reach, so there are no more steps */
    double squares;        /* how many the sheet stands for */

    /* Columns are kept unnormalised and scaled only by powers of two, so that T holds exactly the
     * coefficients that were applied, and errors in the dot products do not reach its spectrum. */
    double *current, *previous, *row_sums;
    double norm_squared, scale, beside_squared;
    long double length;
    struct kn_pacer *pacer;
};

/* About how many steps it takes for the largest eigenvalue of an empty window to converge. */
double kn_lanczos_settling_steps(const struct kn_sheet *sheet);

knight_cost kn_lanczos_cost(const struct kn_sheet *sheet, double steps);

/* Builds the planned sheet, and makes room for several times the expected steps. */
knight_status kn_lanczos_init(struct kn_lanczos *lanczos, struct kn_sheet *sheet,
                              knight_square from, double expected_steps, knight_area *area,
                              struct kn_pacer *pacer);

/* Makes more steps, unless it is exact. TOO_LARGE once the room or the pacer is exhausted. */
knight_status kn_lanczos_extend(struct kn_lanczos *lanczos, size_t steps);

/* What the rows' `result` says of the start. */
struct kn_lanczos_reading {
    long double value;
    long double magnitude; /* the same sum without its signs, which shows cancellation */
    long double residual;  /* the part of the result that leaks past the last step */
    long double norm;      /* of the result */
};

struct kn_lanczos_reading kn_lanczos_read(const struct kn_lanczos *lanczos);

#endif
