/* The one way for a general search to list a square's moves. Only the tuned knight kernels, which
 * work on many squares at once, have ways of their own. */
#ifndef SOLVER_MOVES_H
#define SOLVER_MOVES_H

#include "solver/base.h"

enum { KN_MAX_MOVES_FROM_SQUARE = 8 };

struct kn_moves {
    int count;
    knight_square to[KN_MAX_MOVES_FROM_SQUARE];
};

/* The open squares one move from `from`, in the order of the board's leaps. Answers depend on that
 * order, since a search takes the first move that serves. O(1), or O(log blocked squares) where
 * they are kept as a list. */
static inline struct kn_moves kn_moves_from(const knight_board *board, knight_square from)
{
    struct kn_moves moves;
    moves.count = 0;
    for (int i = 0; i < board->leap_count; i++) {
        knight_square to = knight_square_add(from, board->leaps[i]);
        if (kn_board_admits(board, to))
            moves.to[moves.count++] = to;
    }
    return moves;
}

#endif
