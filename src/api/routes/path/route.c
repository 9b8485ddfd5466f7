#include "api/routes/path/route.h"

#include <inttypes.h>
#include <math.h>

#include "api/fields/grid.h"
#include "api/routes/path/json.h"
#include "api/routes/path/result.h"
#include "notation/fen.h"

enum {
    MAX_LISTED_MOVES = 100000, /* a longer path gets only its distance */
    DEFAULT_MAX_PATHS = 100,
    LIMIT_ON_MAX_PATHS = 10000,
    WORK_TO_LIST_PATH = 500, /* a rough figure for finding and printing one short path */
};

/* What "include" can add: a bit for each of `include_names`. */
enum { INCLUDE_COUNT = 1 << 0, INCLUDE_PATHS = 1 << 1, INCLUDE_DISTANCES = 1 << 2 };

static const char *const include_names[] = {"count", "paths", "distances", NULL};

struct question {
    struct square_slot from, to;
    bool unbounded, distance_only, avoid_attacked;
    struct squares_slot moves;
    const char *fen;
    unsigned include;
    struct integer_slot max_paths;

    /* With avoid_attacked, a path may leave an attacked start, but may not return to it. */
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
    {"include", &FIELD_CHOICES, SLOT(include), .choices = include_names},
    {"max_paths", &FIELD_INTEGER, SLOT(max_paths), .min = 1, .max = LIMIT_ON_MAX_PATHS},
    {0},
};

static bool infer_size(struct call *call, void *untyped, struct board_spec *spec)
{
    const struct question *question = untyped;
    spec->unbounded = question->unbounded;
    if (question->fen)
        return board_imply_size(call, spec, "fen", KNIGHT_CHESS_SIDE, KNIGHT_CHESS_SIDE);
    return true;
}

static bool check_fields(struct call *call, const struct question *question)
{
    const knight_board *board = &call->board;
    bool needs_target = question->include != INCLUDE_DISTANCES || question->moves.given;
    if (needs_target && !question->to.given)
        return refuse(&call->problem, PROBLEM_MISSING_FIELD, "to",
                      "\"to\" is missing: give the square to reach.");
    if (question->moves.given && !check_list_is_not_empty(call, "moves", &question->moves))
        return false;
    if (question->include & INCLUDE_DISTANCES) {
        if (knight_board_is_unbounded(board))
            return refuse(&call->problem, PROBLEM_INVALID_FIELD, "include",
                          "A matrix of distances needs a bounded board.");
        if (!check_matrix_size(call, "include", board->rows, board->columns))
            return false;
    }
    if (!check_start_is_open(call, "from", question->from.value))
        return false;
    if (question->avoid_attacked && !question->fen)
        return refuse(&call->problem, PROBLEM_MISSING_FIELD, "fen",
                      "\"fen\" is missing: \"avoid_attacked\" needs a chess position.");
    return true;
}

/* Turns the chess position into blocked squares. They are all that matters of it, so its fields are
 * then cleared, and positions that block the same squares share a cache key. */
static bool fold_position_into_board(struct call *call, struct question *question)
{
    knight_position position;
    struct notation_error error;
    if (!fen_read(&position, question->fen, &error))
        return refuse_notation(&call->problem, PROBLEM_INVALID_FIELD, "fen", &error);
    knight_obstacles obstacles;
    const knight_square *to = question->to.given ? &question->to.value : NULL;
    if (!check_status(&call->problem,
                      knight_position_obstacles(&obstacles, &position, question->from.value, to)))
        return false;
    uint64_t blocked = obstacles.occupied;
    if (question->avoid_attacked) {
        uint64_t start = knight_chess_bit(question->from.value);
        blocked |= obstacles.attacked & ~start;
        question->start_is_attacked = (obstacles.attacked & start) != 0;
    }
    question->fen = NULL;
    question->avoid_attacked = false;
    return check_status(&call->problem,
                        knight_board_block_bits(&call->board, &blocked, call->context));
}

static int64_t max_listed_moves(const struct question *question)
{
    return question->distance_only ? -1 : MAX_LISTED_MOVES;
}

static knight_cost estimate(const knight_board *board, const struct question *question)
{
    knight_square from = question->from.value, to = question->to.value;
    knight_cost cost = {0};
    if (question->to.given)
        cost = knight_path_cost(board, from, to, max_listed_moves(question));
    if (question->include &
        (INCLUDE_COUNT | INCLUDE_PATHS)) /* allows for a search by each of them */
        cost.work += 2 * knight_path_count_cost(board, from, to).work;
    if (question->include & INCLUDE_PATHS)
        cost.work += WORK_TO_LIST_PATH * (double)question->max_paths.value;
    if (question->include & INCLUDE_DISTANCES) {
        knight_cost search = knight_path_distances_cost(board);
        double matrix_bytes = sizeof(int32_t) * (double)(board->rows * board->columns);
        cost.work += search.work;
        cost.bytes = fmax(cost.bytes, search.bytes + matrix_bytes);
    }
    return cost;
}

static bool prepare(struct call *call, void *untyped)
{
    struct question *question = untyped;
    if (!check_fields(call, question))
        return false;
    if (question->fen && !fold_position_into_board(call, question))
        return false;

    /* Without "paths", max_paths changes nothing, and so should not change the cache key. */
    if (!question->max_paths.given || !(question->include & INCLUDE_PATHS))
        question->max_paths = (struct integer_slot){.given = true, .value = DEFAULT_MAX_PATHS};

    call->cost = estimate(&call->board, question);
    call->cacheable = !question->moves.given; /* a verdict quotes the sender's own notation */
    return true;
}

