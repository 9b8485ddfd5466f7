/* Finds a shortest path by the cheapest means that proves it: a formula, a straight walk, or a
 * search of a window that grows until nothing shorter can lie outside it. */
#include <math.h>

#include "solver/path/direct.h"

enum {
    SMALL_BOARD = 4096, /* squares: searched whole, with no preliminaries */
    SMALL_FENCE = 256,
    LARGEST_FENCE = 1 << 20,
    CLEAR_BAND = 8,
};

knight_status kn_path_prepare(knight_path *out, int64_t distance, int64_t longest)
{
    knight_path_clear(out);
    out->distance = distance;
    if (distance == KNIGHT_UNREACHABLE || distance > longest)
        return KNIGHT_OK;
    out->squares = knight_area_take(&out->memory, (size_t)distance + 1, sizeof *out->squares);
    return out->squares ? KNIGHT_OK : KNIGHT_NO_MEMORY;
}

void knight_path_clear(knight_path *path)
{
    knight_area_clear(&path->memory);
    path->squares = NULL;
}

/* To go m squares beyond the ends' own rectangle and come back adds 2m to the way along that axis,
 * and a move gains at most b along one axis and a + b along both. */
struct kn_window kn_window_for_moves(struct kn_trip trip, int64_t moves)
{
    knight_piece piece = trip.board->piece;
    int64_t down = kn_abs(trip.to.row - trip.from.row),
            across = kn_abs(trip.to.column - trip.from.column);
    int64_t on_both = moves * (piece.a + piece.b) - down - across;
    struct kn_window tall = kn_window_around(
        trip.board, trip.from, trip.to, kn_max(0, kn_min(moves * piece.b - down, on_both) / 2));
    struct kn_window wide = kn_window_around(
        trip.board, trip.from, trip.to, kn_max(0, kn_min(moves * piece.b - across, on_both) / 2));
    return (struct kn_window){{tall.corner.row, wide.corner.column}, tall.rows, wide.columns};
}

static double board_area(const knight_board *board)
{
    return knight_board_is_unbounded(board) ? INFINITY : kn_window_area(kn_window_of_board(board));
}

static bool can_search(struct kn_window window)
{
    return kn_window_area(window) <= (double)KNIGHT_MAX_SEARCH_SQUARES;
}

static bool covers(struct kn_window window, struct kn_window part)
{
    knight_square last =
        knight_square_add(part.corner, (knight_square){part.rows - 1, part.columns - 1});
    return kn_window_contains(window, part.corner) && kn_window_contains(window, last);
}

static struct kn_window window_with_margin(struct kn_trip trip, int64_t margin)
{
    struct kn_window window = kn_window_around(trip.board, trip.from, trip.to, margin);
    bool nearly_all = board_area(trip.board) <= fmax(SMALL_BOARD, 4 * kn_window_area(window));
    return nearly_all && can_search(kn_window_of_board(trip.board)) ? kn_window_of_board(trip.board)
                                                                    : window;
}

static int64_t first_margin(const knight_board *board)
{
    return 4 * board->piece.b + CLEAR_BAND;
}

/* Four times as wide, or as much wider as can be searched, which may be no wider. */
static int64_t wider_margin(struct kn_trip trip, int64_t margin)
{
    int64_t more = 3 * margin;
    while (more > 0 && !can_search(window_with_margin(trip, margin + more)))
        more = more * 7 / 8;
    return margin + more;
}

/* Whether squares that cannot reach each other inside the window cannot by leaving it either. A
 * knight gets around a clear band just as it does around all that lies beyond the band. */
static bool holds_every_obstacle(const knight_board *board, struct kn_window window)
{
    if (!knight_board_is_unbounded(board) && covers(window, kn_window_of_board(board)))
        return true;
    if (!knight_board_has_knight(board) || board->blocked_bits)
        return false;
    for (size_t i = 0; i < board->blocked_count; i++)
        if (!covers(window, kn_window_around(board, board->blocked_list[i], board->blocked_list[i],
                                             CLEAR_BAND)))
            return false;
    return true;
}

static knight_status search(knight_path *out, struct kn_trip trip, struct kn_window window)
{
    if (!can_search(window))
        return KNIGHT_TOO_LARGE;
    return knight_board_has_knight(trip.board) ? kn_search_tiles(out, trip, window)
                                               : kn_search_squares(out, trip, window);
}

