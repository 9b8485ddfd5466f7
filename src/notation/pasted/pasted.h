/* Reads a tour as people print it: split the text into tokens, drop decoration, recognise the
 * shape. Where two readings are possible, it refuses and names the line, rather than guess.
 *
 * Linear in time, and 4 to 6 bytes a cell in memory. */
#ifndef NOTATION_PASTED_PASTED_H
#define NOTATION_PASTED_PASTED_H

#include "api/fields/grid.h"
#include "api/fields/squares.h"

enum { MOST_SKIPPED_LINES = 100 };

/* Each square is kept as the step to it, which is small and can be walked from either end. */
struct pasted_list {
    size_t count;
    struct step {
        int16_t rows, columns;
    } * steps;
    knight_square first, last; /* as written: an algebraic square has its rank for a row */
    knight_square least, most;
    bool algebraic, backwards;
    int first_move; /* what the sender calls the start, 0 or 1 */
};

struct pasted {
    struct grid grid; /* has no cells if the tour is a list */
    struct pasted_list list;
    size_t skipped_count; /* of lines with words or labels; only the first ones are listed */
    size_t skipped_lines[MOST_SKIPPED_LINES];
};

/* What it reads lives in `storage`. The piece helps to tell a title's square from a move. */
bool pasted_read(struct pasted *out, const char *text, knight_piece piece, struct buffer *storage,
                 struct call *call);

/* Where a list lies on the board. */
struct placing {
    int64_t rows, columns;
    enum notation notation;
};

/* With `rows` 0, the board is the rectangle that the list fills, or else 8x8. */
bool pasted_list_place(struct placing *placing, const struct pasted_list *list, struct call *call);

struct pasted_cursor {
    const struct pasted_list *list;
    struct placing placing;
    size_t done;
    knight_square at;
};

/* The squares in the order of the tour. It takes a cursor, which starts as {list, placing}. */
knight_square pasted_list_next(void *untyped);

#endif
