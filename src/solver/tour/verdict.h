/* The parts of a verdict that the checkers of grids, lists and paths share. */
#ifndef SOLVER_TOUR_VERDICT_H
#define SOLVER_TOUR_VERDICT_H

#include "knight/tour.h"
#include "solver/moves.h"

/* Stands in a violation where there is no square to name, such as before the first move. */
#define KN_NO_SQUARE ((knight_square){-1, -1})

/* A violation with `earlier_move` and `missing` at -1, and no next squares. */
knight_violation kn_violation(knight_fault fault, int64_t move, knight_square square,
                              knight_square other);

/* OFF_BOARD, BLOCKED_SQUARE, or NONE if the piece may stand there. */
static inline knight_fault kn_fault_of_square(const knight_board *board, knight_square square)
{
    if (kn_board_can_land_on(board, square))
        return KNIGHT_FAULT_NONE;
    return knight_board_contains(board, square) ? KNIGHT_FAULT_BLOCKED_SQUARE
                                                : KNIGHT_FAULT_OFF_BOARD;
}

/* Whether a tour has visited an open square. `visits` is the checker's own record of that. */
typedef bool kn_visit_test(const void *visits, const knight_board *board, knight_square square);

/* Reports a legal tour that stops early, on `last`, and lists where it could go on. */
void kn_verdict_incomplete(knight_verdict *verdict, const knight_board *board, knight_square last,
                           kn_visit_test *is_visited, const void *visits);

/* For a legal tour of every square: sets `closed`, and applies the rules about its two ends. */
void kn_verdict_finish(knight_verdict *verdict, const knight_board *board, knight_tour_rules rules,
                       knight_square first, knight_square last);

/* How magic a grid is that has a number in every cell. The first number makes no difference. */
knight_magic kn_magic_of(const knight_board *board, const int32_t *cells);

#endif
