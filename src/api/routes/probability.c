/* /probability: the chance that k random moves never leave the board. */
#include "knight/probability.h"

#include <inttypes.h>

#include "api/json_write.h"
#include "api/route.h"

struct question {
    struct integer_slot k, row, column;
    struct square_slot from;
};

#define SLOT(member) .offset = offsetof(struct question, member)

static const struct field fields[] = {
    {"k", &FIELD_INTEGER, SLOT(k), .most = KNIGHT_MAX_MOVES, .required = "the number of moves"},
    {"row", &FIELD_INTEGER, SLOT(row), .most = NUMBER_HUGE},
    {"column", &FIELD_INTEGER, SLOT(column), .alias = "col", .most = NUMBER_HUGE},
    {"from", &FIELD_SQUARE, SLOT(from)},
    {0},
};

/* Leaves the start in `from`, however it was given. */
static bool settle_start(struct call *call, struct question *question)
{
    if (question->from.given)
        return (!question->row.given && !question->column.given) ||
               refuse(&call->problem, PROBLEM_INVALID_FIELD, "from",
                      "Give the start as \"from\", or as \"row\" and \"column\", but not both.");
    if (!question->row.given || !question->column.given) {
        const char *missing = question->row.given ? "column" : "row";
        return refuse(
            &call->problem, PROBLEM_MISSING_FIELD, missing,
            "\"%s\" is missing: give the start as \"row\" and \"column\", or as \"from\".",
            missing);
    }
    question->from.value = (knight_square){question->row.value, question->column.value};
    return square_check_on_board(call, question->row.value >= call->board.rows ? "row" : "column",
                                 question->from.value);
}

static bool prepare(struct call *call, void *untyped)
{
    struct question *question = untyped;
    if (!settle_start(call, question))
        return false;
    question->from.value = knight_board_fold(&call->board, question->from.value);
    call->cost = knight_probability_cost(&call->board, question->from.value, question->k.value);
    call->cacheable = true;
    return call->cost.work <= KNIGHT_MAX_WORK ||
           refuse(&call->problem, PROBLEM_TOO_LARGE, "k",
                  "This would take %.3g times the limit on work. Lower k or the board's size.",
                  call->cost.work / KNIGHT_MAX_WORK);
}

static void describe(const struct call *call, const void *untyped, struct buffer *key)
{
    (void)call;
    const struct question *question = untyped;
    const int64_t parts[] = {question->k.value, question->from.value.row,
                             question->from.value.column};
    buffer_add(key, parts, sizeof parts);
}

static bool solve(struct call *call, const void *untyped, struct buffer *out)
{
    const struct question *question = untyped;
    knight_chance chance;
    if (!problem_unless_ok(&call->problem,
                           knight_probability(&chance, &call->board, question->from.value,
                                              question->k.value, call->context)))
        return false;
    json_double(out, "probability", chance.probability);
    json_double(out, "log10", chance.log10);
    return true;
}

const struct route probability_route = {.path = "/probability",
                                        .fields = fields,
                                        .question_size = sizeof(struct question),
                                        .prepare = prepare,
                                        .describe = describe,
                                        .solve = solve};
