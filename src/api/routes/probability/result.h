/* What /probability has found, for its writers to print. */
#ifndef API_ROUTES_PROBABILITY_RESULT_H
#define API_ROUTES_PROBABILITY_RESULT_H

#include "knight/probability.h"

struct probability_result {
    const knight_board *board;
    knight_square from;
    int64_t moves;
    knight_chance chance;

    /* The parts that "include" asks for. The others are null. */
    knight_fraction exact;
    double *curve;                   /* moves + 1 numbers */
    double *by_start, *distribution; /* one for each square; NaN where it is blocked */
    double *expected_moves;          /* one number */

    bool shows_logarithms; /* scale=log10: a picture prints logarithms */

    knight_area memory; /* holds the numbers */
};

#endif
