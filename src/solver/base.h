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

static inline bool kn_bit(const uint64_t *bits, size_t index)
{
    return (bits[index / 64] >> (index % 64)) & 1;
}

static inline void kn_set_bit(uint64_t *bits, size_t index)
{
    bits[index / 64] |= UINT64_C(1) << (index % 64);
}

/* Spreads a number's bits, for hashes and repeatable random choices. */
static inline uint64_t kn_mix(uint64_t bits)
{
    const uint64_t golden = UINT64_C(0x9E3779B97F4A7C15); /* 2^64 over the golden ratio */
    bits = (bits + 1) * golden;
    bits = (bits ^ bits >> 32) * golden;
    return bits ^ bits >> 29;
}

/* Counts work, so that a loop can ask on every turn whether to stop and rarely pay for it. */
struct kn_pacer {
    const knight_context *context;
    double spent, asked_at;
};

static inline bool kn_pacer_stops(struct kn_pacer *pacer, double work)
{
    pacer->spent += work;
    if (pacer->spent - pacer->asked_at < 2e5)
        return false;
    pacer->asked_at = pacer->spent;
    return knight_should_stop(pacer->context);
}

#define KN_MOST_SPENT (1.25 * KNIGHT_MAX_WORK)

/* The same for a loop whose length no estimate can promise: it is TOO_LARGE when it overruns. */
static inline knight_status kn_pacer_spend(struct kn_pacer *pacer, double work)
{
    if (kn_pacer_stops(pacer, work))
        return KNIGHT_STOPPED;
    return pacer->spent > KN_MOST_SPENT ? KNIGHT_TOO_LARGE : KNIGHT_OK;
}

/* memset for a block so large that the first touch of its pages takes long. */
knight_status kn_fill(void *block, int byte, size_t size, const knight_context *context);

/* A rectangle of squares, whose own coordinates count from its corner. */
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

/* The square's place in reading order. */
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

/* Whether the window keeps clear of every edge of the board. */
bool kn_window_is_inside(const knight_board *board, struct kn_window window);

/* Visits the blocked squares of a window in reading order. Start it as {board, window}. */
struct kn_blocked_scan {
    const knight_board *board;
    struct kn_window window;
    size_t next;
};

bool kn_blocked_next(struct kn_blocked_scan *scan, knight_square *square);

bool kn_window_is_empty(const knight_board *board, struct kn_window window);

/* Like knight_board_is_open(), but the plane has no edge: only the ends of a path are limited. */
static inline bool kn_board_admits(const knight_board *board, knight_square square)
{
    return (knight_board_is_unbounded(board) || knight_board_contains(board, square)) &&
           (board->blocked_count == 0 || !knight_board_is_blocked(board, square));
}

/* Whether the piece has any move from the square. */
bool kn_board_can_move(const knight_board *board, knight_square from);

#endif
