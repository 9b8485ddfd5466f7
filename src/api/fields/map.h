/* A board drawn as rows of . (open) and # (blocked). */
#ifndef API_FIELDS_MAP_H
#define API_FIELDS_MAP_H

#include "api/fields/field.h"

struct map {
    int64_t rows, columns;
    uint64_t *bits; /* as knight_board_block_bits() takes them; null if no map was given */
};

extern const struct field_type FIELD_MAP; /* struct map */

#endif
