/* What the solvers need to know of a board's blocked squares, beyond the public functions. */
#ifndef SOLVER_BLOCKED_H
#define SOLVER_BLOCKED_H

#include "solver/window.h"

/* The same board with nothing blocked. It needs no clearing. */
knight_board kn_board_without_blocked(const knight_board *board);

/* Visits the blocked squares of a window in reading order. Start it as {board, window}. */
struct kn_blocked_scan {
    const knight_board *board;
    struct kn_window window;
    size_t next; /* the index in the board's bitmap or list at which to go on */
};

/* Gives the next blocked square, or false if there are no more. */
bool kn_blocked_next(struct kn_blocked_scan *scan, knight_square *square);

/* Whether no square of the window is blocked. */
bool kn_window_is_unblocked(const knight_board *board, struct kn_window window);

#endif
