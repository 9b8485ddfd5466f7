#include "api/routes/walk/route.h"

#include <inttypes.h>
#include <math.h>

#include "api/fields/grid.h"
#include "api/json/write.h"
#include "api/routes/walk/json.h"
#include "api/routes/walk/result.h"

/* What "include" can add: a bit for each of `include_names`. */
enum { INCLUDE_DISTRIBUTION = 1 << 0 };

static const char *const include_names[] = {"distribution", NULL};

struct question {
    struct square_slot from, to;
    struct integer_slot k;
    unsigned include;
};

#define SLOT(member) .offset = offsetof(struct question, member)

static const struct field fields[] = {
    {"from", &FIELD_SQUARE, SLOT(from), .required = "the square to start on"},
    {"to", &FIELD_SQUARE, SLOT(to)},
    {"k", &FIELD_INTEGER, SLOT(k), .max = KNIGHT_MAX_MOVES},
    {"include", &FIELD_CHOICES, SLOT(include), .choices = include_names},
    {0},
};

static bool check_start(struct call *call, struct square_slot from)
{
    if (!check_start_is_open(call, "from", from))
        return false;
    if (knight_board_count_moves(&call->board, from.value) == 0)
        return refuse(
            &call->problem, PROBLEM_INVALID_FIELD, "from",
            "The piece has no legal move from %s, so it cannot walk. Start on a square "
            "that it can leave.",
            square_format(&call->board, from.value, call_notation(call, from.notation)).text);
    return true;
}

static bool check_distribution(struct call *call, const struct question *question)
{
    if (!question->k.given)
        return refuse(&call->problem, PROBLEM_MISSING_FIELD, "k",
                      "\"k\" is missing: a distribution needs the number of moves.");
    return check_matrix_size(call, "include", call->board.rows, call->board.columns);
}

static knight_cost estimate(const knight_board *board, const struct question *question)
{
    knight_cost cost = knight_walk_arrival_cost(board, question->from.value, question->to.value);
    if (!question->k.given)
        return cost;
    knight_cost chances =
        knight_walk_probability_cost(board, question->from.value, question->k.value);
    double numbers = question->include ? (double)(board->rows * board->columns) : 0;
    return (knight_cost){cost.work + chances.work + JSON_WORK_PER_DOUBLE * numbers,
                         fmax(cost.bytes, chances.bytes + sizeof(double) * numbers)};
}

static bool prepare(struct call *call, void *untyped)
{
    struct question *question = untyped;
    if (!check_start(call, question->from) ||
        (question->include & INCLUDE_DISTRIBUTION && !check_distribution(call, question)))
        return false;
    if (!question->to.given)
        question->to = question->from;

    /* An estimate past the limit is not yet a refusal, since the start may be in a small pocket. */
    knight_cost cost = estimate(&call->board, question);
    bool fits = cost.work <= knight_max_work(call->context);
    call->cost = fits ? cost : (knight_cost){.work = knight_max_work(call->context)};
    call->cacheable = true;
    return true;
}

static bool find_arrival(struct call *call, const struct question *question,
                         struct walk_result *result)
{
    knight_square from = question->from.value, to = question->to.value;
    knight_status status =
        knight_walk_arrival(&result->arrival, &call->board, from, to, call->context);
    if (status != KNIGHT_TOO_LARGE)
        return check_status(&call->problem, status);
    return refuse(&call->problem, PROBLEM_TOO_LARGE, call->sized_by,
                  "The piece can reach too much of this board: the limits are %" PRId64
                  " squares, and that on work (--work-limit). A knight on 500x500 would fit.%s",
                  KNIGHT_MAX_WALK_SQUARES,
                  knight_square_equals(from, to) ? ""
                                                 : " Without \"to\", far less work is needed.");
}

static knight_status find_distribution(const struct question *question, struct walk_result *result)
{
    const knight_board *board = result->board;
    result->distribution = knight_area_take(&result->memory, (size_t)(board->rows * board->columns),
                                            sizeof *result->distribution);
    if (!result->distribution)
        return KNIGHT_NO_MEMORY;
    knight_status status =
        knight_walk_distribution(result->distribution, board, question->from.value,
                                 question->k.value, result->memory.context);
    knight_square to = question->to.value;
    if (status == KNIGHT_OK && knight_board_is_open(board, to))
        result->probability = result->distribution[to.row * board->columns + to.column];
    return status;
}

static bool find_chances(struct call *call, const struct question *question,
                         struct walk_result *result)
{
    result->has_probability = true;
    knight_status status =
        question->include & INCLUDE_DISTRIBUTION
            ? find_distribution(question, result)
            : knight_walk_probability(&result->probability, &call->board, question->from.value,
                                      question->to.value, question->k.value, call->context);
    if (status != KNIGHT_TOO_LARGE)
        return check_status(&call->problem, status);
    return refuse(&call->problem, PROBLEM_TOO_LARGE, "k",
                  "Following that many moves on this board would pass the limit on work "
                  "(--work-limit), or that of %" PRId64 " squares. A smaller k would fit, and so "
                  "would any k for a knight on an empty 300x300.",
                  KNIGHT_MAX_WALK_SQUARES);
}

static bool solve(struct call *call, const void *untyped_question, void *untyped_result)
{
    const struct question *question = untyped_question;
    struct walk_result *result = untyped_result;
    *result = (struct walk_result){.board = &call->board, .memory.context = call->context};
    return find_arrival(call, question, result) &&
           (!question->k.given || find_chances(call, question, result));
}

static void clear_result(void *untyped)
{
    struct walk_result *result = untyped;
    knight_area_clear(&result->memory);
}

const struct route walk_route = {
    .path = "/walk",
    .fields = fields,
    .question_size = sizeof(struct question),
    .result_size = sizeof(struct walk_result),
    .takes_board = true,
    .prepare = prepare,
    .solve = solve,
    .clear_result = clear_result,
    .writers = {[FORMAT_JSON] = walk_write_json},
};
