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

/* A tour, finished or not, in which a checker has found no bad move. */
struct kn_legal_tour {
    const knight_board *board;
    knight_square first, last;
    const int32_t *cells; /* each square's number; read only if the tour covers the whole board */
    kn_visit_test *is_visited;
    const void *visits;
};

/* Completes a verdict that has its counts. A tour that stops early is told where it could go on.
 * A finished one gets `closed` and `magic`, and is held to the rules about its two ends. */
void kn_verdict_conclude(knight_verdict *verdict, const struct kn_legal_tour *tour,
                         knight_tour_rules rules);

#endif
