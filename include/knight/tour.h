/* Tours: paths that visit every open square once. */
#ifndef KNIGHT_TOUR_H
#define KNIGHT_TOUR_H

#include "knight/board.h"

/* A grid is rows * columns cells in reading order, each a move number or this. */
#define KNIGHT_EMPTY_CELL INT32_MIN

/* In the order in which they are looked for. */
typedef enum knight_fault {
    KNIGHT_FAULT_NONE,
    KNIGHT_FAULT_OUT_OF_RANGE,
    KNIGHT_FAULT_REPEATED_NUMBER,
    KNIGHT_FAULT_OFF_BOARD,
    KNIGHT_FAULT_BLOCKED_SQUARE,
    KNIGHT_FAULT_REPEATED_SQUARE,
    KNIGHT_FAULT_ILLEGAL_MOVE,
    KNIGHT_FAULT_INCOMPLETE,
    KNIGHT_FAULT_NOT_CLOSED,
    KNIGHT_FAULT_WRONG_START,
    KNIGHT_FAULT_WRONG_END /* for paths only */
} knight_fault;

typedef struct knight_violation {
    knight_fault fault;
    int64_t move;         /* from 0 at the start; -1 where the fault belongs to no move */
    knight_square square; /* where it happened; row -1 with move -1 if nothing is numbered */
    knight_square other; /* the square before, the number's first cell, or the right start or end */
    int64_t earlier_move; /* REPEATED_SQUARE: the first visit */
    int64_t missing;      /* a number that a grid lacks, as the grid counts; else -1 */
    int next_count;       /* INCOMPLETE: the legal, unvisited squares to go on to */
    knight_square next[8];
} knight_violation;

typedef enum knight_magic { KNIGHT_MAGIC_NONE, KNIGHT_MAGIC_SEMI, KNIGHT_MAGIC_FULL } knight_magic;

typedef struct knight_tour_rules {
    bool classic;       /* the top-left square must hold 0 */
    bool closed;        /* the last square must be one move from the first */
    bool empty_is_hole; /* a grid's empty cells are not part of the board */
} knight_tour_rules;

typedef struct knight_verdict {
    knight_violation violation; /* the first fault, or KNIGHT_FAULT_NONE */
    bool closed;                /* this and `magic` describe any complete tour */
    knight_magic magic;
    int64_t holes, squares; /* off and on the tour's board */
    int64_t visited;        /* squares reached by legal moves */
    int64_t numbered;       /* a grid's cells that hold a number, which bounds those numbers */
    int first_number;       /* 0, or 1 for a grid that holds no 0 */
} knight_verdict;

/* Judges a grid of move numbers. A faulty tour is a result, not an error. INVALID on the plane;
 * TOO_LARGE past KNIGHT_MAX_MATRIX_SQUARES. O(squares) time, 4 bytes a square. */
knight_status knight_tour_check_grid(knight_verdict *out, const knight_board *board,
                                     const int32_t *cells, knight_tour_rules rules,
                                     const knight_context *context);

/* Judges a list of squares. One that visits every square and then repeats its first is a closed
 * tour. INVALID on the plane or if it is empty; TOO_LARGE past KNIGHT_MAX_SEARCH_SQUARES. O(count)
 * time and memory, on a board of any size. */
knight_status knight_tour_check_list(knight_verdict *out, const knight_board *board,
                                     const knight_square *squares, size_t count,
                                     knight_tour_rules rules, const knight_context *context);

/* Squares that are handed over one at a time, so that they need not be kept. */
typedef struct knight_square_stream {
    size_t count;
    knight_square (*next)(void *source);
    void *source;
} knight_square_stream;

/* Streams `count` squares from `*cursor`, which it moves along. */
knight_square_stream knight_stream_array(const knight_square **cursor, size_t count);

/* knight_tour_check_list() for a stream, which is read no further than the first fault. */
knight_status knight_tour_check_stream(knight_verdict *out, const knight_board *board,
                                       knight_square_stream stream, knight_tour_rules rules,
                                       const knight_context *context);

/* Why there is no tour. Each is a proof. */
typedef enum knight_proof {
    KNIGHT_PROOF_NONE,           /* there is one */
    KNIGHT_PROOF_COLOUR_COUNT,   /* moves alternate colours, and `colours` do not allow that */
    KNIGHT_PROOF_DISCONNECTED,   /* `square` cannot be reached */
    KNIGHT_PROOF_DEAD_END,       /* the tour could not go on from `square`, nor end there */
    KNIGHT_PROOF_NO_WAY_BACK,    /* it could not end one move from its start */
    KNIGHT_PROOF_NO_TOUR,        /* by theorem, the rectangle has none */
    KNIGHT_PROOF_NO_CLOSED_TOUR, /* by theorem, it has no closed one */
    KNIGHT_PROOF_INNER_START,    /* by theorem, a board 4 wide has none from its inner lines */
    KNIGHT_PROOF_EXHAUSTED       /* a complete search found none */
} knight_proof;

typedef struct knight_tour {
    knight_proof proof;
    bool closed;
    knight_square square;
    int64_t colours[2]; /* the squares left, the current one included: of its colour, and not */
} knight_tour;

typedef struct knight_tour_wish {
    const knight_square *beginning; /* a legal one; without it, the top left square if possible */
    size_t count;
    bool closed;
} knight_tour_wish;

/* Builds a tour into a grid numbered from 0, with KNIGHT_EMPTY_CELL where blocked, or proves that
 * there is none. The same question always gets the same tour. INVALID on the plane, with no open
 * square, or for a beginning with a fault; TOO_LARGE past KNIGHT_MAX_MATRIX_SQUARES.
 *
 * For a knight on an empty board, from at most one square, O(squares) time and a byte a square.
 * Anything else is a search that may take exponential time, so give the context a should_stop. */
knight_status knight_tour_build(knight_tour *out, int32_t *cells, const knight_board *board,
                                knight_tour_wish wish, const knight_context *context);

/* For a search, the work is KNIGHT_MAX_WORK, since no less can be promised. */
knight_cost knight_tour_cost(const knight_board *board, knight_tour_wish wish);

#endif
