/* The eigenvalues of a small symmetric tridiagonal matrix: one that is 0 but for its diagonal and
 * the entries next to that. The eigenvectors are not kept, only their dot products with two
 * vectors, which is all that a Gauss rule or Lanczos's method needs of them. */
#ifndef SOLVER_PROBABILITY_MODES_EIGEN_H
#define SOLVER_PROBABILITY_MODES_EIGEN_H

#include <stddef.h>

struct kn_eigen_row {
    double diagonal;
    double off_diagonal; /* the entry that joins this row to the next; ignored in the last row */
    double left, right;  /* this row's entries of the two vectors */
};

/* Afterwards each row stands for one eigenvector, in no order: `diagonal` is its eigenvalue, and
 * `left` and `right` are its dot products with the two vectors. O(size^2). */
void kn_diagonalize(struct kn_eigen_row *rows, size_t size);

#endif
