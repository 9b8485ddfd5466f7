/* The knight's tours of empty rectangles, constructed in linear time. */
#ifndef SOLVER_TOUR_RECTANGLE_H
#define SOLVER_TOUR_RECTANGLE_H

#include "solver/tour/search.h"

/* Fills the cells as knight_tour_build() does, and all of `out` but `closed`. */
knight_status kn_tour_rectangle(knight_tour *out, int32_t *cells, const knight_board *board,
                                knight_square start, bool closed, const knight_context *context);

#endif
