/* Finds a tour of any board by search, or proves that there is none. */
#ifndef SOLVER_TOUR_SEARCH_H
#define SOLVER_TOUR_SEARCH_H

#include "knight/tour.h"
#include "solver/base.h"

struct kn_tour_task {
    const knight_board *board;
    knight_tour_wish wish;    /* legal; with no beginning, the tour is open and starts anywhere */
    const knight_square *end; /* if it must end on one square */
    size_t move_count;        /* of moves that it must make, either way round */
    knight_square moves[4][2];
};

/* Fills the cells as knight_tour_build() does, and all of `out` but `closed`. */
knight_status kn_tour_search(knight_tour *out, int32_t *cells, const struct kn_tour_task *task,
                             const knight_context *context);

#endif
