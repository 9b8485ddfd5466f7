/* /tour/validate: whether a tour is one, and if not, its first fault. */
#include <inttypes.h>

#include "api/fields/paste.h"
#include "api/routes/demands.h"
#include "api/routes/validate/validate.h"

/* The work for each square of the tour. */
enum { WORK_TO_JUDGE = 10, WORK_TO_JUDGE_AND_PRINT = 40 };

/* What "include" can add: a bit for each of `include_names`. */
enum { INCLUDE_TOUR = 1 << 0 };

static const char *const include_names[] = {"tour", NULL};

struct question {
    struct grid grid;
    struct squares_slot moves;
    const char *text;
    struct optional_bool classic, closed, open, empty_is_hole;
    struct square_slot from, to;
    unsigned include;
    unsigned read_as;                     /* an enum pasted_form */
    struct paste *paste;                  /* what `text` held */
    const struct notation_error *refusal; /* null unless some of that is unreadable */
};

#define SLOT(member) .offset = offsetof(struct question, member)

static const struct field fields[] = {
    {"grid", &FIELD_GRID, SLOT(grid)},
    {"moves", &FIELD_MOVES, SLOT(moves)},
    {"text", &FIELD_PASTED_TOUR, SLOT(text)},
    {"read_as", &FIELD_CHOICE, SLOT(read_as), .choices = pasted_form_names},
    {"classic", &FIELD_OPTIONAL_BOOL, SLOT(classic)},
    {"closed", &FIELD_OPTIONAL_BOOL, SLOT(closed)},
    {"open", &FIELD_OPTIONAL_BOOL, SLOT(open)},
    {"from", &FIELD_SQUARE, SLOT(from)},
    {"to", &FIELD_SQUARE, SLOT(to)},
    {"empty_is_hole", &FIELD_OPTIONAL_BOOL, SLOT(empty_is_hole)},
    {"include", &FIELD_CHOICES, SLOT(include), .choices = include_names},
    {0},
};

static bool refuse_second_tour(struct call *call, const char *field)
{
    return refuse(
        &call->problem, PROBLEM_INVALID_FIELD, field,
        "Send the tour once: as \"grid\", as \"moves\", or as \"text\" (which a bare body is).");
}

static bool is_sized_by_text(const struct call *call)
{
    return strcmp(call->sized_by, "text") == 0;
}

/* Blocked squares are on one board, so with no size to choose that, every tour must have the same.
 */
static bool check_sizes_are_equal(struct call *call, const struct paste *paste)
{
    const struct pasted_tour *first = paste->tours;
    for (const struct pasted_tour *tour = first; tour < first + paste->tour_count; tour++)
        if (tour->rows != first->rows || tour->columns != first->columns)
            return refuse(&call->problem, PROBLEM_INVALID_FIELD, "blocked",
                          "\"blocked\" describes one board, but the tour at line %u is on %" PRId64
                          "x%" PRId64 ", and that at line %u on %" PRId64 "x%" PRId64
                          ". Send them apart, or send the size.",
                          first->first_line, first->rows, first->columns, tour->first_line,
                          tour->rows, tour->columns);
    return true;
}

static bool is_half_empty(const struct pasted_tour *grid)
{
    size_t empty = 0;
    for (size_t i = 0; i < grid->count; i++)
        empty += grid->values[i] == KNIGHT_EMPTY_CELL;
    return 2 * empty >= grid->count;
}

/* A text that cannot be read as a tour may be a puzzle's clues, and the message then says so. */
static bool refuse_text(struct call *call, const char *text, struct pasted_options options,
                        struct notation_error *error)
{
    enum { LONGEST_PUZZLE = 16384 };
    if (error->status != KNIGHT_INVALID || strnlen(text, LONGEST_PUZZLE) == LONGEST_PUZZLE)
        return refuse_notation(&call->problem, PROBLEM_UNREADABLE_TOUR, "text", error);
    struct paste clues;
    struct notation_error as_clues;
    options.is_clues = true;
    options.form = PASTED_GRID;
    bool is_read = pasted_read(&clues, text, &options, &call->storage, &call->pool, &as_clues);
    if (is_read && is_half_empty(clues.tours))
        advice_add(&error->advice, error->message, sizeof error->message, CURE_SOLVE);
    bool was_cut_short = !is_read && as_clues.status != KNIGHT_INVALID;
    return refuse_notation(&call->problem, PROBLEM_UNREADABLE_TOUR, "text",
                           was_cut_short ? &as_clues : error);
}

/* With no size given, the call's board takes that of the first tour. If only some of the tours can
 * be read, the refusal waits until those have been judged. */