static bool find_path(struct call *call, const struct question *question,
                      struct path_result *result)
{
    result->has_path = true;
    knight_status status =
        knight_path_find(&result->path, &call->board, question->from.value, question->to.value,
                         max_listed_moves(question), call->context);
    if (status == KNIGHT_TOO_LARGE)
        return refuse(
            &call->problem, PROBLEM_TOO_LARGE, NULL,
            "Proving a path shortest here would take a search of more than the limit of %" PRId64
            " squares. Any board of up to that many, such as 4096x4096, is answered.",
            KNIGHT_MAX_SEARCH_SQUARES);
    return check_status(&call->problem, status);
}

static bool refuse_all_paths(struct call *call, int64_t distance)
{
    return refuse(&call->problem, PROBLEM_TOO_LARGE, "include",
                  "These paths of %" PRId64
                  " moves cover too much ground to count or list within the limits "
                  "on work (--work-limit) and on a search. Bring the ends closer, or leave out "
                  "\"count\" and \"paths\".",
                  distance);
}

static bool count_paths(struct call *call, const struct question *question,
                        struct path_result *result)
{
    knight_status status = knight_path_count(&result->count, &call->board, question->from.value,
                                             question->to.value, &result->memory);
    if (status == KNIGHT_TOO_LARGE)
        return refuse_all_paths(call, result->path.distance);
    return check_status(&call->problem, status);
}

static bool list_paths(struct call *call, const struct question *question,
                       struct path_result *result)
{
    if (result->path.distance > MAX_LISTED_MOVES)
        return refuse_all_paths(call, result->path.distance);
    result->has_paths = true;
    knight_status status =
        path_list_find(&result->paths, &call->board, question->from.value, question->to.value,
                       (size_t)question->max_paths.value, call->context);
    if (result->paths.is_too_long)
        return check_answer_status(&call->problem, KNIGHT_TOO_LARGE);
    if (status == KNIGHT_TOO_LARGE)
        return refuse_all_paths(call, result->path.distance);
    return check_status(&call->problem, status);
}

static bool find_distances(struct call *call, const struct question *question,
                           struct path_result *result)
{
    const knight_board *board = &call->board;
    result->distances = knight_area_take(&result->memory, (size_t)(board->rows * board->columns),
                                         sizeof *result->distances);
    if (!result->distances)
        return refuse_no_memory(&call->problem);
    return check_status(&call->problem, knight_path_distances(result->distances, board,
                                                              question->from.value, call->context));
}

/* Makes a copy of the call's chessboard on which the start is blocked too. The call's own must stay
 * as it is, because solve() may be run again. */
static bool block_start(knight_board *copy, struct call *call, knight_square start)
{
    const knight_board *board = &call->board;
    uint64_t blocked = knight_chess_bit(start);
    for (knight_square square = {0, 0}; square.row < KNIGHT_CHESS_SIDE; square.row++)
        for (square.column = 0; square.column < KNIGHT_CHESS_SIDE; square.column++)
            if (knight_board_is_blocked(board, square))
                blocked |= knight_chess_bit(square);
    knight_status status = knight_board_init(copy, board->rows, board->columns, board->piece);
    if (status == KNIGHT_OK)
        status = knight_board_block_bits(copy, &blocked, call->context);
    return check_status(&call->problem, status);
}

static bool judge_moves(struct call *call, const struct question *question,
                        struct path_result *result)
{
    const struct squares_slot *moves = &question->moves;
    knight_square from = question->from.value, to = question->to.value;
    knight_board with_start_blocked = {0};
    if (question->start_is_attacked && !block_start(&with_start_blocked, call, from))
        return false;
    const knight_board *board = question->start_is_attacked ? &with_start_blocked : &call->board;
    struct path_check *check = &result->check;
    result->has_check = true;
    check->notation = moves->notation;
    check->violation = knight_path_check(board, from, to, moves->squares, moves->count);
    knight_board_clear(&with_start_blocked);
    check->is_shortest = check->violation.fault == KNIGHT_FAULT_NONE &&
                         (int64_t)moves->count == result->path.distance + 1;
    return true;
}

static bool solve(struct call *call, const void *untyped_question, void *untyped_result)
{
    const struct question *question = untyped_question;
    struct path_result *result = untyped_result;
    result->board = &call->board;
    result->memory.context = call->context;
    if (question->to.given && !find_path(call, question, result))
        return false;
    if ((question->include & INCLUDE_COUNT) && !count_paths(call, question, result))
        return false;
    if ((question->include & INCLUDE_PATHS) && !list_paths(call, question, result))
        return false;
    if ((question->include & INCLUDE_DISTANCES) && !find_distances(call, question, result))
        return false;
    return !question->moves.given || judge_moves(call, question, result);
}

static void clear_result(void *untyped)
{
    struct path_result *result = untyped;
    knight_path_clear(&result->path);
    path_list_clear(&result->paths);
    knight_area_clear(&result->memory);
}

const struct route path_route = {
    .path = "/path",
    .fields = fields,
    .question_size = sizeof(struct question),
    .result_size = sizeof(struct path_result),
    .takes_board = true,
    .infer_size = infer_size,
    .prepare = prepare,
    .solve = solve,
    .clear_result = clear_result,
    .writers = {[FORMAT_JSON] = path_write_json},
};
