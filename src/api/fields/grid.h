/* A matrix of move numbers, as the solver takes it. */
#ifndef API_FIELDS_GRID_H
#define API_FIELDS_GRID_H

#include "api/fields/field_set.h"
#include "knight/tour.h"

struct grid {
    int64_t rows, columns;
    int32_t *cells; /* null if no grid was given */
};

extern const struct field_type FIELD_GRID; /* struct grid */

/* A number too large for a cell is held at the largest, which is out of range on any board. */
static inline int32_t grid_cell(int64_t number)
{
    return (int32_t)(number > INT32_MAX ? INT32_MAX : number < -INT32_MAX ? -INT32_MAX : number);
}

/* Refuses a matrix, sent or asked for in `field`, that has too many squares. */
bool grid_check_size(struct call *call, const char *field, int64_t rows, int64_t columns);

#endif