static bool read_text(struct call *call, struct question *question, struct board_spec *spec)
{
    if (board_has_size(spec) && !board_decide_size(call, spec))
        return false;
    struct pasted_options options = paste_options(call, spec);
    options.form = (enum pasted_form)question->read_as;
    options.empty_is_hole = question->empty_is_hole;
    options.demands = (struct pasted_demands){question->classic, question->closed, question->open};
    struct paste *paste = question->paste = pool_take(&call->pool, 1, sizeof *paste);
    struct notation_error *error = pool_take(&call->pool, 1, sizeof *error);
    if (!paste || !error)
        return refuse_no_memory(&call->problem);
    if (!pasted_read(paste, question->text, &options, &call->storage, &call->pool, error)) {
        if (error->status != KNIGHT_INVALID || paste->tour_count == 0)
            return refuse_text(call, question->text, options, error);
        question->refusal = error;
    }
    question->classic = paste->demands.classic;
    question->closed = paste->demands.closed;
    question->open = paste->demands.open;
    for (size_t i = 0; i < paste->tour_count; i++)
        if (!paste_note_tour(call, &paste->tours[i]))
            return false;
    return spec->size.field ||
           board_imply_size(call, spec, "text", paste->tours->rows, paste->tours->columns);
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
    size_t count = (size_t)(question->grid.rows * question->grid.columns) + question->moves.count;
    for (size_t i = 0; question->paste && i < question->paste->tour_count; i++)
        count += question->paste->tours[i].count;
    return count;
}

/* Which of several tours a picture shows is not known until they are judged. So this allows for the
 * largest, and refuses only if none would fit. */
static bool prepare_picture(struct call *call, const struct question *question)
{
    if (!format_is_picture(call->format))
        return true;
    int64_t rows = call->board.rows, columns = call->board.columns;
    bool one_fits = false;
    for (size_t i = 0; question->paste && i < question->paste->tour_count; i++) {
        const struct pasted_tour *tour = &question->paste->tours[i];
        one_fits |= tour->rows <= picture_max_side(call) && tour->columns <= picture_max_side(call);
        rows = tour->rows > rows ? tour->rows : rows;
        columns = tour->columns > columns ? tour->columns : columns;
    }
    if (!one_fits && !check_picture_fits(call, call->board.rows, call->board.columns))
        return false;
    picture_add_cost(call, rows, columns, count_squares(question));
    return true;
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
    if (!check_not_closed_and_open(call, question->closed.value, question->open.value))
        return false;
    if (question->read_as && !question->text)
        return refuse(&call->problem, PROBLEM_INVALID_FIELD, "read_as",
                      "\"read_as\" is for a pasted tour: send it with \"text\" or a bare body.");
    if (call->board.blocked_count > 0 && is_sized_by_text(call) &&
        !check_sizes_are_equal(call, question->paste))
        return false;
    for (size_t i = 0; question->paste && i < question->paste->tour_count; i++)
        if (!check_notation_fits(call, question->paste->tours[i].columns) ||
            !check_axes_are_clear(call, &question->paste->tours[i], question->from, question->to))
            return false;
    if (question->moves.given && !check_list_is_not_empty(call, "moves", &question->moves))
        return false;
    double squares = (double)count_squares(question);
    call->cost.work =
        squares * (question->include & INCLUDE_TOUR ? WORK_TO_JUDGE_AND_PRINT : WORK_TO_JUDGE);
    call->cost.bytes = squares * sizeof(uint32_t);

    /* A verdict quotes the sender's own notation, and costs less than reading the tour did. */
    call->cacheable = false;
    return prepare_picture(call, question);
}

/* `empty_is_hole` must not make holes of the cells that were pasted as 0 or -1. So such a grid is
 * judged without that rule, on a board where its other empty cells are blocked. */
static knight_status judge_with_holes(struct judged_tour *tour, const struct call *call,
                                      knight_tour_rules rules)
{
    const knight_board *given = &call->board;
    knight_board board = tour->board;
    knight_status status =
        given->blocked_bits
            ? knight_board_block_bits(&board, given->blocked_bits, call->context)
            : knight_board_block(&board, given->blocked_list, given->blocked_count, call->context);
    if (status == KNIGHT_OK)
        status = knight_board_block_bits(&board, tour->pasted->hole_bits, call->context);
    rules.empty_is_hole = false;
    if (status == KNIGHT_OK)
        status = knight_tour_check_grid(&tour->verdict, &board, tour->cells, rules, call->context);
    knight_board_clear(&board);
    return status;
}

static knight_status judge(struct judged_tour *tour, const struct call *call,
                           knight_tour_rules rules)
{
    const knight_board *board = judged_board(tour, &call->board);
    knight_verdict *verdict = &tour->verdict;
    if (tour->pasted && tour->pasted->hole_bits && !tour->wanted_board)
        return judge_with_holes(tour, call, rules);
    if (tour->cells)
        return knight_tour_check_grid(verdict, board, tour->cells, rules, call->context);
    if (!tour->pasted)
        return knight_tour_check_list(verdict, board, tour->moves, tour->move_count, rules,
                                      call->context);
    struct pasted_cursor cursor = {.tour = tour->pasted};
    knight_status status =
        knight_tour_check_stream(verdict, board, pasted_stream(&cursor), rules, call->context);
    verdict->first_number = tour->pasted->first_move; /* messages count as the sender does */
    return status;
}

