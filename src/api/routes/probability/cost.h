/* What a question to /probability will cost. */
#ifndef API_ROUTES_PROBABILITY_COST_H
#define API_ROUTES_PROBABILITY_COST_H

#include "knight/probability.h"

/* What "include" can add. A set of them has bit 1 << part for each. */
enum probability_part {
    PART_EXACT,
    PART_CURVE,
    PART_BY_START,
    PART_DISTRIBUTION,
    PART_EXPECTED_MOVES,
    NUMBER_OF_PARTS
};

/* How the curve and the matrices give their chances. A field's choices count from 1. */
enum probability_scale { SCALE_LINEAR = 1, SCALE_LOG10 };

/* All that the cost depends on. */
struct probability_query {
    const knight_board *board;
    knight_square from;
    int64_t moves;
    unsigned parts;
    enum probability_scale scale;
};

static inline bool probability_includes(unsigned parts, enum probability_part part)
{
    return (parts & 1U << part) != 0;
}

/* How many numbers a part holds. */
size_t probability_part_length(const struct probability_query *query, enum probability_part part);

/* The cost of the whole answer, given that of the plain probability. */
knight_cost probability_total_cost(const struct probability_query *query, knight_cost plain_cost);

#endif
