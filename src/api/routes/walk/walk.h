/* What the files of /walk share. route.c answers the question, and picture.c draws the answer. */
#ifndef API_ROUTES_WALK_WALK_H
#define API_ROUTES_WALK_WALK_H

#include "api/routes/routes.h"
#include "knight/walk.h"

struct walk_question {
    struct square_slot from, to;
    struct integer_slot k;
    unsigned include;

    bool skips_mean, skips_share; /* with `k`: the server has too little memory for it */
};

struct walk_result {
    const knight_board *board;
    knight_arrival arrival; /* a member is NaN if it was too large, and is omitted */
    bool has_probability;
    double probability;
    double *distribution; /* null, or a number for each square, which is NaN where it is blocked */
    knight_area memory;   /* holds the distribution */
};

scene_builder walk_draw;

#endif
