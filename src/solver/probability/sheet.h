/* A sheet lays a window of the board out in memory for the vector kernels: one double a square.
 *
 * Where nothing in the window is blocked and the values are as symmetric as the window, only a
 * quarter of a rectangle is kept, or an eighth of a square (the quarter's lower triangle). Rows
 * past the fold are aliases of their mirror images, and each row ends in a few ghost cells that
 * are copied from theirs. Zeros between the rows stand for the squares off the board. */
#ifndef SOLVER_PROBABILITY_SHEET_H
#define SOLVER_PROBABILITY_SHEET_H

#include "solver/base.h"

enum { KN_BLOCK = 8 }; /* cells in a block, the unit of every kernel: one cache line */

static inline size_t kn_whole_blocks(size_t cells)
{
    return (cells + KN_BLOCK - 1) / KN_BLOCK * KN_BLOCK;
}

enum kn_fold { KN_FOLD_NONE, KN_FOLD_QUARTER, KN_FOLD_EIGHTH };

struct kn_sheet_row {
    size_t start, length; /* in cells; the start is a whole number of blocks */
};

struct kn_ghost {
    uint32_t cell, source;
};

struct kn_sheet {
    const knight_board *board;
    struct kn_window window;
    enum kn_fold fold;
    bool transposed;         /* so that rows run along the window's longer side */
    int64_t height, width;   /* of the window, after transposing */
    size_t row_count, cells; /* the rows that are kept; the doubles in a vector */

    struct kn_sheet_row *rows; /* indexed from -b to row_count + b - 1 */
    uint8_t *live;             /* a byte a block, a bit a cell: the squares that hold values */
    struct kn_ghost *ghosts;
    size_t ghost_count;
    const struct kn_kernel *kernel;
};

/* The shape alone, which is enough for an estimate. */
struct kn_sheet kn_sheet_plan(const knight_board *board, struct kn_window window, bool symmetric);

/* The work of one step, and the bytes of one vector. */
knight_cost kn_sheet_step_cost(const struct kn_sheet *sheet);

knight_cost kn_sheet_build_cost(const struct kn_sheet *sheet);

/* Whether it is a knight on an empty window 3 or more wide. That is one component, but for the
 * middle of 3x3, whose value is 0 after one step. */
static inline bool kn_sheet_is_whole(const struct kn_sheet *sheet)
{
    return sheet->fold != KN_FOLD_NONE && knight_board_has_knight(sheet->board) &&
           sheet->height >= 3;
}

/* Lays a planned sheet out. With `start`, only the squares that it can reach are live: a stronger
 * component elsewhere on the board would drown its values. */
knight_status kn_sheet_build(struct kn_sheet *sheet, const knight_square *start, knight_area *area);

/* The cell that holds the value of a square of the window. */
size_t kn_sheet_cell(const struct kn_sheet *sheet, knight_square square);

/* A new vector with `value` on every live square; null if there is no memory. */
double *kn_sheet_vector(const struct kn_sheet *sheet, double value, knight_area *area);

void kn_sheet_fill_ghosts(const struct kn_sheet *sheet, double *values);

/* From a row's sum and its last term, the sum over all the squares that the row stands for. */
double kn_sheet_unfold_sum(const struct kn_sheet *sheet, size_t row, double sum, double last);

static inline bool kn_sheet_is_live(const struct kn_sheet *sheet, size_t cell)
{
    return (sheet->live[cell / KN_BLOCK] >> (cell % KN_BLOCK)) & 1;
}

#endif
