/* Breadth-first search for the knight alone, 64 squares at a time. */
#ifndef SOLVER_PATH_TILES_H
#define SOLVER_PATH_TILES_H

#include "solver/path/query.h"
#include "solver/window.h"

/* For each square of the window. The work is a tuned estimate. A tile and its places in the two
 * lists take 40 bytes for 64 squares, which is rounded up for the border of tiles. */
#define KN_TILES_COST_PER_SQUARE ((knight_cost){.work = 3, .bytes = 0.7})

/* Finds a shortest path among those that stay in the window, which must hold both ends. */
knight_status kn_tiles_find_path(knight_path *out, struct kn_path_query query,
                                 struct kn_window window);

#endif
