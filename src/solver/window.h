/* Rectangles of squares. A search or a walk on a large board works in one. */
#ifndef SOLVER_WINDOW_H
#define SOLVER_WINDOW_H

#include "solver/base.h"

/* A rectangle of squares. `corner` is its top left square, in the board's coordinates. */
struct kn_window {
    knight_square corner;
    int64_t rows, columns;
};

static inline struct kn_window kn_window_of_board(const knight_board *board)
{
    return (struct kn_window){{0, 0}, board->rows, board->columns};
}

static inline bool kn_window_contains(struct kn_window window, knight_square square)
{
    return square.row >= window.corner.row && square.row < window.corner.row + window.rows &&
           square.column >= window.corner.column &&
           square.column < window.corner.column + window.columns;
}

static inline bool kn_window_covers(struct kn_window window, struct kn_window part)
{
    knight_square last =
        knight_square_add(part.corner, (knight_square){part.rows - 1, part.columns - 1});
    return kn_window_contains(window, part.corner) && kn_window_contains(window, last);
}

/* The index of a square of the window, in reading order. kn_window_square() is the inverse. */
static inline size_t kn_window_index(struct kn_window window, knight_square square)
{
    return (size_t)((square.row - window.corner.row) * window.columns + square.column -
                    window.corner.column);
}

static inline knight_square kn_window_square(struct kn_window window, size_t index)
{
    return (knight_square){window.corner.row + (int64_t)index / window.columns,
                           window.corner.column + (int64_t)index % window.columns};
}

/* The corners of the smallest rectangle that holds some squares. Start it as {square, square}. */
struct kn_box {
    knight_square first, last;
};

void kn_box_add(struct kn_box *box, knight_square square);

/* A double, because a window on the plane can hold more squares than 64 bits count. */
static inline double kn_window_area(struct kn_window window)
{
    return (double)window.rows * (double)window.columns;
}

/* The smallest window that holds both squares and `margin` more on each side, cut to the board. */
struct kn_window kn_window_around(const knight_board *board, knight_square a, knight_square b,
                                  int64_t margin);

/* The squares that both hold, of which there must be some. */
struct kn_window kn_window_overlap(struct kn_window a, struct kn_window b);

/* Whether the window touches no edge of the board, which must be bounded. */
bool kn_window_is_inside(const knight_board *board, struct kn_window window);

/* An empty board of the window's size, with the piece of another. Its square [0, 0] stands for the
 * window's corner. It needs no clearing. */
knight_board kn_window_as_board(struct kn_window window, const knight_board *model);

#endif
