/* What the judges of grids and of lists have in common. */
#ifndef SOLVER_TOUR_VERDICT_H
#define SOLVER_TOUR_VERDICT_H

#include "knight/tour.h"
#include "solver/base.h"

/* Records a fault. Members that only some faults use start as -1. */
void kn_verdict_fail(knight_verdict *verdict, knight_fault fault, int64_t move,
                     knight_square square, knight_square other);

/* Applies the rules that remain once a legal tour has visited every square. */
void kn_verdict_finish(knight_verdict *verdict, const knight_board *board, knight_tour_rules rules,
                       knight_square first, knight_square last);

/* How magic a grid without holes is. */
knight_magic kn_magic_of(const knight_board *board, const int32_t *cells);

#endif
