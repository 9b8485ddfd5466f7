/* /tour/validate: whether a tour is one, and if not, its first fault. */
#include "api/json_write.h"
#include "api/route.h"
#include "api/violation.h"

struct question {
    struct grid grid;
    struct bool_slot classic, closed, empty_is_hole;
};

#define SLOT(member) .offset = offsetof(struct question, member)

static const struct field fields[] = {
    {"grid", &FIELD_GRID, SLOT(grid), .required = "a matrix of move numbers"},
    {"classic", &FIELD_BOOL, SLOT(classic)},
    {"closed", &FIELD_BOOL, SLOT(closed)},
    {"empty_is_hole", &FIELD_BOOL, SLOT(empty_is_hole)},
    {0},
};

static bool measure(struct call *call, void *untyped, struct board_spec *spec)
{
    const struct question *question = untyped;
    return !question->grid.cells ||
           board_imply_size(call, spec, "grid", question->grid.rows, question->grid.columns);
}

/* Never cacheable: a verdict quotes the sender, and costs less than reading the tour did. */
static bool prepare(struct call *call, void *untyped)
{
    const struct question *question = untyped;
    double squares = (double)(question->grid.rows * question->grid.columns);
    call->cost = (knight_cost){8 * squares, sizeof(uint32_t) * squares};
    return true;
}

static bool solve(struct call *call, const void *untyped, struct buffer *out)
{
    static const char *const magic_names[] = {"none", "semi", "full"};
    const struct question *question = untyped;
    knight_tour_rules rules = {.classic = !question->classic.given || question->classic.value,
                               .closed = question->closed.value,
                               .empty_is_hole = question->empty_is_hole.value};
    knight_verdict verdict;
    if (!problem_unless_ok(&call->problem,
                           knight_tour_check_grid(&verdict, &call->board, question->grid.cells,
                                                  rules, call->context)))
        return false;
    json_bool(out, "valid", verdict.violation.fault == KNIGHT_FAULT_NONE);
    json_bool(out, "closed", verdict.closed);
    json_string(out, "magic", magic_names[verdict.magic]);
    json_integer(out, "rows", call->board.rows);
    json_integer(out, "columns", call->board.columns);
    json_integer(out, "holes", verdict.holes);
    json_bool(out, "classic", rules.classic);
    violation_write(out, &verdict,
                    &(struct wording){.board = &call->board, .cells = question->grid.cells});
    return true;
}

const struct route validate_route = {.path = "/tour/validate",
                                     .fields = fields,
                                     .question_size = sizeof(struct question),
                                     .measure = measure,
                                     .prepare = prepare,
                                     .solve = solve};
