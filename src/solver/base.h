/* Small helpers for the whole library. Names that cross files but are not public start with kn_. */
#ifndef SOLVER_BASE_H
#define SOLVER_BASE_H

#include "knight/board.h"

static inline int64_t kn_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t kn_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t kn_abs(int64_t a)
{
    return a < 0 ? -a : a;
}

/* How far `to` lies from `from`. */
static inline knight_square kn_offset(knight_square from, knight_square to)
{
    return (knight_square){to.row - from.row, to.column - from.column};
}

static inline bool kn_bit(const uint64_t *bits, size_t index)
{
    return (bits[index / 64] >> (index % 64)) & 1;
}

static inline void kn_set_bit(uint64_t *bits, size_t index)
{
    bits[index / 64] |= UINT64_C(1) << (index % 64);
}

/* Scrambles a number, for hashes and repeatable random choices. Each product carries low bits up,
 * and each shift brings high bits back down. Adding 1 keeps 0 from giving 0. */
static inline uint64_t kn_mix(uint64_t bits)
{
    const uint64_t golden = UINT64_C(0x9E3779B97F4A7C15); /* 2^64 over the golden ratio */
    bits = (bits + 1) * golden;
    bits = (bits ^ (bits >> 32)) * golden;
    return bits ^ (bits >> 29);
}

/* Counts work, in the units of knight_cost, so that a loop can check on every turn whether to stop
 * while the context's should_stop hook is called only now and then. Start it as {context}. */
struct kn_pacer {
    const knight_context *context;
    double spent;
    double spent_at_last_poll;
};

/* About 0.2 ms, so the hook is still called once a millisecond if work is five times its estimate.
 */
#define KN_WORK_BETWEEN_POLLS 2e5

/* Counts the work, and tells whether the caller should stop. */
static inline bool kn_pacer_stops(struct kn_pacer *pacer, double work)
{
    pacer->spent += work;
    if (pacer->spent - pacer->spent_at_last_poll < KN_WORK_BETWEEN_POLLS)
        return false;
    pacer->spent_at_last_poll = pacer->spent;
    return knight_should_stop(pacer->context);
}

/* The limit on counted work. It is a chosen quarter above the limit on estimates, so that a
 * question which was accepted may overrun its estimate a little. */
#define KN_MOST_SPENT (1.25 * KNIGHT_MAX_WORK)

/* Counts the work of a loop whose length cannot be estimated beforehand. STOPPED if the caller
 * should stop, and TOO_LARGE once the work passes the limit. */
static inline knight_status kn_pacer_spend(struct kn_pacer *pacer, double work)
{
    if (kn_pacer_stops(pacer, work))
        return KNIGHT_STOPPED;
    return pacer->spent > KN_MOST_SPENT ? KNIGHT_TOO_LARGE : KNIGHT_OK;
}

/* A memset that can be STOPPED, for a block so large that touching its pages takes a long time. */
knight_status kn_fill(void *block, int byte, size_t size, const knight_context *context);

/* A rectangle of squares. `corner` is its top left square, in the board's coordinates. */
struct kn_window {
    knight_square corner;
    int64_t rows, columns;
};

static inline struct kn_window kn_window_of_board(const knight_board *board)
{
    return (struct kn_window){{0, 0}, board->rows, board->columns};
}

static inline bool kn_window_contains(struct kn_window window, knight_square square)
{
    return square.row >= window.corner.row && square.row < window.corner.row + window.rows &&
           square.column >= window.corner.column &&
           square.column < window.corner.column + window.columns;
}

/* The index of a square of the window, in reading order. kn_window_square() is the inverse. */
static inline size_t kn_window_index(struct kn_window window, knight_square square)
{
    return (size_t)((square.row - window.corner.row) * window.columns + square.column -
                    window.corner.column);
}

static inline knight_square kn_window_square(struct kn_window window, size_t index)
{
    return (knight_square){window.corner.row + (int64_t)index / window.columns,
                           window.corner.column + (int64_t)index % window.columns};
}

/* A double, because a window on the plane can hold more squares than 64 bits count. */
static inline double kn_window_area(struct kn_window window)
{
    return (double)window.rows * (double)window.columns;
}

/* The smallest window that holds both squares and `margin` more on each side, cut to the board. */
struct kn_window kn_window_around(const knight_board *board, knight_square a, knight_square b,
                                  int64_t margin);

/* Whether the window touches no edge of the board, which must be bounded. */
bool kn_window_is_inside(const knight_board *board, struct kn_window window);

/* An empty board of the window's size, whose square [0, 0] stands for the window's corner. It needs
 * no clearing. */
knight_board kn_window_as_board(struct kn_window window, knight_piece piece);

/* The same board with nothing blocked. It needs no clearing. */
knight_board kn_board_without_blocked(const knight_board *board);

/* Visits the blocked squares of a window in reading order. Start it as {board, window}. */
struct kn_blocked_scan {
    const knight_board *board;
    struct kn_window window;
    size_t next; /* the index in the board's bitmap or list at which to go on */
};

/* Gives the next blocked square, or false if there are no more. */
bool kn_blocked_next(struct kn_blocked_scan *scan, knight_square *square);

/* Whether no square of the window is blocked. */
bool kn_window_is_empty(const knight_board *board, struct kn_window window);

/* Whether a move may land on the square. Unlike knight_board_is_open(), it lets a path on the plane
 * pass beyond KNIGHT_MAX_COORDINATE, which limits only the squares that a caller names. */
static inline bool kn_board_admits(const knight_board *board, knight_square square)
{
    return (knight_board_is_unbounded(board) || knight_board_contains(board, square)) &&
           (board->blocked_count == 0 || !knight_board_is_blocked(board, square));
}

/* Whether the piece has any move from the square. */
bool kn_board_can_move(const knight_board *board, knight_square from);

#endif
