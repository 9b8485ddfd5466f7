#include "api/routes/path/json.h"

#include "api/json/write.h"
#include "api/routes/path/result.h"
#include "api/routes/violation.h"

/* The member "algebraic" is left out where a rank would need more than two digits. */
enum { ALGEBRAIC_MAX_ROWS = 99 };

static void write_names(struct buffer *out, const knight_board *board, const knight_path *path)
{
    if (knight_board_is_unbounded(board) || board->columns > ALGEBRAIC_MAX_COLUMNS ||
        board->rows > ALGEBRAIC_MAX_ROWS)
        return;
    json_open(out, "algebraic", '[');
    for (int64_t i = 0; i <= path->distance; i++)
        json_string(out, NULL, square_format(board, path->squares[i], NOTATION_ALGEBRAIC).text);
    json_close(out, ']');
}

static void write_path(struct buffer *out, const knight_board *board, const knight_path *path)
{
    bool reachable = path->distance != KNIGHT_UNREACHABLE;
    json_bool(out, "reachable", reachable);
    if (!reachable) {
        json_null(out, "distance");
        json_null(out, "path");
        return;
    }
    json_integer(out, "distance", path->distance);
    if (!path->squares) {
        json_null(out, "path");
        json_bool(out, "path_omitted", true);
        return;
    }
    json_squares(out, "path", path->squares, (size_t)path->distance + 1);
    write_names(out, board, path);
}

static void write_paths(struct buffer *out, const struct path_list *paths)
{
    json_open(out, "paths", '[');
    size_t cursor = 0;
    for (size_t i = 0; i < paths->count && out->status == KNIGHT_OK; i++) {
        json_squares(out, NULL, path_list_next(paths, &cursor), paths->moves_each + 1);
        json_fail_if_stopped(out);
    }
    json_close(out, ']');
    json_bool(out, "paths_truncated", paths->truncated);
}

static void write_check(struct buffer *out, const knight_board *board,
                        const struct path_check *check)
{
    const knight_verdict verdict = {.violation = check->violation};
    const struct wording wording = {.board = board, .notation = check->notation, .is_path = true};
    json_open(out, "check", '{');
    json_bool(out, "legal", check->violation.fault == KNIGHT_FAULT_NONE);
    json_bool(out, "shortest", check->is_shortest);
    violation_write_json(out, &verdict, &wording);
    json_close(out, '}');
}

void path_write_json(struct buffer *out, const void *untyped)
{
    const struct path_result *result = untyped;
    json_open(out, NULL, '{');
    if (result->has_path)
        write_path(out, result->board, &result->path);
    if (result->count)
        json_string(out, "count", result->count);
    if (result->has_paths)
        write_paths(out, &result->paths);
    if (result->distances)
        json_integer_matrix(out, "distances", result->board, result->distances, KNIGHT_UNREACHABLE);
    if (result->has_check)
        write_check(out, result->board, &result->check);
    json_close(out, '}');
}
