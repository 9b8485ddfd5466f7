/* The block of equal rows that was found in the text, and how it is trimmed down to the tour. */
#ifndef NOTATION_PASTED_TABLE_H
#define NOTATION_PASTED_TABLE_H

#include "notation/pasted/reader.h"

struct table {
    int32_t *cells; /* the top left one */
    size_t rows, columns, stride;
    size_t first_line, last_line;
};

/* Whether cells count up or down by one, from or to 0 or 1, as labels do. Returns how many do, or
 * 0. Empty cells at either end are corners, and are passed over. */
size_t count_of_labels(const int32_t *cells, size_t count, size_t stride);

/* Drops labels on any side, and columns of dashes that only separate the others. */
bool table_trim(struct table *table, struct reader *reader);

/* Sets whether the table holds each number from 0, or from 1, once. False if it could not. */
bool table_is_numbered(bool *numbered, struct table table, struct reader *reader);

/* Refuses a table that is not numbered, but would be without one of its sides, or is two tours. */
bool table_check_extent(struct table table, size_t gap_line, struct reader *reader);

#endif
