/* Breadth-first search of a window of at most KNIGHT_MAX_SEARCH_SQUARES. */
#ifndef SOLVER_PATH_SEARCH_H
#define SOLVER_PATH_SEARCH_H

#include "knight/path.h"
#include "solver/base.h"

/* What every solver of paths is asked. */
struct kn_trip {
    const knight_board *board;
    knight_square from, to;
    int64_t longest; /* path that is to be listed */
};

/* Sets the distance, and takes room for the squares if they are to be listed. */
knight_status kn_path_prepare(knight_path *out, int64_t distance, int64_t longest);

/* A shortest path among those that stay in the window: for the knight, and for any leaper. */
knight_status kn_search_tiles(knight_path *out, struct kn_trip trip, struct kn_window window);
knight_status kn_search_squares(knight_path *out, struct kn_trip trip, struct kn_window window);

/* The cost of each, for one square of the window. */
#define KN_TILES_COST ((knight_cost){3, 0.7})
#define KN_SQUARES_COST ((knight_cost){20, 8})

/* Fills in the window's distances from `source`, and KNIGHT_UNREACHABLE elsewhere. With a `goal`,
 * it ends once every square nearer than the goal has its distance, and the goal too. */
knight_status kn_flood(int32_t *distances, const knight_board *board, struct kn_window window,
                       knight_square source, const knight_square *goal,
                       const knight_context *context);

/* The window that holds every path of at most `moves` moves. */
struct kn_window kn_window_for_moves(struct kn_trip trip, int64_t moves);

#endif
