/* The board: its size, the piece that moves on it, and the squares that are blocked. */
#ifndef KNIGHT_BOARD_H
#define KNIGHT_BOARD_H

#include "knight/context.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Marks the small functions that these headers define. The library also exports each under the same
 * name, for languages that cannot read a header. */
#ifndef KNIGHT_INLINE
#define KNIGHT_INLINE static inline
#endif

#define KNIGHT_MAX_SIDE INT64_C(1000000000)
#define KNIGHT_MAX_COORDINATE INT64_C(1000000000000000) /* either way, on the unbounded plane */
#define KNIGHT_MAX_LEAP 100                             /* squares along one axis */
#define KNIGHT_MAX_LEAP_COUNT 32                        /* of one piece */
#define KNIGHT_MAX_SEARCH_SQUARES INT64_C(16777216)     /* in one search, or one bitmap */
#define KNIGHT_MAX_MATRIX_SQUARES INT64_C(4000000) /* where there is a value for every square */

/* Counted from 0, with row 0 at the top. Also used for the offset of one leap. */
typedef struct knight_square {
    int64_t row, column;
} knight_square;

/* A leaper goes `a` squares along one axis and `b` along the other, in every direction. For any
 * other piece, see knight_board_set_leaps(). */
typedef struct knight_piece {
    int a, b;
} knight_piece;

#ifdef __cplusplus
#define KNIGHT_PIECE_KNIGHT (knight_piece{1, 2})
#else
#define KNIGHT_PIECE_KNIGHT ((knight_piece){1, 2})
#endif

/* Read the members freely, but change them only through the functions below. The board owns the
 * memory of its blocked squares, so a copy of the struct is valid only until either is changed or
 * cleared. Functions here take O(1) time unless they say otherwise. */
typedef struct knight_board {
    int64_t rows, columns;  /* both 0 on the unbounded plane, and on an invalid board */
    knight_piece piece;     /* with a <= b; or (0, 0) if the piece is no leaper */
    int leap_count;         /* a leaper has 8, or 4 when a = b or a = 0 */
    knight_square leaps[8]; /* the first of its moves, as offsets: see knight_board_leap() */

    /* Blocked squares take whichever form is smaller. That depends only on which they are, so equal
     * boards have identical bitmaps or lists. */
    size_t blocked_count;
    const uint64_t *blocked_bits;      /* bit row * columns + column, then a spare word; or null */
    const knight_square *blocked_list; /* in reading order; or null */
    knight_area memory;

    int8_t more_leaps[KNIGHT_MAX_LEAP_COUNT - 8][2]; /* the rest, each as rows and columns */
    uint16_t reach;          /* the most squares that one leap goes along either axis */
    uint16_t diagonal_reach; /* and along both together */
    bool is_two_way;         /* the piece has the reverse of every leap */
    bool is_symmetric;       /* it has every mirror image of each, as a leaper and the king do */

    uint64_t reserved[1]; /* for later versions; the library zeroes it */
} knight_board;

/* Makes an empty board, which owns no memory yet. INVALID for a side below 1 or a piece that is
 * negative or (0, 0); TOO_LARGE past KNIGHT_MAX_SIDE or KNIGHT_MAX_LEAP. After a failure the board
 * is invalid: see knight_board_is_valid(). It overwrites the struct without reading it, so first
 * clear a board that has blocked squares. */
knight_status knight_board_init(knight_board *board, int64_t rows, int64_t columns,
                                knight_piece piece);

/* The same for the unbounded plane. */
knight_status knight_board_init_unbounded(knight_board *board, knight_piece piece);

/* The same with the piece of another board. INVALID if that is invalid. It may be this very board,
 * once any blocked squares have been cleared. */
knight_status knight_board_init_like(knight_board *board, int64_t rows, int64_t columns,
                                     const knight_board *model);

/* Gives the board a piece that has just these moves, which are copied. Nothing is added to them, so
 * a move may be one-way. Their order makes no difference: they are kept in reading order, and a
 * list that equals a leaper's moves is that leaper.
 *
 * INVALID for an invalid board, an empty list, a leap of (0, 0) or one that is listed twice;
 * TOO_LARGE past KNIGHT_MAX_LEAP_COUNT or KNIGHT_MAX_LEAP. A failure leaves the board as it was. */
knight_status knight_board_set_leaps(knight_board *board, const knight_square *leaps, size_t count);

/* Blocks more squares, which are copied; repeats are harmless. INVALID if one is off the board;
 * NO_MEMORY; STOPPED. On any failure the board is as it was. The board owns the memory until
 * knight_board_clear(). O(n log n) for n blocked squares in all. */
knight_status knight_board_block(knight_board *board, const knight_square *squares, size_t count,
                                 const knight_context *context);

/* The same, from a bitmap laid out like `blocked_bits`; bits past the last square are ignored.
 * TOO_LARGE on the plane, or a board of more than KNIGHT_MAX_SEARCH_SQUARES; NO_MEMORY.
 * O(squares / 64). */
knight_status knight_board_block_bits(knight_board *board, const uint64_t *bits,
                                      const knight_context *context);

