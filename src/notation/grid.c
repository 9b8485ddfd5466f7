#include "notation/grid.h"

#include <assert.h>
#include <inttypes.h>

bool grid_check_size(int64_t rows, int64_t columns, struct notation_error *error)
{
    assert(columns > 0);
    if (rows > KNIGHT_MAX_MATRIX_SQUARES / columns)
        return notation_fail(error, KNIGHT_TOO_LARGE,
                             "A matrix of %" PRId64 "x%" PRId64 " is past the limit of %" PRId64
                             " squares; 2000x2000 would fit.",
                             rows, columns, KNIGHT_MAX_MATRIX_SQUARES);
    return true;
}
