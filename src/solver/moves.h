/* The piece's moves, and the faults that a move can have. */
#ifndef SOLVER_MOVES_H
#define SOLVER_MOVES_H

#include "knight/tour.h"
#include "solver/window.h"

/* A knight has this many leaps, and no leaper has more. Public arrays have room for so many. */
enum { KN_LEAPER_LEAPS = 8 };

/* There are at most 2 to this power leaps. */
static inline int kn_leap_bits(const knight_board *board)
{
    return board->leap_count == 1 ? 0 : 32 - __builtin_clz((unsigned)board->leap_count - 1);
}

/* Whether a move may land on the square. Unlike knight_board_is_open(), it lets a path on the plane
 * pass beyond KNIGHT_MAX_COORDINATE, which limits only the squares that a caller names. The board
 * must be valid: searches come here for every move, so that is checked once, before they start. */
static inline bool kn_board_can_land_on(const knight_board *board, knight_square square)
{
    /* As an unsigned number, a negative coordinate is past the far edge. */
    bool is_inside = (uint64_t)square.row < (uint64_t)board->rows &&
                     (uint64_t)square.column < (uint64_t)board->columns;
    return (is_inside || !kn_board_is_bounded(board)) &&
           (board->blocked_count == 0 || !knight_board_is_blocked(board, square));
}

/* Lists the open squares one move from `from`, and returns their number. They come in the order of
 * the board's leaps, on which answers depend, since a search takes the first move that serves. */
static inline int kn_list_moves(knight_square to[KNIGHT_MAX_LEAP_COUNT], const knight_board *board,
                                knight_square from)
{
    int count = 0;
    for (int i = 0; i < board->leap_count; i++) {
        knight_square square = knight_square_add(from, knight_board_leap(board, i));
        if (kn_board_can_land_on(board, square))
            to[count++] = square;
    }
    return count;
}

static inline bool kn_board_can_move(const knight_board *board, knight_square from)
{
    return knight_board_count_moves(board, from) > 0;
}

/* The same board with every leap turned round, on which a move leads to where the piece could have
 * come from. It borrows the blocked squares, and must not be cleared. */
knight_board kn_board_reversed(const knight_board *board);

/* A piece keeps to a lattice, as a camel does to one colour, which holds one square in so many. It
 * is 0 if the piece keeps to a line. */
int64_t kn_lattice_area(const knight_board *board);

/* A leaper that gains as much in a move as the board's piece can, along one axis and along both. */
static inline knight_piece kn_bounding_leaper(const knight_board *board)
{
    return (knight_piece){board->diagonal_reach - board->reach, board->reach};
}

/* Where all the leaps make headway in some one direction, no walk between two squares of the window
 * has more moves than this. Otherwise it is INT64_MAX. */
int64_t kn_max_moves_across(const knight_board *board, struct kn_window window);

/* The same for a bounded board: after more moves, the piece is sure to have left it. */
static inline int64_t kn_max_moves_on_board(const knight_board *board)
{
    return kn_max_moves_across(board, kn_window_of_board(board));
}

/* Stands in a violation where there is no square to name, such as before the first move. */
#define KN_NO_SQUARE ((knight_square){-1, -1})

/* A violation with `earlier_move` and `missing` at -1, and no next squares. */
static inline knight_violation kn_violation(knight_fault fault, int64_t move, knight_square square,
                                            knight_square other)
{
    return (knight_violation){fault, move, square, other, .earlier_move = -1, .missing = -1};
}

/* OFF_BOARD, BLOCKED_SQUARE, or NONE if the piece may stand there. */
static inline knight_fault kn_fault_of_square(const knight_board *board, knight_square square)
{
    if (kn_board_can_land_on(board, square))
        return KNIGHT_FAULT_NONE;
    return knight_board_contains(board, square) ? KNIGHT_FAULT_BLOCKED_SQUARE
                                                : KNIGHT_FAULT_OFF_BOARD;
}

#endif
