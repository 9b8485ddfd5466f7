/* Tour puzzles: grids that show some of a tour's numbers, the clues. This solves them, gives hints
 * and makes new ones, for any two-way piece.
 *
 * A grid is as in tour.h. Every argument stays the caller's, and there is nothing to free. Results
 * mean nothing unless the status is KNIGHT_OK. They are the same on every machine. */
#ifndef KNIGHT_PUZZLE_H
#define KNIGHT_PUZZLE_H

#include "knight/tour.h"

#ifdef __cplusplus
extern "C" {
#endif

#define KNIGHT_MAX_PUZZLE_SQUARES 144 /* that are open */

typedef struct knight_puzzle {
    const int32_t *clues; /* a grid, with KNIGHT_EMPTY_CELL where unknown; or null for no clues */
    int first_number;     /* 0 or 1: what the clues, the solutions and the hint count from */
    bool closed, open;    /* as in knight_tour_wish */
    bool wants_hint;      /* for the empty square whose number follows by the simplest reason */

    uint64_t reserved[4]; /* for later versions; must be zero */
} knight_puzzle;

/* Why a hint's number goes on its square. Distances are counted in moves over empty squares. */
typedef enum knight_reason {
    KNIGHT_REASON_NONE = 0,        /* there is no solution, or they agree on no empty square */
    KNIGHT_REASON_ONLY_SQUARE = 1, /* no other square is so many moves from the hint's clues */
    KNIGHT_REASON_TWO_WAYS = 2,    /* the tour can pass it in only one way, and that meets a clue */
    KNIGHT_REASON_ONLY_NUMBER = 3, /* every other number is too far from it, or too near */
    KNIGHT_REASON_TRIAL = 4        /* a search found no tour with the number anywhere else */
} knight_reason;

typedef struct knight_hint {
    knight_reason reason;
    knight_square square;
    int32_t number;

    /* The clues before and after the number that the reason rests on, and how many moves away each
     * is. On a side that plays no part, the moves are 0. A closed tour may go round its end. */
    int32_t clues[2], moves[2];

    knight_square ways[2]; /* TWO_WAYS: where the tour can come from and go to */
    int32_t choices; /* TRIAL: how many empty squares are at the right distances for the number */

    uint64_t reserved[4]; /* for later versions; the library zeroes it */
} knight_hint;

typedef struct knight_solutions {
    size_t count; /* of the grids that were filled */
    bool more;    /* there is another. If not, that is proved */
    knight_hint hint;

    uint64_t reserved[4]; /* for later versions; the library zeroes it */
} knight_solutions;

/* Lists the tours that fit the clues, one after another in `grids`, which must have room for
 * `max_count` grids. A longer list begins with the shorter one. Clues that contradict each other
 * have no solution, which is a result and not an error.
 *
 * It fails as knight_tour_build() does. It is also INVALID if `max_count` is 0, if `first_number`
 * is neither 0 nor 1, or if a clue is out of range or on a blocked square; and TOO_LARGE past
 * KNIGHT_MAX_PUZZLE_SQUARES. It may take exponential time, so give the context a should_stop. */
knight_status knight_puzzle_solve(knight_solutions *out, int32_t *grids, size_t max_count,
                                  const knight_board *board, knight_puzzle puzzle,
                                  const knight_context *context);

typedef struct knight_puzzle_wish {
    uint64_t seed;
    bool closed, open; /* of the tour. The puzzle's solver must be told so too */

    /* An easy puzzle can be finished by hints of the first two reasons, whose `moves` add up to at
     * most 3. A hard one has as few clues as a fixed amount of work proves enough; on up to 36
     * squares, none to spare. */
    bool hard;

    uint64_t reserved[4]; /* for later versions; must be zero */
} knight_puzzle_wish;

/* Makes a puzzle with exactly one solution, and fills two grids that count from 1. If the board has
 * no such tour, `out` gets the proof, as from knight_tour_build().
 *
 * It fails as that does, and is also TOO_LARGE past KNIGHT_MAX_PUZZLE_SQUARES. Once there is a
 * tour, a hard puzzle takes milliseconds on 8x8, and up to about half a second on 12x12. */
knight_status knight_puzzle_make(knight_tour *out, int32_t *clues, int32_t *solution,
                                 const knight_board *board, knight_puzzle_wish wish,
                                 const knight_context *context);

/* Estimates either function, without the caller's grids. The work is KNIGHT_MAX_WORK, since no less
 * can be promised. O(1). It is zero for an invalid board, and the plane. */
knight_cost knight_puzzle_cost(const knight_board *board);

#ifdef __cplusplus
}
#endif

#endif
