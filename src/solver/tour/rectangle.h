/* The knight's tours of empty rectangles, constructed in linear time. */
#ifndef SOLVER_TOUR_RECTANGLE_H
#define SOLVER_TOUR_RECTANGLE_H

#include "knight/tour.h"

/* For a knight on an empty board of at most KNIGHT_MAX_MATRIX_SQUARES. Fills the cells as
 * knight_tour_build() does, and all of `out` but `closed`. The tour is closed wherever the board
 * has a closed one, even if that was not asked for. Can return NO_MEMORY or STOPPED. O(squares). */
knight_status kn_tour_rectangle(knight_tour *out, int32_t *cells, const knight_board *board,
                                knight_square start, bool closed, const knight_context *context);

/* What that costs on a board of so many squares. */
knight_cost kn_tour_rectangle_cost(double squares);

#endif
