/* What a pasted text held: a grid, or a list of squares. */
#ifndef NOTATION_PASTED_TOUR_H
#define NOTATION_PASTED_TOUR_H

#include "notation/grid.h"

/* An answer lists no more skipped lines than this. */
enum { MAX_SKIPPED_LINES = 100 };

/* Each square is kept as the step to it, which is small and can be walked from either end. */
struct pasted_list {
    size_t count;
    struct step {
        int16_t rows, columns;
    } * steps;
    knight_square first, last; /* as written: an algebraic square has its rank for a row */
    knight_square min, max;    /* the corners of the rectangle around the squares, as written */
    bool algebraic, backwards;
    int first_move; /* what the sender calls the start, 0 or 1 */
};

struct pasted_tour {
    struct grid grid; /* has no cells if the tour is a list */
    struct pasted_list list;
    size_t skipped_count; /* of lines with words or labels */
    size_t skipped_lines[MAX_SKIPPED_LINES];
};

#endif
