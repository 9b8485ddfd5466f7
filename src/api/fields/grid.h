/* The field that holds a matrix of move numbers. */
#ifndef API_FIELDS_GRID_H
#define API_FIELDS_GRID_H

#include "api/fields/field.h"
#include "notation/grid.h"

extern const struct field_type FIELD_GRID; /* struct grid, with its cells in the call's pool */

/* Refuses a matrix, sent or asked for in `field`, that has too many squares. */
bool check_matrix_size(struct call *call, const char *field, int64_t rows, int64_t columns);

#endif