static knight_status search_outwards(knight_path *out, struct kn_trip trip, int64_t free_distance)
{
    for (int64_t margin = first_margin(trip.board);;) {
        struct kn_window window = window_with_margin(trip, margin);
        knight_status status = search(out, trip, window);
        if (status != KNIGHT_OK || out->distance == free_distance)
            return status;
        if (out->distance != KNIGHT_UNREACHABLE) {
            /* Every leaper's graph is bipartite, so anything shorter is shorter by two. */
            if (covers(window, kn_window_for_moves(trip, out->distance - 2)))
                return KNIGHT_OK;
            return search(out, trip, kn_window_for_moves(trip, out->distance));
        }
        if (holds_every_obstacle(trip.board, window))
            return KNIGHT_OK;
        int64_t wider = wider_margin(trip, margin);
        if (wider == margin)
            return KNIGHT_TOO_LARGE;
        margin = wider;
    }
}

static knight_status walk_straight(bool *arrived, knight_path *out, struct kn_trip trip,
                                   int64_t distance)
{
    knight_status status = kn_path_prepare(out, distance, trip.longest);
    *arrived = kn_is_free(trip.board);
    if (status != KNIGHT_OK || (*arrived && !out->squares))
        return status;
    return kn_walk_straight(arrived, out->squares, trip, distance, out->memory.context);
}

static knight_status settle_if_fenced(bool *fenced, knight_path *out, struct kn_trip trip,
                                      double limit)
{
    knight_status status =
        kn_is_fenced(fenced, trip, (size_t)fmin(limit, LARGEST_FENCE), out->memory.context);
    return status == KNIGHT_OK ? kn_path_prepare(out, KNIGHT_UNREACHABLE, 0) : status;
}

static knight_status find(knight_path *out, struct kn_trip trip)
{
    const knight_board *board = trip.board;
    int64_t free_distance = kn_free_distance(trip);
    if (free_distance == KNIGHT_UNREACHABLE || knight_board_is_blocked(board, trip.to))
        return KNIGHT_OK;
    bool is_large = board_area(board) > SMALL_BOARD, done = false;
    knight_status status = KNIGHT_OK;
    if (kn_is_free(board) || is_large)
        status = walk_straight(&done, out, trip, free_distance);
    if (status == KNIGHT_OK && !done && is_large)
        status = settle_if_fenced(&done, out, trip, SMALL_FENCE);
    if (status != KNIGHT_OK || done)
        return status;
    status = search_outwards(out, trip, free_distance);
    if (status != KNIGHT_TOO_LARGE)
        return status;

    /* A fence encloses at most about the square of its length. */
    double blocked = (double)board->blocked_count;
    status = settle_if_fenced(&done, out, trip, 16 * SMALL_FENCE + blocked * blocked);
    return status == KNIGHT_OK && !done ? KNIGHT_TOO_LARGE : status;
}

knight_status knight_path_find(knight_path *out, const knight_board *board, knight_square from,
                               knight_square to, int64_t longest, const knight_context *context)
{
    *out = (knight_path){.distance = KNIGHT_UNREACHABLE, .memory = {.context = context}};
    if (!knight_board_is_open(board, from) || !knight_board_contains(board, to))
        return KNIGHT_INVALID;
    knight_status status = find(out, (struct kn_trip){board, from, to, longest});
    if (status != KNIGHT_OK)
        kn_path_prepare(out, KNIGHT_UNREACHABLE, 0);
    return status;
}

knight_cost knight_path_cost(const knight_board *board, knight_square from, knight_square to,
                             int64_t longest)
{
    if (!knight_board_contains(board, from) || !knight_board_contains(board, to))
        return (knight_cost){0};
    struct kn_trip trip = {board, from, to, longest};
    int64_t moves = longest < 0 ? 0 : kn_free_distance(trip);
    double listed = moves > longest ? 0 : (double)moves + 1;
    knight_cost cost = {(listed > 0 ? 1000 : 300) + 60 * listed, sizeof(knight_square) * listed};
    if (kn_is_free(board))
        return cost;
    knight_cost each = knight_board_has_knight(board) ? KN_TILES_COST : KN_SQUARES_COST;
    struct kn_window first = window_with_margin(trip, first_margin(board));
    cost.work += each.work * fmin(board_area(board), (double)KNIGHT_MAX_SEARCH_SQUARES);
    cost.bytes += can_search(first) && board->blocked_bits ? each.bytes * kn_window_area(first) : 0;
    return cost;
}
