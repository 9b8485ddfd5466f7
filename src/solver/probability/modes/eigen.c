/* This is the QR algorithm with Wilkinson's shift (Golub and Van Loan, "Matrix Computations",
 * section 8.3). A sweep of rotations keeps the eigenvalues and shrinks the last off-diagonal entry.
 * Once that is negligible the last row holds an eigenvalue, and is left out of later sweeps. */
#include "solver/probability/modes/eigen.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>

/* An eigenvalue takes two or three sweeps. The limit only makes sure that the loop ends. */
enum { MAX_SWEEPS_PER_EIGENVALUE = 60 };

static bool is_joined_to_next(const struct kn_eigen_row *row)
{
    return fabs(row->off_diagonal) > DBL_EPSILON * (fabs(row[0].diagonal) + fabs(row[1].diagonal));
}

/* Of the two eigenvalues of the last two rows, the one nearer to the last diagonal entry. */
static double wilkinson_shift(const struct kn_eigen_row *last)
{
    double half_gap = (last[-1].diagonal - last->diagonal) / 2;
    double off_squared = last[-1].off_diagonal * last[-1].off_diagonal;
    double root = copysign(sqrt(half_gap * half_gap + off_squared), half_gap);
    return last->diagonal - off_squared / (half_gap + root);
}

/* Rotates a row and the next, and their two columns. */
static void rotate(struct kn_eigen_row *row, double cosine, double sine)
{
    const struct kn_eigen_row upper = row[0], lower = row[1];
    double gap = lower.diagonal - upper.diagonal;
    double moved = sine * (sine * gap + 2 * cosine * upper.off_diagonal);
    row[0].diagonal = upper.diagonal + moved;
    row[1].diagonal = lower.diagonal - moved;
    row[0].off_diagonal =
        cosine * sine * gap + (cosine * cosine - sine * sine) * upper.off_diagonal;
    row[0].left = cosine * upper.left + sine * lower.left;
    row[1].left = cosine * lower.left - sine * upper.left;
    row[0].right = cosine * upper.right + sine * lower.right;
    row[1].right = cosine * lower.right - sine * upper.right;
}

/* The shift chooses the first rotation. Each rotation leaves a stray entry just outside the three
 * diagonals, and the next is chosen to remove it, until it drops off the end. */
static void sweep(struct kn_eigen_row *first, struct kn_eigen_row *last)
{
    double kept = first->diagonal - wilkinson_shift(last), stray = first->off_diagonal;
    for (struct kn_eigen_row *row = first; row < last; row++) {
        double length = sqrt(kept * kept + stray * stray);
        double cosine = kept / length, sine = stray / length;
        if (row > first)
            row[-1].off_diagonal = length;
        rotate(row, cosine, sine);
        kept = row[0].off_diagonal;
        stray = sine * row[1].off_diagonal;
        row[1].off_diagonal *= cosine;
    }
}

void kn_diagonalize(struct kn_eigen_row *rows, size_t size)
{
    for (; size > 1; size--) {
        struct kn_eigen_row *last = &rows[size - 1];
        for (int i = 0; i < MAX_SWEEPS_PER_EIGENVALUE && is_joined_to_next(last - 1); i++) {
            struct kn_eigen_row *first = last - 1;
            while (first > rows && is_joined_to_next(first - 1))
                first--;
            sweep(first, last);
        }
    }
}
