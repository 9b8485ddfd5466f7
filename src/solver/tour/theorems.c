#include "solver/tour/theorems.h"

/* Schwenk, "Which rectangular chessboards have a knight's tour?", 1991. */
bool kn_has_closed_tour(int64_t narrow, int64_t wide)
{
    return narrow * wide % 2 == 0 && (narrow >= 5 || (narrow == 3 && wide >= 10));
}

knight_tour kn_apply_theorems(const knight_board *board, knight_square start, bool closed)
{
    int64_t narrow = kn_min(board->rows, board->columns),
            wide = kn_max(board->rows, board->columns);
    int64_t area = narrow * wide, across = board->rows <= board->columns ? start.row : start.column;
    bool on_rarer_colour = area % 2 == 1 && (start.row + start.column) % 2 == 1;
    knight_tour tour = {.square = start};
    if (area > 1 &&
        (narrow < 3 || (narrow == 3 && wide != 4 && wide < 7) || (narrow == 4 && wide == 4)))
        tour.proof = KNIGHT_PROOF_NO_TOUR;
    else if (on_rarer_colour || (closed && area % 2 == 1))
        tour = (knight_tour){.proof = KNIGHT_PROOF_COLOUR_COUNT,
                             .colours = {area / 2 + !on_rarer_colour, area / 2 + on_rarer_colour}};
    else if (closed && !kn_has_closed_tour(narrow, wide))
        tour.proof = KNIGHT_PROOF_NO_CLOSED_TOUR;
    else if (narrow == 4 && (across == 1 || across == 2))
        tour.proof = KNIGHT_PROOF_INNER_START;
    return tour;
}
