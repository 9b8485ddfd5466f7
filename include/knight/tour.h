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

/* The same for a stream, which is read no further than the first fault. */
knight_status knight_tour_check_stream(knight_verdict *out, const knight_board *board,
                                       knight_square_stream stream, knight_tour_rules rules,
                                       const knight_context *context);

#endif