/* Describes the tour that came as JSON if `pasted` is null, and else that one. */
static void describe_tour(struct judged_tour *tour, const struct call *call,
                          const struct question *question, const struct pasted_tour *pasted)
{
    *tour = (struct judged_tour){.cells = question->grid.cells,
                                 .moves = question->moves.squares,
                                 .move_count = question->moves.count,
                                 .pasted = pasted};
    if (pasted && pasted->form == PASTED_GRID)
        tour->cells = pasted->values;
    knight_board_init_like(&tour->board, pasted ? pasted->rows : call->board.rows,
                           pasted ? pasted->columns : call->board.columns, &call->board);
    if (!is_sized_by_text(call) &&
        (tour->board.rows != call->board.rows || tour->board.columns != call->board.columns))
        tour->wanted_board = &call->board;

    /* Online judges give a grid in these two ways, and demand 0 on its top-left square. */
    bool is_judges_grid = pasted ? pasted->is_judges_grid : question->grid.cells != NULL;
    tour->classic =
        question->classic.given ? question->classic.value : is_judges_grid && !question->from.given;

    /* A grid names no square, so its sender's way of writing them shows only in the demands. */
    enum square_form form = question->moves.form;
    if (tour->cells)
        form = question->from.given ? question->from.form : question->to.form;
    struct notation notation =
        pasted && !tour->cells ? paste_notation(call, pasted) : call_notation(call, form);
    tour->wording = (struct wording){.board = &tour->board,
                                     .notation = notation,
                                     .of_answer = call->notation,
                                     .cells = tour->cells,
                                     .has_unvisited = pasted && pasted->has_unvisited};
}

/* A name such as a1 counts its rank from the bottom, and pasted tours may differ in height. */
static knight_square square_on(const knight_board *board, const struct call *call,
                               struct square_slot square)
{
    if (square.form == SQUARE_AS_NAME)
        square.value.row += board->rows - call->board.rows;
    return square.value;
}

static bool refuse_with_verdicts(struct call *call, const struct notation_error *refusal,
                                 const struct validate_result *result)
{
    struct buffer tours = {.context = call->context, .limit = MAX_ANSWER_SIZE};
    validate_write_tours(&tours, NULL, result);
    char *kept = tours.status ? NULL : pool_take(&call->pool, tours.length + 1, 1);
    if (kept) {
        refuse_notation(&call->problem, PROBLEM_UNREADABLE_TOUR, "text", refusal);
        call->problem.tours = memcpy(kept, buffer_text(&tours), tours.length + 1);
    } else {
        check_answer_status(&call->problem, tours.status ? tours.status : KNIGHT_NO_MEMORY);
    }
    buffer_clear(&tours);
    return false;
}

static bool solve(struct call *call, const void *untyped_question, void *untyped_result)
{
    const struct question *question = untyped_question;
    const struct paste *paste = question->paste;
    struct validate_result *result = untyped_result;
    result->paste = paste;
    result->includes_tour = question->include & INCLUDE_TOUR;
    result->empty_is_hole = question->empty_is_hole.value;
    result->tour_count = paste ? paste->tour_count : 1;
    result->shown = result->tours =
        pool_take(&call->pool, result->tour_count, sizeof *result->tours);
    if (!result->tours)
        return refuse_no_memory(&call->problem);

    knight_square from, to;
    knight_tour_rules rules = {.closed = question->closed.value,
                               .open = question->open.value,
                               .from = question->from.given ? &from : NULL,
                               .to = question->to.given ? &to : NULL,
                               .empty_is_hole = question->empty_is_hole.value};
    for (size_t i = 0; i < result->tour_count; i++) {
        struct judged_tour *tour = &result->tours[i];
        describe_tour(tour, call, question, paste ? &paste->tours[i] : NULL);
        from = square_on(&tour->board, call, question->from);
        to = square_on(&tour->board, call, question->to);
        rules.classic = tour->classic;
        knight_status status =
            i > 0 && knight_should_stop(call->context) ? KNIGHT_STOPPED : judge(tour, call, rules);
        if (status == KNIGHT_OK && paste &&
            tour->verdict.violation.fault == KNIGHT_FAULT_ILLEGAL_MOVE &&
            tour->verdict.numbered == (int64_t)tour->pasted->count)
            status = pasted_grid_is_tour_as_indexes(&tour->is_valid_as_indexes, tour->pasted,
                                                    &call->board, call->context);
        if (!check_status(&call->problem, status))
            return false;
        if (!is_valid(tour) && is_valid(result->shown))
            result->shown = tour;
    }
    call->found_fault = !is_valid(result->shown);
    return !question->refusal || refuse_with_verdicts(call, question->refusal, result);
}

const struct route validate_route = {
    .path = "/tour/validate",
    .fields = fields,
    .question_size = sizeof(struct question),
    .result_size = sizeof(struct validate_result),
    .takes_board = true,
    .infer_size = infer_size,
    .prepare = prepare,
    .solve = solve,
    .write_json = validate_write_json,
    .draw = validate_draw,
};
