#include <stdlib.h>

#include "api/json/write.h"
#include "api/routes/path/path.h"

/* The member "algebraic" is left out where a rank would need more than two digits. */
enum { ALGEBRAIC_MAX_ROWS = 99 };

/* Null for -1, which the library gives for "none" and for "unreachable". */
static void write_moves(struct buffer *out, const char *key, int64_t moves)
{
    if (moves < 0)
        json_null(out, key);
    else
        json_integer(out, key, moves);
}

static void write_path(struct buffer *out, const struct path_result *result)
{
    const knight_board *board = result->board;
    const knight_path *path = &result->route.path;
    bool reachable = path->distance != KNIGHT_UNREACHABLE;
    json_bool(out, "reachable", reachable);
    write_moves(out, "distance", path->distance);
    if (!path->squares) {
        json_null(out, "path");
        if (reachable)
            json_bool(out, "path_omitted", true);
        return;
    }
    size_t count = (size_t)path->distance + 1;
    json_squares(out, "path", path->squares, count, result->board, result->notation);
    if (square_names_fit(board->columns) && board->rows <= ALGEBRAIC_MAX_ROWS)
        json_squares(out, "algebraic", path->squares, count, board,
                     (struct notation){.form = SQUARE_AS_NAME});
}

static void write_visits(struct buffer *out, const struct path_result *result)
{
    const knight_route *route = &result->route;
    if (!route->visits) {
        json_null(out, "visits");
        return;
    }
    json_open(out, "visits", '[');
    for (size_t i = 0; i < route->visit_count; i++) {
        json_open(out, NULL, '{');
        json_square(out, "square", route->visits[i].square, result->board, result->notation);
        json_integer(out, "move", route->visits[i].move);
        json_close(out, '}');
    }
    json_close(out, ']');
}

static void write_paths(struct buffer *out, const struct path_result *result)
{
    const struct path_list *paths = &result->paths;
    json_open(out, "paths", '[');
    size_t cursor = 0;
    for (size_t i = 0; i < paths->count && out->status == KNIGHT_OK; i++) {
        json_squares(out, NULL, path_list_next(paths, &cursor), paths->moves_each + 1,
                     result->board, result->notation);
        buffer_poll(out);
    }
    json_close(out, ']');
    json_bool(out, "paths_truncated", paths->truncated);
}

static int compare_in_reading_order(const void *first, const void *second)
{
    const knight_square *a = first, *b = second;
    int64_t difference = a->row != b->row ? a->row - b->row : a->column - b->column;
    return (difference > 0) - (difference < 0);
}

static void write_best_next(struct buffer *out, const struct path_result *result)
{
    const struct path_check *check = &result->check;
    knight_square squares[KNIGHT_MAX_LEAP_COUNT];
    size_t count = (size_t)knight_board_list_leaps(squares, result->board, check->reached,
                                                   check->progress.best_next_leaps);
    qsort(squares, count, sizeof *squares, compare_in_reading_order);
    json_squares(out, "best_next", squares, count, result->board, result->notation);
}

static void write_progress(struct buffer *out, const struct path_result *result)
{
    const knight_progress *progress = &result->check.progress;
    if (!path_has_progress(result)) {
        json_null(out, "progress");
        return;
    }
    json_open(out, "progress", '{');
    json_integer(out, "moves", progress->moves);
    write_moves(out, "remaining", progress->remaining);
    write_moves(out, "wasted", progress->wasted);
    write_moves(out, "first_detour", progress->first_detour);
    write_best_next(out, result);
    json_close(out, '}');
}

static void write_check(struct buffer *out, const struct path_result *result)
{
    const struct path_check *check = &result->check;
    const knight_verdict verdict = path_verdict(result);
    const struct wording wording = path_wording(result);
    json_open(out, "check", '{');
    json_bool(out, "legal", verdict.violation.fault == KNIGHT_FAULT_NONE);
    json_bool(out, "shortest", check->is_shortest);
    violation_write_json(out, &verdict, &wording);
    if (check->includes_progress)
        write_progress(out, result);
    json_close(out, '}');
}

void path_write_json(struct buffer *out, const void *untyped)
{
    const struct path_result *result = untyped;
    json_open(out, NULL, '{');
    if (result->has_path)
        write_path(out, result);
    if (result->has_visits)
        write_visits(out, result);
    if (result->count)
        json_string(out, "count", result->count);
    if (result->has_paths)
        write_paths(out, result);
    if (result->distances)
        json_integer_matrix(out, "distances", result->board, result->distances, KNIGHT_UNREACHABLE);
    if (result->has_attacked)
        json_chess_squares(out, "attacked", result->attacked, result->board, result->notation);
    if (result->mover)
        json_string(out, "mover", result->mover);
    if (result->moves)
        json_squares(out, "moves", result->moves->squares, result->moves->count, result->board,
                     result->notation);
    if (result->has_check)
        write_check(out, result);
    if (result->check.paste)
        reading_write_json(out, result->check.paste, result->check.paste->tours,
                           result->check.paste->tours->notation.origin, false);
    json_close(out, '}');
}
