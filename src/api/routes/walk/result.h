/* What /walk has found, for its writers to print. */
#ifndef API_ROUTES_WALK_RESULT_H
#define API_ROUTES_WALK_RESULT_H

#include "knight/walk.h"

struct walk_result {
    const knight_board *board;
    knight_arrival arrival;
    bool has_probability;
    double probability;
    double *distribution; /* null, or a number for each square, which is NaN where it is blocked */
    knight_area memory;   /* holds the distribution */
};

#endif
