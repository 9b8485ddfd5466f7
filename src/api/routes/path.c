/* /path: a shortest path between two squares. */
#include "knight/path.h"

#include <inttypes.h>
#include <math.h>

#include "api/json/write.h"
#include "api/route.h"
#include "api/routes/violation.h"
#include "notation/fen.h"

enum { LONGEST_LISTED = 100000, ALGEBRAIC_MAX_ROWS = 99, USUAL_PATHS = 100, MOST_PATHS = 10000 };

enum part { COUNT = 1, PATHS = 2, DISTANCES = 4 };

static const char *const part_names[] = {"count", "paths", "distances", NULL};

struct question {
    struct square_slot from, to;
    struct bool_slot unbounded, distance_only, avoid_attacked;
    struct squares_slot moves;
    const char *fen;
    unsigned include;
    struct integer_slot max_paths;
    bool start_is_attacked;
};

#define SLOT(member) .offset = offsetof(struct question, member)

static const struct field fields[] = {
    {"from", &FIELD_SQUARE, SLOT(from), .required = "the square to start on"},
    {"to", &FIELD_SQUARE, SLOT(to)},
    {"unbounded", &FIELD_BOOL, SLOT(unbounded)},
    {"distance_only", &FIELD_BOOL, SLOT(distance_only)},
    {"moves", &FIELD_MOVES, SLOT(moves)},
    {"fen", &FIELD_STRING, SLOT(fen)},
    {"avoid_attacked", &FIELD_BOOL, SLOT(avoid_attacked)},
    {"include", &FIELD_CHOICES, SLOT(include), .names = part_names},
    {"max_paths", &FIELD_INTEGER, SLOT(max_paths), .least = 1, .most = MOST_PATHS},
    {0},
};

static bool measure(struct call *call, void *untyped, struct board_spec *spec)
{
    const struct question *question = untyped;
    spec->unbounded = question->unbounded.value;
    return !question->fen || board_imply_size(call, spec, "fen", FEN_SIDE, FEN_SIDE);
}

static bool apply_position(struct call *call, struct question *question)
{
    if (!question->fen)
        return !question->avoid_attacked.value ||
               refuse(&call->problem, PROBLEM_MISSING_FIELD, "fen",
                      "\"fen\" is missing: \"avoid_attacked\" needs a chess position.");
    struct position position;
    if (!fen_read(&position, question->fen, &call->problem))
        return false;
    struct obstacles obstacles = fen_obstacles(position, question->from.value,
                                               question->to.given ? &question->to.value : NULL);
    uint64_t attacked = question->avoid_attacked.value ? obstacles.attacked : 0,
             start = fen_bit(question->from.value);
    uint64_t blocked = obstacles.occupied | (attacked & ~start);
    question->start_is_attacked = attacked & start;
    return problem_unless_ok(&call->problem,
                             knight_board_block_bits(&call->board, &blocked, call->context));
}

static int64_t longest_listed(const struct question *question)
{
    return question->distance_only.value ? -1 : LONGEST_LISTED;
}

static knight_cost estimate(const knight_board *board, const struct question *question)
{
    knight_square from = question->from.value, to = question->to.value;
    knight_cost cost = {0};
    if (question->to.given)
        cost = knight_path_cost(board, from, to, longest_listed(question));
    if (question->include & (COUNT | PATHS))
        cost.work += 2 * knight_path_count_cost(board, from, to).work;
    if (question->include & PATHS)
        cost.work += 500 * (double)question->max_paths.value;
    if (question->include & DISTANCES) {
        knight_cost matrix = knight_path_distances_cost(board);
        cost = (knight_cost){cost.work + matrix.work, fmax(cost.bytes, 2 * matrix.bytes)};
    }
    return cost;
}

static bool prepare(struct call *call, void *untyped)
{
    struct question *question = untyped;
    const knight_board *board = &call->board;
    if (!question->to.given && (question->include != DISTANCES || question->moves.given))
        return refuse(&call->problem, PROBLEM_MISSING_FIELD, "to",
                      "\"to\" is missing: give the square to reach.");
    if (question->moves.given && !squares_check_not_empty(call, "moves", &question->moves))
        return false;
    if ((question->include & DISTANCES) && knight_board_is_unbounded(board))
        return refuse(&call->problem, PROBLEM_INVALID_FIELD, "include",
                      "A matrix of distances needs a bounded board.");
    if ((question->include & DISTANCES) &&
        !grid_check_size(call, "include", board->rows, board->columns))
        return false;
    if (!square_check_open(call, "from", question->from.value) || !apply_position(call, question))
        return false;
    if (!question->max_paths.given || !(question->include & PATHS))
        question->max_paths.value = USUAL_PATHS;
    call->cost = estimate(board, question);
    call->cacheable = !question->moves.given; /* a verdict quotes the sender */
    return true;
}

