/* The symmetries of a board and its piece. Squares that are images of each other have the same
 * moves, so a method can keep one value for them all. */
#ifndef SOLVER_SYMMETRY_H
#define SOLVER_SYMMETRY_H

#include "solver/window.h"

/* A "turn" is one of the eight ways to put a rectangle down again. It has any of these steps, which
 * are taken in this order. */
enum { KN_FLIP_ROWS = 1, KN_FLIP_COLUMNS = 2, KN_TRANSPOSE = 4, KN_TURNS = 8 };

/* Where a square goes if its window is turned, and put down with its top left on `corner`. */
static inline knight_square kn_turn_square(knight_square square, unsigned turn,
                                           struct kn_window window, knight_square corner)
{
    knight_square place = kn_offset(window.corner, square);
    if (turn & KN_FLIP_ROWS)
        place.row = window.rows - 1 - place.row;
    if (turn & KN_FLIP_COLUMNS)
        place.column = window.columns - 1 - place.column;
    return knight_square_add(corner, turn & KN_TRANSPOSE ? kn_transposed(place) : place);
}

/* What a symmetry must keep: the piece, a window with its blocked squares, and perhaps a square. */
struct kn_figure {
    const knight_board *board;
    struct kn_window window;
    const knight_square *marked; /* or null */
};

/* Whether the turn makes one figure into the other. They must be on boards that differ at most in
 * the direction of their leaps. It says no where there are too many blocked squares to compare
 * quickly, which only loses a shortcut. */
bool kn_turn_matches(struct kn_figure from, struct kn_figure to, unsigned turn);

enum { KN_MAX_FOLDS = 3, KN_MAX_IMAGES = 1 << KN_MAX_FOLDS };

/* A window that is folded like a sheet of paper. Each fold is a turn that undoes itself, and halves
 * the squares. Start one with no folds as {window}. */
struct kn_folded_window {
    struct kn_window window;
    int fold_count;
    unsigned folds[KN_MAX_FOLDS];
};

/* Folds the figure's window as often as it allows. */
struct kn_folded_window kn_fold_window(struct kn_figure figure);

/* The one square that stands for all the images of a square: the leftmost, and then the highest. */
static inline knight_square kn_fold_square(const struct kn_folded_window *folded,
                                           knight_square square)
{
    for (int i = 0; i < folded->fold_count; i++) {
        knight_square image =
            kn_turn_square(square, folded->folds[i], folded->window, folded->window.corner);
        if (image.column < square.column ||
            (image.column == square.column && image.row < square.row))
            square = image;
    }
    return square;
}

/* No fewer than the squares that kn_fold_square() can give. */
double kn_folded_area(const struct kn_folded_window *folded);

/* Lists the different images of a square, itself included, and returns their number. */
size_t kn_list_images(knight_square out[KN_MAX_IMAGES], const struct kn_folded_window *folded,
                      knight_square square);

#endif
