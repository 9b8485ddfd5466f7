/* The general search: a queue, and a distance for every square. */
#include "solver/path/search.h"

enum { BLOCKED = -2 };

static knight_status mark_blocked(int32_t *distances, const knight_board *board,
                                  struct kn_window window, const knight_context *context)
{
    struct kn_pacer pacer = {.context = context};
    knight_square square;
    for (struct kn_blocked_scan scan = {.board = board, .window = window};
         kn_blocked_next(&scan, &square);) {
        distances[kn_window_index(window, square)] = BLOCKED;
        if (kn_pacer_stops(&pacer, 10))
            return KNIGHT_STOPPED;
    }
    return KNIGHT_OK;
}

/* `goal` is an index, or SIZE_MAX. */
static knight_status spread(int32_t *distances, uint32_t *queue, const knight_board *board,
                            struct kn_window window, size_t goal, const knight_context *context)
{
    const uint32_t columns = (uint32_t)window.columns;
    struct kn_pacer pacer = {.context = context};
    for (size_t head = 0, tail = 1; head < tail && queue[head] != goal; head++) {
        int64_t row = queue[head] / columns, column = queue[head] % columns;
        int32_t distance = distances[queue[head]] + 1;
        for (int i = 0; i < board->leap_count; i++) {
            uint64_t next_row = (uint64_t)(row + board->leaps[i].row);
            uint64_t next_column = (uint64_t)(column + board->leaps[i].column);
            uint64_t next = next_row * columns + next_column;
            if (next_row < (uint64_t)window.rows && next_column < columns &&
                distances[next] == KNIGHT_UNREACHABLE) {
                distances[next] = distance;
                queue[tail++] = (uint32_t)next;
            }
        }
        if (kn_pacer_stops(&pacer, KN_SQUARES_COST.work))
            return KNIGHT_STOPPED;
    }
    return KNIGHT_OK;
}

knight_status kn_flood(int32_t *distances, const knight_board *board, struct kn_window window,
                       knight_square source, const knight_square *goal,
                       const knight_context *context)
{
    size_t squares = (size_t)kn_window_area(window);
    knight_area area = {.context = context};
    uint32_t *queue = knight_area_take(&area, squares, sizeof *queue);
    if (!queue)
        return KNIGHT_NO_MEMORY;
    queue[0] = (uint32_t)kn_window_index(window, source);
    knight_status status = kn_fill(distances, 0xff, squares * sizeof *distances, context);
    distances[queue[0]] = 0;
    if (status == KNIGHT_OK)
        status = mark_blocked(distances, board, window, context);
    if (status == KNIGHT_OK)
        status = spread(distances, queue, board, window,
                        goal ? kn_window_index(window, *goal) : SIZE_MAX, context);
    for (size_t i = 0; status == KNIGHT_OK && board->blocked_count > 0 && i < squares; i++)
        distances[i] = distances[i] < 0 ? KNIGHT_UNREACHABLE : distances[i];
    knight_area_clear(&area);
    return status;
}

static void trace(knight_path *out, struct kn_trip trip, struct kn_window window,
                  const int32_t *distances)
{
    out->squares[0] = trip.from;
    for (int64_t move = 1; move <= out->distance; move++) {
        knight_square *next = &out->squares[move];
        const knight_square *leap = trip.board->leaps;
        do
            *next = knight_square_add(next[-1], *leap++);
        while (!kn_window_contains(window, *next) ||
               distances[kn_window_index(window, *next)] != out->distance - move);
    }
}

knight_status kn_search_squares(knight_path *out, struct kn_trip trip, struct kn_window window)
{
    knight_area area = {.context = out->memory.context};
    int32_t *distances = knight_area_take(&area, (size_t)kn_window_area(window), sizeof *distances);
    knight_status status =
        distances ? kn_flood(distances, trip.board, window, trip.to, &trip.from, area.context)
                  : KNIGHT_NO_MEMORY;
    if (status == KNIGHT_OK)
        status = kn_path_prepare(out, distances[kn_window_index(window, trip.from)], trip.longest);
    if (status == KNIGHT_OK && out->squares)
        trace(out, trip, window, distances);
    knight_area_clear(&area);
    return status;
}

knight_cost knight_path_distances_cost(const knight_board *board)
{
    double squares = kn_window_area(kn_window_of_board(board));
    return (knight_cost){KN_SQUARES_COST.work * squares, sizeof(uint32_t) * squares};
}

knight_status knight_path_distances(int32_t *out, const knight_board *board, knight_square from,
                                    const knight_context *context)
{
    if (knight_board_is_unbounded(board) || !knight_board_is_open(board, from))
        return KNIGHT_INVALID;
    if (board->rows * board->columns > KNIGHT_MAX_MATRIX_SQUARES)
        return KNIGHT_TOO_LARGE;
    return kn_flood(out, board, kn_window_of_board(board), from, NULL, context);
}
