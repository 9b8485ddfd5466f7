/* A breadth-first search of a window, for any piece. It keeps a byte for each square and no arcs,
 * which makes it over ten times as fast as building the graph of graph.h. Use that only where a
 * method needs arcs, or the board may be huge. For a knight's path, path/tiles.c is about ten times
 * as fast again. */
#ifndef SOLVER_GRAPH_FLOOD_H
#define SOLVER_GRAPH_FLOOD_H

#include "solver/memory.h"
#include "solver/pacer.h"
#include "solver/window.h"

/* For each square of the window. The work is a tuned estimate, which allows for many leaps. The
 * bytes are its mark, and a share of the border and of the frontier. */
#define KN_FLOOD_COST_PER_SQUARE ((knight_cost){.work = 20, .bytes = 2})

struct kn_flood {
    const knight_board *board;
    struct kn_window window;

    /* A mark for each square, in rows that are `stride` apart. A closed border surrounds them, so
     * that a move needs no check of the bounds. */
    uint8_t *marks;
    uint32_t stride, corner;              /* `corner` is the index of the window's first square */
    int32_t steps[KNIGHT_MAX_LEAP_COUNT]; /* how far each leap goes among the marks */

    struct kn_block frontier; /* the indexes of the squares that `moves` moves first reach */
    size_t count;
    int32_t moves;
    /* It holds a run of squares for each leap, which that leap found, and then the added ones. */
    uint32_t run_ends[KNIGHT_MAX_LEAP_COUNT];

    struct kn_pacer pacer;
    knight_area area;
};

/* Begins with nothing reached. `distances` may be null; otherwise it has a number for each square
 * of the window, which is set to KNIGHT_UNREACHABLE. Call kn_flood_clear() even after a failure. */
knight_status kn_flood_init(struct kn_flood *flood, int32_t *distances, const knight_board *board,
                            struct kn_window window, const knight_context *context);
void kn_flood_clear(struct kn_flood *flood);

/* Puts a square of the window on the frontier, unless it is blocked or has been reached. */
knight_status kn_flood_add(struct kn_flood *flood, knight_square square);

/* Moves on until nothing is left to reach, the goal is reached, or `moves` is `max_moves`. It notes
 * each square's moves in `distances`. That and the goal may be null. */
knight_status kn_flood_spread(struct kn_flood *flood, int32_t *distances, const knight_square *goal,
                              int32_t max_moves);

/* The three calls above, for a search from one square. */
knight_status kn_flood_from(struct kn_flood *flood, int32_t *distances, const knight_board *board,
                            struct kn_window window, knight_square from, const knight_square *goal,
                            const knight_context *context);

/* The same, where only the distances are wanted. Those beyond the goal's are left unreachable. */
knight_status kn_find_distances(int32_t *distances, const knight_board *board,
                                struct kn_window window, knight_square from,
                                const knight_square *goal, const knight_context *context);

/* Numbers the parts of the window that a two-way piece cannot travel between, from 0, and gives
 * each open square the number of its own. Blocked squares get KNIGHT_UNREACHABLE. */
knight_status kn_find_components(int32_t *numbers, size_t *count, const knight_board *board,
                                 struct kn_window window, const knight_context *context);

/* A square that a move has reached is marked with 1 + the index of its leap. */
enum { KN_MARK_UNSEEN = 0, KN_MARK_ADDED = KNIGHT_MAX_LEAP_COUNT + 1, KN_MARK_CLOSED };

static inline uint8_t *kn_flood_mark(const struct kn_flood *flood, knight_square square)
{
    return flood->marks + flood->corner + (square.row - flood->window.corner.row) * flood->stride +
           (square.column - flood->window.corner.column);
}

static inline bool kn_flood_has_reached(const struct kn_flood *flood, knight_square square)
{
    uint8_t mark = *kn_flood_mark(flood, square);
    return mark != KN_MARK_UNSEEN && mark != KN_MARK_CLOSED;
}

/* Where the move that reached a square came from. Of equal moves it is the first leap. */
static inline knight_square kn_flood_came_from(const struct kn_flood *flood, knight_square square)
{
    return kn_offset(knight_board_leap(flood->board, *kn_flood_mark(flood, square) - 1), square);
}

#endif
