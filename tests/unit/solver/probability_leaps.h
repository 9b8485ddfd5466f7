/* A piece's leaps, worked out from its a and b, so that an oracle does not trust the library's. */
#ifndef TESTS_UNIT_SOLVER_PROBABILITY_LEAPS_H
#define TESTS_UNIT_SOLVER_PROBABILITY_LEAPS_H

#include <stdlib.h>

#include "knight/board.h"

struct piece_leaps {
    int count;
    knight_square offsets[8];
};

static inline struct piece_leaps leaps_of_piece(knight_piece piece)
{
    struct piece_leaps leaps = {0};
    int reach = piece.a + piece.b;
    for (int down = -reach; down <= reach; down++)
        for (int across = -reach; across <= reach; across++)
            if ((abs(down) == piece.a && abs(across) == piece.b) ||
                (abs(down) == piece.b && abs(across) == piece.a))
                leaps.offsets[leaps.count++] = (knight_square){down, across};
    return leaps;
}

#endif
