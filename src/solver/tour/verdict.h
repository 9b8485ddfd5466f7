/* What the judges of grids and of lists have in common. */
#ifndef SOLVER_TOUR_VERDICT_H
#define SOLVER_TOUR_VERDICT_H

#include "knight/tour.h"
#include "solver/base.h"

/* Members that only some faults use start as -1. */
knight_violation kn_violation(knight_fault fault, int64_t move, knight_square square,
                              knight_square other);

static inline knight_fault kn_fault_of_square(const knight_board *board, knight_square square)
{
    if (kn_board_admits(board, square))
        return KNIGHT_FAULT_NONE;
    return knight_board_contains(board, square) ? KNIGHT_FAULT_BLOCKED_SQUARE
                                                : KNIGHT_FAULT_OFF_BOARD;
}

/* Applies the rules that remain once a legal tour has visited every square. */
void kn_verdict_finish(knight_verdict *verdict, const knight_board *board, knight_tour_rules rules,
                       knight_square first, knight_square last);

/* How magic a grid without holes is. */
knight_magic kn_magic_of(const knight_board *board, const int32_t *cells);

#endif
