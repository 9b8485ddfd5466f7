/* The chance that a piece which moves at random stays on the board. */
#ifndef KNIGHT_PROBABILITY_H
#define KNIGHT_PROBABILITY_H

#include "knight/board.h"

#define KNIGHT_MAX_MOVES INT64_C(1000000000000)

typedef struct knight_chance {
    double probability; /* 0 where it underflows */
    double log10;       /* survives underflow; minus infinity only for a true zero */
} knight_chance;

knight_cost knight_probability_cost(const knight_board *board, knight_square from, int64_t moves);

/* The chance that a knight's `moves` uniformly random moves from `from` all land on open squares.
 * O(squares * moves) time, O(squares) memory. */
knight_status knight_probability(knight_chance *out, const knight_board *board, knight_square from,
                                 int64_t moves, const knight_context *context);

#endif
