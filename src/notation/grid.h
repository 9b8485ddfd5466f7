/* A tour written as a matrix of move numbers, laid out as the library takes it. */
#ifndef NOTATION_GRID_H
#define NOTATION_GRID_H

#include "knight/tour.h"
#include "notation/error.h"

struct grid {
    int64_t rows, columns;
    int32_t *cells; /* in reading order; null if there is no grid */
};

/* Stands, with its sign, for any number too large for a cell. It is out of range on every board. */
enum { GRID_HUGE_CELL = INT32_MAX };

static inline int32_t grid_cell(int64_t number)
{
    if (number > GRID_HUGE_CELL)
        return GRID_HUGE_CELL;
    return number < -GRID_HUGE_CELL ? -GRID_HUGE_CELL : (int32_t)number;
}

/* Fails with TOO_LARGE if a matrix of this size has too many squares. */
bool grid_check_size(int64_t rows, int64_t columns, struct notation_error *error);

#endif
