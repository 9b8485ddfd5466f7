/* What /tour/solve and /tour/puzzle share. */
#ifndef API_ROUTES_PUZZLE_PUZZLE_H
#define API_ROUTES_PUZZLE_PUZZLE_H

#include "api/routes/demands.h"
#include "api/routes/routes.h"
#include "api/routes/violation.h"
#include "knight/puzzle.h"

/* Checks the board and the two demands, and sets the call's cost for an answer of so many grids. */
bool puzzle_prepare(struct call *call, bool closed, bool open, int64_t grid_count);

/* Shows the board as a puzzle, with the numbers of a grid. Either grid may be null. */
void puzzle_draw(struct scene *scene, const knight_board *board, const int32_t *clues,
                 const int32_t *numbers);

/* Adds to the caption such words as "closed knight's tour of the 8x8 board". By those,
 * notation/pasted/unwrap.c knows the text of a picture, if its caption is one line. */
void puzzle_say_tour(struct scene *scene, const knight_board *board, bool closed, bool open);

/* Shows only the clues, which count from `first`, and says what the player is to do. */
void puzzle_draw_sheet(struct scene *scene, const struct call *call, const int32_t *clues,
                       int first, bool closed, bool open);

/* The reason for a hint, in words that a player can check on the board. */
struct explanation hint_explain(const knight_hint *hint, const knight_board *board,
                                struct notation notation);

#endif
