/* Puts a pasted list on a board: finds its size, and whether pairs count from 0 or from 1. */
#ifndef NOTATION_PASTED_PLACING_H
#define NOTATION_PASTED_PLACING_H

#include "notation/pasted/tour.h"
#include "notation/square.h"

struct placing {
    int64_t rows, columns;
    enum notation notation;
};

/* Start `placing` with the size of the board, or with 0 rows if none was given. The board is then
 * the rectangle that the list fills, or else 8x8. Fails only with NO_MEMORY or STOPPED. */
knight_status pasted_list_place(struct placing *placing, const struct pasted_list *list,
                                const knight_context *context);

/* Start it as {.list = list, .placing = placing}. */
struct pasted_cursor {
    const struct pasted_list *list;
    struct placing placing;
    size_t done;
    knight_square at;
};

/* The squares in the order of the tour. The cursor must outlive the stream. */
knight_square_stream pasted_list_stream(struct pasted_cursor *cursor);

#endif