static void describe(const void *untyped, struct buffer *key)
{
    const struct question *question = untyped;
    knight_square from = question->from.value, to = question->to.value;
    const int64_t parts[] = {from.row,           from.column,
                             question->to.given, to.row,
                             to.column,          question->distance_only.value,
                             question->include,  question->max_paths.value};
    buffer_add(key, parts, sizeof parts);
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

static knight_status write_count(const struct call *call, const struct question *question,
                                 struct buffer *out)
{
    const char *count;
    knight_area area = {.context = call->context};
    knight_status status =
        knight_path_count(&count, &call->board, question->from.value, question->to.value, &area);
    if (status == KNIGHT_OK)
        json_string(out, "count", count);
    knight_area_clear(&area);
    return status;
}

struct listing {
    struct buffer *out;
    int64_t room;
    bool truncated;
};

static bool list_path(void *untyped, const knight_square *squares, int64_t distance)
{
    struct listing *listing = untyped;
    listing->truncated = listing->room-- == 0;
    if (!listing->truncated)
        json_squares(listing->out, NULL, squares, (size_t)distance + 1);
    return !listing->truncated && listing->out->status == KNIGHT_OK;
}

static knight_status write_paths(const struct call *call, const struct question *question,
                                 struct buffer *out)
{
    struct listing listing = {.out = out, .room = question->max_paths.value};
    json_open(out, "paths", '[');
    knight_status status = knight_path_each(list_path, &listing, &call->board, question->from.value,
                                            question->to.value, call->context);
    json_close(out, ']');
    json_bool(out, "paths_truncated", listing.truncated);
    return status;
}

static knight_status write_distances(const struct call *call, const struct question *question,
                                     struct buffer *out)
{
    const knight_board *board = &call->board;
    knight_area area = {.context = call->context};
    int32_t *distances =
        knight_area_take(&area, (size_t)(board->rows * board->columns), sizeof *distances);
    knight_status status =
        distances ? knight_path_distances(distances, board, question->from.value, call->context)
                  : KNIGHT_NO_MEMORY;
    if (status == KNIGHT_OK)
        json_integer_matrix(out, "distances", board, distances, KNIGHT_UNREACHABLE);
    knight_area_clear(&area);
    return status;
}

/* It comes last, because an attacked start, which a path may leave but not return to, is blocked.
 */
static knight_status write_check(struct call *call, const struct question *question,
                                 int64_t distance, struct buffer *out)
{
    const struct squares_slot *moves = &question->moves;
    knight_status status = knight_board_block(&call->board, &question->from.value,
                                              question->start_is_attacked, call->context);
    knight_verdict verdict = {.violation = knight_path_check(&call->board, question->from.value,
                                                             question->to.value, moves->squares,
                                                             moves->count)};
    bool legal = verdict.violation.fault == KNIGHT_FAULT_NONE;
    json_open(out, "check", '{');
    json_bool(out, "legal", legal);
    json_bool(out, "shortest", legal && (int64_t)moves->count == distance + 1);
    violation_write(
        out, &verdict,
        &(struct wording){.board = &call->board, .notation = moves->notation, .is_path = true});
    json_close(out, '}');
    return status;
}

static bool solve(struct call *call, const void *untyped, struct buffer *out)
{
    const struct question *question = untyped;
    knight_path path = {0};
    knight_status status = KNIGHT_OK;
    if (question->to.given) {
        status = knight_path_find(&path, &call->board, question->from.value, question->to.value,
                                  longest_listed(question), call->context);
        write_path(out, &call->board, &path);
        knight_path_clear(&path);
    }
    if (status == KNIGHT_TOO_LARGE)
        return refuse(
            &call->problem, PROBLEM_TOO_LARGE, NULL,
            "Proving a path shortest here would take a search of more than the limit of %" PRId64
            " squares. Any board of up to that many, such as 4096x4096, is answered.",
            KNIGHT_MAX_SEARCH_SQUARES);
    if (status == KNIGHT_OK && (question->include & COUNT))
        status = write_count(call, question, out);
    if (status == KNIGHT_OK && (question->include & PATHS))
        status =
            path.distance > LONGEST_LISTED ? KNIGHT_TOO_LARGE : write_paths(call, question, out);
    if (status == KNIGHT_TOO_LARGE)
        return refuse(
            &call->problem, PROBLEM_TOO_LARGE, "include",
            "These paths of %" PRId64
            " moves cover too much ground to count or list within the limits "
            "on work and on a search. Bring the ends closer, or leave out \"count\" and \"paths\".",
            path.distance);
    if (status == KNIGHT_OK && (question->include & DISTANCES))
        status = write_distances(call, question, out);
    if (status == KNIGHT_OK && question->moves.given)
        status = write_check(call, question, path.distance, out);
    return problem_unless_ok(&call->problem, status);
}

const struct route path_route = {.path = "/path",
                                 .fields = fields,
                                 .question_size = sizeof(struct question),
                                 .measure = measure,
                                 .prepare = prepare,
                                 .describe = describe,
                                 .solve = solve};