/* Frees the blocked squares, which leaves the board empty and still usable. An invalid board stays
 * invalid. */
void knight_board_clear(knight_board *board);

/* The number of words in a bitmap of the board, the spare one included. */
size_t knight_board_words(const knight_board *board);

/* False off the board. O(log blocked squares) where they are kept as a list. */
bool knight_board_is_blocked(const knight_board *board, knight_square square);

/* The number of open squares one move from a square of the board. */
int knight_board_count_moves(const knight_board *board, knight_square from);

/* Lists where a set of the piece's leaps lead from a square, and returns their number. The set has
 * bit i for knight_board_leap(board, i). `out` has room for KNIGHT_MAX_LEAP_COUNT. */
int knight_board_list_leaps(knight_square *out, const knight_board *board, knight_square from,
                            uint32_t leaps);

/* Whether all the leaps make headway in some one direction, so that the piece can never return to
 * a square. O(leaps^3). */
bool knight_board_only_advances(const knight_board *board);

/* The one square that stands for all of a square's mirror images on an empty, bounded board whose
 * piece is symmetric. On any other board, the square itself. */
knight_square knight_board_fold(const knight_board *board, knight_square square);

/* False for a board whose init failed, and for one that is all zeros. Such a board has no squares
 * and no piece. Every function that returns a status gives INVALID for it. The queries in this file
 * give false, a count of 0, or the square itself, and its bitmap is the spare word alone. */
KNIGHT_INLINE bool knight_board_is_valid(const knight_board *board)
{
    return board->leap_count > 0;
}

KNIGHT_INLINE bool knight_board_is_unbounded(const knight_board *board)
{
    return board->rows == 0 && knight_board_is_valid(board);
}

KNIGHT_INLINE bool knight_board_has_leaper(const knight_board *board)
{
    return board->piece.b > 0;
}

KNIGHT_INLINE bool knight_board_has_knight(const knight_board *board)
{
    return board->piece.a == 1 && board->piece.b == 2;
}

KNIGHT_INLINE bool knight_board_has_king(const knight_board *board)
{
    return board->leap_count == 8 && board->reach == 1;
}

/* One of the piece's moves, as an offset. The index is from 0, and below `leap_count`. */
KNIGHT_INLINE knight_square knight_board_leap(const knight_board *board, int index)
{
    if (index < 8)
        return board->leaps[index];
    knight_square leap = {board->more_leaps[index - 8][0], board->more_leaps[index - 8][1]};
    return leap;
}

/* On the plane, whether the square is within KNIGHT_MAX_COORDINATE. */
KNIGHT_INLINE bool knight_board_contains(const knight_board *board, knight_square square)
{
    if (knight_board_is_unbounded(board))
        return square.row >= -KNIGHT_MAX_COORDINATE && square.row <= KNIGHT_MAX_COORDINATE &&
               square.column >= -KNIGHT_MAX_COORDINATE && square.column <= KNIGHT_MAX_COORDINATE;
    return square.row >= 0 && square.row < board->rows && square.column >= 0 &&
           square.column < board->columns;
}

/* The number of squares that are not blocked, on a bounded board. */
KNIGHT_INLINE int64_t knight_board_count_open(const knight_board *board)
{
    return board->rows * board->columns - (int64_t)board->blocked_count;
}

/* On the board, and not blocked. As quick as knight_board_is_blocked(). */
KNIGHT_INLINE bool knight_board_is_open(const knight_board *board, knight_square square)
{
    return knight_board_contains(board, square) &&
           (board->blocked_count == 0 || !knight_board_is_blocked(board, square));
}

/* Whether the piece gets from one square to the other in one move, whatever lies there. O(leaps)
 * unless it is a leaper. */
KNIGHT_INLINE bool knight_board_is_leap(const knight_board *board, knight_square from,
                                        knight_square to)
{
    /* Unsigned, so that no pair of coordinates overflows. */
    uint64_t down = (uint64_t)to.row - (uint64_t)from.row;
    uint64_t across = (uint64_t)to.column - (uint64_t)from.column;
    if (!knight_board_has_leaper(board)) {
        for (int i = 0; i < board->leap_count; i++) {
            knight_square leap = knight_board_leap(board, i);
            if ((uint64_t)leap.row == down && (uint64_t)leap.column == across)
                return true;
        }
        return false;
    }

    /* Of a difference and its negative, the smaller is the absolute value. */
    down = down > -down ? -down : down;
    across = across > -across ? -across : across;
    uint64_t shorter = down < across ? down : across;
    uint64_t longer = down < across ? across : down;
    return shorter == (uint64_t)board->piece.a && longer == (uint64_t)board->piece.b;
}

KNIGHT_INLINE bool knight_square_equals(knight_square a, knight_square b)
{
    return a.row == b.row && a.column == b.column;
}

KNIGHT_INLINE knight_square knight_square_add(knight_square square, knight_square leap)
{
    knight_square sum = {square.row + leap.row, square.column + leap.column};
    return sum;
}

#ifdef __cplusplus
}
#endif

#endif
