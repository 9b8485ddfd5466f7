/* Chess positions in Forsyth-Edwards Notation, and the squares that they deny a piece. */
#ifndef NOTATION_FEN_H
#define NOTATION_FEN_H

#include "api/problem.h"
#include "knight/board.h"

enum { FEN_SIDE = 8 };

struct position {
    char pieces[FEN_SIDE][FEN_SIDE]; /* by row and column: a FEN letter, or 0 */
    bool black_to_move;
};

/* The placement is enough. Of the other fields, only the side to move is read. */
bool fen_read(struct position *position, const char *text, struct problem *problem);

/* Sets of squares, as bit 8 * row + column. */
struct obstacles {
    uint64_t occupied; /* not `from`, nor `to` if an enemy stands there */
    uint64_t attacked; /* by the other side, once `from` is empty; defended pieces count */
};

/* For a mover that starts on `from`. `to` may be null. */
struct obstacles fen_obstacles(struct position position, knight_square from,
                               const knight_square *to);

static inline uint64_t fen_bit(knight_square square)
{
    return UINT64_C(1) << (square.row * FEN_SIDE + square.column);
}

#endif
