/* /walk: the piece that chooses evenly among its legal moves, and so never leaves the board. */
#include <inttypes.h>
#include <math.h>

#include "api/json/write.h"
#include "api/routes/walk/walk.h"
#include "base/buffer.h"

/* What "include" can add: a bit for each of `include_names`. */
enum { INCLUDE_DISTRIBUTION = 1 << 0 };

static const char *const include_names[] = {"distribution", NULL};

#define SLOT(member) .offset = offsetof(struct walk_question, member)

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
        return refuse(&call->problem, PROBLEM_INVALID_FIELD, "from",
                      "The piece has no legal move from %s, so it cannot walk. Start on a square "
                      "that it can leave.",
                      square_format(&call->board, from.value, call_notation(call, from.form)).text);
    return true;
}

static bool check_distribution(struct call *call, const struct walk_question *question)
{
    if (!question->k.given)
        return refuse(&call->problem, PROBLEM_MISSING_FIELD, "k",
                      "\"k\" is missing: a distribution needs the number of moves.");
    return check_matrix_size(call, "include", call->board.rows, call->board.columns);
}

static knight_cost cost_of_chances(const knight_board *board, const struct walk_question *question)
{
    if (!question->k.given)
        return (knight_cost){0};
    knight_cost cost = knight_walk_probability_cost(board, question->from.value, question->k.value);
    double numbers = question->include ? (double)(board->rows * board->columns) : 0;
    return (knight_cost){cost.work + (double)JSON_WORK_PER_DOUBLE * numbers,
                         cost.bytes + sizeof(double) * numbers};
}

/* Past the limit on work, the library still looks for a small pocket, which needs little memory. */
static bool lacks_memory(const struct call *call, knight_cost cost)
{
    return cost.work <= knight_max_work(call->context) && !call_has_memory_for(call, cost.bytes);
}

/* The two halves are computed in turn, and each is held to the limit on work by itself. */
static void estimate(struct call *call, struct walk_question *question)
{
    const double max_work = knight_max_work(call->context);
    const knight_square from = question->from.value;
    knight_cost arrival = knight_walk_arrival_cost(&call->board, from, question->to.value);
    if (question->k.given) { /* the mean is then left out if it is too large, and so is the share */
        const knight_cost share = knight_walk_arrival_cost(&call->board, from, from);
        question->skips_mean = lacks_memory(call, arrival);
        question->skips_share = lacks_memory(call, share);
        if (question->skips_mean || arrival.work > max_work)
            arrival = question->skips_share ? (knight_cost){0} : share;
    }
    knight_cost chances = cost_of_chances(&call->board, question);
    call->cost = (knight_cost){arrival.work + chances.work, fmax(arrival.bytes, chances.bytes)};
    if (fmax(arrival.work, chances.work) > max_work) /* a pocket needs no memory reserved */
        call->cost = (knight_cost){.work = max_work};
    picture_add_cost(call, call->board.rows, call->board.columns, 0);
}

static bool prepare(struct call *call, void *untyped)
{
    struct walk_question *question = untyped;
    if (format_is_picture(call->format)) /* it shows the distribution if there is one */
        question->include = question->k.given ? INCLUDE_DISTRIBUTION : 0;
    if (!check_piece_is_two_way(call) || !check_start(call, question->from) ||
        !check_picture_fits(call, call->board.rows, call->board.columns) ||
        (question->include & INCLUDE_DISTRIBUTION && !check_distribution(call, question)))
        return false;
    if (!question->to.given)
        question->to = question->from;
    estimate(call, question);
    call->cacheable = true;
    return true;
}

static bool find_arrival(struct call *call, const struct walk_question *question,
                         struct walk_result *result)
{
    knight_square from = question->from.value, to = question->to.value;
    knight_status status =
        knight_walk_arrival(&result->arrival, &call->board, from, to, call->context);
    if (status != KNIGHT_TOO_LARGE)
        return check_status(&call->problem, status);
    return refuse(
        &call->problem, PROBLEM_TOO_LARGE, call->sized_by,
        "This board is too large for \"expected_moves\": the limits are that on work "
        "(--work-limit), and %" PRId64 " squares. %s%s",
        KNIGHT_MAX_WALK_SQUARES,
        knight_board_has_leaper(&call->board)
            ? "A knight on 500x500 would fit, as would a walled-in pocket of 300x300 on any board."
            : "Try a smaller board.",
        knight_square_equals(from, to) ? "" : " Without \"to\", far less work is needed.");
}

/* With `k`, the question is about the chances, so what else is too large is left out. */
static bool find_arrival_if_it_fits(struct call *call, const struct walk_question *question,
                                    knight_arrival *arrival)
{
    knight_square from = question->from.value, to = question->to.value;
    knight_status status = KNIGHT_TOO_LARGE;
    if (!question->skips_mean)
        status = knight_walk_arrival(arrival, &call->board, from, to, call->context);
    if (status != KNIGHT_TOO_LARGE)
        return check_status(&call->problem, status);

    /* The time to return costs just what the share does, so that would be too large as well. */
    const bool tries_share = !question->skips_share && !knight_square_equals(from, to);
    status = tries_share ? knight_walk_share(&arrival->share, &call->board, from, to, call->context)
                         : KNIGHT_TOO_LARGE;
    if (status == KNIGHT_TOO_LARGE)
        arrival->share = NAN;
    arrival->expected_moves = arrival->share == 0 ? INFINITY : NAN;
    return status == KNIGHT_TOO_LARGE || check_status(&call->problem, status);
}

static knight_status find_distribution(const struct walk_question *question,
                                       struct walk_result *result)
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

static bool find_chances(struct call *call, const struct walk_question *question,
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
                  "(--work-limit), or that of %" PRId64 " squares. A smaller k would fit%s.",
                  KNIGHT_MAX_WALK_SQUARES,
                  knight_board_has_leaper(&call->board)
                      ? ", and so would any k for a knight on an empty 300x300"
                      : "");
}

static bool solve(struct call *call, const void *untyped_question, void *untyped_result)
{
    const struct walk_question *question = untyped_question;
    struct walk_result *result = untyped_result;
    *result = (struct walk_result){.board = &call->board, .memory.context = call->context};
    if (!question->k.given)
        return find_arrival(call, question, result);
    return find_chances(call, question, result) &&
           find_arrival_if_it_fits(call, question, &result->arrival);
}

static void clear_result(void *untyped)
{
    struct walk_result *result = untyped;
    knight_area_clear(&result->memory);
}

static void write_json(struct buffer *out, const void *untyped)
{
    const struct walk_result *result = untyped;
    json_open(out, NULL, '{');
    json_double(out, "expected_moves", result->arrival.expected_moves); /* null if infinite */
    if (isnan(result->arrival.expected_moves))
        json_bool(out, "expected_moves_omitted", true);
    json_double(out, "share", result->arrival.share);
    if (isnan(result->arrival.share))
        json_bool(out, "share_omitted", true);
    if (result->has_probability)
        json_double(out, "probability", result->probability);
    if (result->distribution)
        json_double_matrix(out, "distribution", result->board, result->distribution);
    json_close(out, '}');
}

const struct route walk_route = {
    .path = "/walk",
    .fields = fields,
    .question_size = sizeof(struct walk_question),
    .result_size = sizeof(struct walk_result),
    .takes_board = true,
    .prepare = prepare,
    .solve = solve,
    .clear_result = clear_result,
    .write_json = write_json,
    .draw = walk_draw,
};
