/* /path: a shortest path between two squares. */
#include "knight/path.h"

#include "api/json_write.h"
#include "api/route.h"

enum { LONGEST_LISTED = 100000, ALGEBRAIC_MAX_ROWS = 99 };

struct question {
    struct square_slot from, to;
};

#define SLOT(member) .offset = offsetof(struct question, member)

static const struct field fields[] = {
    {"from", &FIELD_SQUARE, SLOT(from), .required = "the square to start on"},
    {"to", &FIELD_SQUARE, SLOT(to), .required = "the square to reach"},
    {0},
};

static bool prepare(struct call *call, void *untyped)
{
    struct question *question = untyped;
    call->cost =
        knight_path_cost(&call->board, question->from.value, question->to.value, LONGEST_LISTED);
    call->cacheable = true;
    return true;
}

static void describe(const void *untyped, struct buffer *key)
{
    const struct question *question = untyped;
    buffer_add(key, &question->from.value, sizeof(knight_square));
    buffer_add(key, &question->to.value, sizeof(knight_square));
}

static void write_path(struct buffer *out, const knight_board *board, const knight_path *path)
{
    bool reachable = path->distance != KNIGHT_UNREACHABLE;
    json_bool(out, "reachable", reachable);
    if (reachable)
        json_integer(out, "distance", path->distance);
    else
        json_null(out, "distance");
    if (!path->squares) {
        json_null(out, "path");
        if (reachable)
            json_bool(out, "path_omitted", true);
        return;
    }
    json_squares(out, "path", path->squares, (size_t)path->distance + 1);
    if (knight_board_is_unbounded(board) || board->columns > ALGEBRAIC_MAX_COLUMNS ||
        board->rows > ALGEBRAIC_MAX_ROWS)
        return;
    json_open(out, "algebraic", '[');
    for (int64_t i = 0; i <= path->distance; i++)
        json_string(out, NULL, square_name(board, path->squares[i], NOTATION_ALGEBRAIC).text);
    json_close(out, ']');
}

static bool solve(struct call *call, const void *untyped, struct buffer *out)
{
    const struct question *question = untyped;
    knight_path path;
    knight_status status = knight_path_find(&path, &call->board, question->from.value,
                                            question->to.value, LONGEST_LISTED, call->context);
    if (status == KNIGHT_OK)
        write_path(out, &call->board, &path);
    knight_path_clear(&path);
    return problem_unless_ok(&call->problem, status);
}

const struct route path_route = {.path = "/path",
                                 .fields = fields,
                                 .question_size = sizeof(struct question),
                                 .prepare = prepare,
                                 .describe = describe,
                                 .solve = solve};
