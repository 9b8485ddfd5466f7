#include "api/routes/validate/route.h"

#include "api/fields/grid.h"
#include "api/routes/validate/json.h"
#include "api/routes/validate/result.h"
#include "notation/pasted/pasted.h"

/* The work for each square of the tour. */
enum { WORK_TO_JUDGE = 10, WORK_TO_JUDGE_AND_PRINT = 40 };

/* What "include" can add: a bit for each of `include_names`. */
enum { INCLUDE_TOUR = 1 << 0 };

static const char *const include_names[] = {"tour", NULL};

struct question {
    struct grid grid;
    struct squares_slot moves;
    const char *text;
    struct optional_bool_slot classic;
    bool closed, empty_is_hole;
    unsigned include;

    /* What `text` held. A pasted grid is copied to `grid` too. */
    struct pasted_tour *pasted;
    struct placing placing;
};

#define SLOT(member) .offset = offsetof(struct question, member)

static const struct field fields[] = {
    {"grid", &FIELD_GRID, SLOT(grid)},
    {"moves", &FIELD_MOVES, SLOT(moves)},
    {"text", &FIELD_TEXT, SLOT(text)},
    {"classic", &FIELD_OPTIONAL_BOOL, SLOT(classic)},
    {"closed", &FIELD_BOOL, SLOT(closed)},
    {"empty_is_hole", &FIELD_BOOL, SLOT(empty_is_hole)},
    {"include", &FIELD_CHOICES, SLOT(include), .choices = include_names},
    {0},
};

static bool refuse_second_tour(struct call *call, const char *field)
{
    return refuse(
        &call->problem, PROBLEM_INVALID_FIELD, field,
        "Send the tour once: as \"grid\", as \"moves\", or as \"text\" (which a bare body is).");
}

/* A list is put on the board that the request gives, and otherwise gives the board its size. */
static bool place_pasted_list(struct call *call, struct question *question, struct board_spec *spec)
{
    const struct pasted_list *list = &question->pasted->list;
    struct placing *placing = &question->placing;
    if (board_has_size(spec) && !board_decide_size(call, spec))
        return false;
    *placing = (struct placing){.rows = spec->size.rows, .columns = spec->size.columns};
    if (!check_status(&call->problem, pasted_list_place(placing, list, call->context)))
        return false;
    if (list->algebraic && !check_names_are_usable(call, "text", placing->columns))
        return false;
    return board_imply_size(call, spec, "text", placing->rows, placing->columns);
}

static bool read_text(struct call *call, struct question *question, struct board_spec *spec)
{
    question->pasted = pool_take(&call->pool, 1, sizeof *question->pasted);
    if (!question->pasted)
        return refuse_no_memory(&call->problem);
    struct notation_error error;
    if (!pasted_read(question->pasted, question->text, board_piece(spec), &call->storage, &error))
        return refuse_notation(&call->problem, PROBLEM_UNREADABLE_TOUR, "text", &error);
    question->grid = question->pasted->grid;
    if (question->grid.cells)
        return board_imply_size(call, spec, "text", question->grid.rows, question->grid.columns);
    return place_pasted_list(call, question, spec);
}

static bool infer_size(struct call *call, void *untyped, struct board_spec *spec)
{
    struct question *question = untyped;
    if (question->text && question->grid.cells)
        return refuse_second_tour(call, "text");
    if (question->text)
        return read_text(call, question, spec);
    if (question->grid.cells)
        return board_imply_size(call, spec, "grid", question->grid.rows, question->grid.columns);
    return true;
}

static size_t count_squares(const struct question *question)
{
    if (question->grid.cells)
        return (size_t)(question->grid.rows * question->grid.columns);
    return question->pasted ? question->pasted->list.count : question->moves.count;
}

static bool prepare(struct call *call, void *untyped)
{
    const struct question *question = untyped;
    bool has_grid_or_text = question->grid.cells || question->text;
    if (question->moves.given && has_grid_or_text)
        return refuse_second_tour(call, "moves");
    if (!question->moves.given && !has_grid_or_text)
        return refuse(
            &call->problem, PROBLEM_MISSING_FIELD, "grid",
            "There is no tour: send \"grid\", a matrix of move numbers, or \"moves\", a list of "
            "squares, or paste the tour as the body.");
    if (question->moves.given && !check_list_is_not_empty(call, "moves", &question->moves))
        return false;
    double squares = (double)count_squares(question);
    call->cost.work =
        squares * (question->include & INCLUDE_TOUR ? WORK_TO_JUDGE_AND_PRINT : WORK_TO_JUDGE);
    call->cost.bytes = squares * sizeof(uint32_t);

    /* A verdict quotes the sender's own notation, and costs less than reading the tour did. */
    call->cacheable = false;
    return true;
}

static knight_status judge(knight_verdict *verdict, const struct call *call,
                           const struct sent_tour *tour, knight_tour_rules rules)
{
    const knight_board *board = &call->board;
    if (tour->grid.cells)
        return knight_tour_check_grid(verdict, board, tour->grid.cells, rules, call->context);
    if (tour->moves)
        return knight_tour_check_list(verdict, board, tour->moves, tour->move_count, rules,
                                      call->context);
    struct pasted_cursor cursor = {.list = &tour->pasted->list, .placing = tour->placing};
    knight_status status =
        knight_tour_check_stream(verdict, board, pasted_list_stream(&cursor), rules, call->context);
    verdict->first_number = tour->pasted->list.first_move; /* messages count as the sender does */
    return status;
}

static bool solve(struct call *call, const void *untyped_question, void *untyped_result)
{
    const struct question *question = untyped_question;
    struct validate_result *result = untyped_result;
    result->tour = (struct sent_tour){.grid = question->grid,
                                      .moves = question->moves.squares,
                                      .move_count = question->moves.count,
                                      .pasted = question->pasted,
                                      .placing = question->placing};
    result->includes_tour = question->include & INCLUDE_TOUR;
    result->wording = (struct wording){.board = &call->board,
                                       .notation = question->pasted ? question->placing.notation
                                                                    : question->moves.notation,
                                       .cells = question->grid.cells};

    /* Online judges send a grid in JSON, and demand 0 on its top-left square. */
    bool is_json_grid = question->grid.cells && !question->pasted;
    result->classic = question->classic.given ? question->classic.value : is_json_grid;

    knight_tour_rules rules = {.classic = result->classic,
                               .closed = question->closed,
                               .empty_is_hole = question->empty_is_hole};
    return check_status(&call->problem, judge(&result->verdict, call, &result->tour, rules));
}

const struct route validate_route = {
    .path = "/tour/validate",
    .fields = fields,
    .question_size = sizeof(struct question),
    .result_size = sizeof(struct validate_result),
    .takes_board = true,
    .bare_field = "text",
    .infer_size = infer_size,
    .prepare = prepare,
    .solve = solve,
    .writers = {[FORMAT_JSON] = validate_write_json},
};
