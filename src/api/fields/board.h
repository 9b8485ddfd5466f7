/* The fields that describe the board, which are the same on every route. */
#ifndef API_FIELDS_BOARD_H
#define API_FIELDS_BOARD_H

#include "api/fields/map.h"
#include "api/fields/squares.h"

struct board_spec {
    struct integer_slot n, rows, columns;
    struct map map;
    struct squares_slot blocked;
    knight_piece piece; /* (0, 0) until it is given */

    bool unbounded; /* set by a route that allows it */

    /* The size, once a field has settled it. */
    const char *sized_by;
    int64_t size_rows, size_columns;
};

extern const struct field board_fields[];

/* Says that `field` implies a size, and refuses if another field has given a different one. */
bool board_imply_size(struct call *call, struct board_spec *spec, const char *field, int64_t rows,
                      int64_t columns);

bool board_has_size(const struct board_spec *spec);

/* Fills in the size from the fields, or with the default. It may be called more than once. */
bool board_settle_size(struct call *call, struct board_spec *spec);

knight_piece board_piece(const struct board_spec *spec);

/* Makes the call's board, with nothing blocked yet. */
bool board_make(struct call *call, struct board_spec *spec);

/* Blocks what the fields say, once they have all been read. */
bool board_block(struct call *call, const struct board_spec *spec);

/* Appends the board to a cache key. */
void board_describe(const knight_board *board, struct buffer *key);

#endif
