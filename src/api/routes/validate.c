/* /tour/validate: whether a tour is one, and if not, its first fault. */
#include "api/json/write.h"
#include "api/route.h"
#include "api/routes/violation.h"
#include "notation/pasted/pasted.h"

static const char *const part_names[] = {"tour", NULL};

struct question {
    struct grid grid;
    struct squares_slot moves;
    const char *text;
    struct bool_slot classic, closed, empty_is_hole;
    unsigned include;

    struct pasted *pasted; /* what `text` held; a pasted grid is in `grid` too */
    struct placing placing;
};

#define SLOT(member) .offset = offsetof(struct question, member)

static const struct field fields[] = {
    {"grid", &FIELD_GRID, SLOT(grid)},
    {"moves", &FIELD_MOVES, SLOT(moves)},
    {"text", &FIELD_TEXT, SLOT(text)},
    {"classic", &FIELD_BOOL, SLOT(classic)},
    {"closed", &FIELD_BOOL, SLOT(closed)},
    {"empty_is_hole", &FIELD_BOOL, SLOT(empty_is_hole)},
    {"include", &FIELD_CHOICES, SLOT(include), .names = part_names},
    {0},
};

static bool refuse_second_tour(struct call *call, const char *field)
{
    return refuse(
        &call->problem, PROBLEM_INVALID_FIELD, field,
        "Send the tour once: as \"grid\", as \"moves\", or as \"text\" (which a bare body is).");
}

static bool read_text(struct call *call, struct question *question, struct board_spec *spec)
{
    struct pasted *pasted = question->pasted = pool_take(&call->pool, 1, sizeof *pasted);
    if (!pasted)
        return refuse_no_memory(&call->problem);
    if (!pasted_read(pasted, question->text, board_piece(spec), &call->storage, call))
        return false;
    question->grid = pasted->grid;
    if (pasted->grid.cells)
        return board_imply_size(call, spec, "text", pasted->grid.rows, pasted->grid.columns);
    if (board_has_size(spec) && !board_settle_size(call, spec))
        return false;
    question->placing = (struct placing){.rows = spec->size_rows, .columns = spec->size_columns};
    return pasted_list_place(&question->placing, &pasted->list, call) &&
           board_imply_size(call, spec, "text", question->placing.rows, question->placing.columns);
}

static bool measure(struct call *call, void *untyped, struct board_spec *spec)
{
    struct question *question = untyped;
    if (question->text)
        return question->grid.cells ? refuse_second_tour(call, "text")
                                    : read_text(call, question, spec);
    return !question->grid.cells ||
           board_imply_size(call, spec, "grid", question->grid.rows, question->grid.columns);
}

/* Never cacheable: a verdict quotes the sender, and costs less than reading the tour did. */
static bool prepare(struct call *call, void *untyped)
{
    const struct question *question = untyped;
    bool has_other = question->grid.cells || question->text;
    if (question->moves.given && has_other)
        return refuse_second_tour(call, "moves");
    if (!question->moves.given && !has_other)
        return refuse(
            &call->problem, PROBLEM_MISSING_FIELD, "grid",
            "There is no tour: send \"grid\", a matrix of move numbers, or \"moves\", a list of "
            "squares, or paste the tour as the body.");
    if (question->moves.given && !squares_check_not_empty(call, "moves", &question->moves))
        return false;
    double squares = (double)(question->grid.rows * question->grid.columns) +
                     (double)question->moves.count +
                     (question->pasted ? (double)question->pasted->list.count : 0);
    call->cost = (knight_cost){(question->include ? 40 : 10) * squares, sizeof(uint32_t) * squares};
    return true;
}

static knight_status judge(knight_verdict *verdict, struct wording *wording,
                           const struct call *call, const struct question *question,
                           knight_tour_rules rules)
{
    const knight_board *board = &call->board;
    *wording = (struct wording){
        .board = board, .notation = question->moves.notation, .cells = question->grid.cells};
    if (question->grid.cells)
        return knight_tour_check_grid(verdict, board, question->grid.cells, rules, call->context);
    if (question->moves.given)
        return knight_tour_check_list(verdict, board, question->moves.squares,
                                      question->moves.count, rules, call->context);
    const struct pasted_list *list = &question->pasted->list;
    struct pasted_cursor cursor = {.list = list, .placing = question->placing};
    knight_status status = knight_tour_check_stream(
        verdict, board, (knight_square_stream){list->count, pasted_list_next, &cursor}, rules,
        call->context);
    wording->notation = question->placing.notation;
    verdict->first_number = list->first_move;
    return status;
}

static void write_reading(struct buffer *out, const struct question *question,
                          const knight_verdict *verdict)
{
    const struct pasted *pasted = question->pasted;
    json_open(out, "read_as", '{');
    json_string(out, "form", pasted->grid.cells ? "grid" : "list");
    json_integer(out, "first_number",
                 pasted->grid.cells ? verdict->first_number
                                    : question->placing.notation == NOTATION_PAIRS_FROM_1);
    json_open(out, "skipped_lines", '[');
    for (size_t i = 0; i < pasted->skipped_count; i++)
        json_integer(out, NULL, (int64_t)pasted->skipped_lines[i]);
    json_close(out, ']');
    json_close(out, '}');
}

/* The tour as it was read, so that a page can draw what was pasted. */
static void write_tour(struct buffer *out, const struct question *question)
{
    const struct grid *grid = &question->grid;
    json_open(out, "tour", '{');
    if (grid->cells) {
        json_integer_matrix(out, "grid",
                            &(knight_board){.rows = grid->rows, .columns = grid->columns},
                            grid->cells, KNIGHT_EMPTY_CELL);
    } else if (question->moves.given) {
        json_squares(out, "moves", question->moves.squares, question->moves.count);
    } else {
        struct pasted_cursor cursor = {.list = &question->pasted->list,
                                       .placing = question->placing};
        json_square_stream(out, "moves",
                           (knight_square_stream){cursor.list->count, pasted_list_next, &cursor});
    }
    json_close(out, '}');
}

static bool solve(struct call *call, const void *untyped, struct buffer *out)
{
    static const char *const magic_names[] = {"none", "semi", "full"};
    const struct question *question = untyped;
    bool is_json_grid = question->grid.cells && !question->pasted;
    knight_tour_rules rules = {.classic =
                                   question->classic.given ? question->classic.value : is_json_grid,
                               .closed = question->closed.value,
                               .empty_is_hole = question->empty_is_hole.value};
    knight_verdict verdict;
    struct wording wording;
    if (!problem_unless_ok(&call->problem, judge(&verdict, &wording, call, question, rules)))
        return false;
    json_bool(out, "valid", verdict.violation.fault == KNIGHT_FAULT_NONE);
    json_bool(out, "closed", verdict.closed);
    json_string(out, "magic", magic_names[verdict.magic]);
    json_integer(out, "rows", call->board.rows);
    json_integer(out, "columns", call->board.columns);
    json_integer(out, "holes", verdict.holes);
    json_bool(out, "classic", rules.classic);
    violation_write(out, &verdict, &wording);
    if (question->pasted)
        write_reading(out, question, &verdict);
    if (question->include)
        write_tour(out, question);
    return true;
}

const struct route validate_route = {.path = "/tour/validate",
                                     .fields = fields,
                                     .question_size = sizeof(struct question),
                                     .bare_field = "text",
                                     .measure = measure,
                                     .prepare = prepare,
                                     .solve = solve};
