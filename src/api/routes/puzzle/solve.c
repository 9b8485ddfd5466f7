/* /tour/solve: the tours that fit some clues, and a hint. */
#include <inttypes.h>

#include "api/fields/paste.h"
#include "api/json/write.h"
#include "api/routes/puzzle/puzzle.h"

enum { MAX_SOLUTIONS = 10000 };

/* What "include" can add: a bit for each of `include_names`. */
enum { INCLUDE_HINT = 1 << 0, INCLUDE_CLUES = 1 << 1 };

static const char *const include_names[] = {"hint", "clues", NULL};

struct question {
    struct clues_slot clues;
    struct integer_slot first_number, max_solutions;
    struct square_slot from, to;
    struct optional_bool closed, open;
    unsigned include;
    const uint64_t *hole_bits; /* that the clues' text shows; or null */
};

struct result {
    const knight_board *board;
    struct notation notation;
    bool includes_hint;
    const int32_t *clues; /* to be included; or null */
    bool must_close;
    knight_solutions found;
    int32_t *grids;
    knight_area memory; /* holds the grids */
};

#define SLOT(member) .offset = offsetof(struct question, member)

static const struct field fields[] = {
    {"clues", &FIELD_CLUES, SLOT(clues)},
    {"first_number", &FIELD_INTEGER, SLOT(first_number), .min = 0, .max = INT64_MAX},
    {"max_solutions", &FIELD_INTEGER, SLOT(max_solutions), .min = 1, .max = MAX_SOLUTIONS},
    {"from", &FIELD_SQUARE, SLOT(from)},
    {"to", &FIELD_SQUARE, SLOT(to)},
    {"closed", &FIELD_OPTIONAL_BOOL, SLOT(closed)},
    {"open", &FIELD_OPTIONAL_BOOL, SLOT(open)},
    {"include", &FIELD_CHOICES, SLOT(include), .choices = include_names},
    {0},
};

static bool read_text(struct call *call, struct question *question, struct board_spec *spec)
{
    if (board_has_size(spec) && !board_decide_size(call, spec))
        return false;
    struct pasted_options options = paste_options(call, spec);
    options.form = PASTED_GRID;
    options.is_clues = true;
    options.demands = (struct pasted_demands){.closed = question->closed, .open = question->open};
    struct paste paste;
    struct notation_error error;
    if (!pasted_read(&paste, question->clues.text, &options, &call->storage, &call->pool, &error))
        return refuse_notation(&call->problem, PROBLEM_UNREADABLE_TOUR, "clues", &error);
    question->hole_bits = paste.tours->hole_bits;
    question->closed = paste.demands.closed;
    question->open = paste.demands.open;
    question->clues.grid =
        (struct grid){paste.tours->rows, paste.tours->columns, paste.tours->values};
    return true;
}

static bool infer_size(struct call *call, void *untyped, struct board_spec *spec)
{
    struct question *question = untyped;
    const struct grid *grid = &question->clues.grid;
    if (question->clues.text && !read_text(call, question, spec))
        return false;
    return !grid->cells || board_imply_size(call, spec, "clues", grid->rows, grid->columns);
}

static bool choose_first_number(struct call *call, struct question *question)
{
    const struct grid *grid = &question->clues.grid;
    int64_t zeros = 0;
    for (int64_t cell = 0; cell < grid->rows * grid->columns; cell++)
        zeros += grid->cells[cell] == 0;

    /* Two may be a slip, which leaves no solution. More were surely meant as no clues at all. */
    if (zeros > 2)
        return refuse(&call->problem, PROBLEM_INVALID_FIELD, "clues",
                      "\"clues\" has %" PRId64 " zeros. In a matrix, write null for an unknown.",
                      zeros);
    if (question->first_number.value > 1)
        return refuse(&call->problem, PROBLEM_INVALID_FIELD, "first_number",
                      "\"first_number\" must be 0 or 1.");
    if (!question->first_number.given)
        question->first_number = (struct integer_slot){.given = true, .value = zeros == 0};
    return true;
}

static bool check_clues(struct call *call, const struct grid *grid, int64_t first, int64_t last)
{
    for (int64_t cell = 0; cell < grid->rows * grid->columns; cell++) {
        int32_t clue = grid->cells[cell];
        if (clue == KNIGHT_EMPTY_CELL)
            continue;
        const knight_square square = {cell / grid->columns, cell % grid->columns};
        if (knight_board_is_blocked(&call->board, square))
            return refuse(&call->problem, PROBLEM_INVALID_FIELD, "clues",
                          "%s has a clue, but is blocked. Leave a hole's cell empty.",
                          square_format(&call->board, square, call->notation).text);
        if (clue < first || clue > last)
            return refuse(&call->problem, PROBLEM_INVALID_FIELD, "clues",
                          "The clue on %s is out of range: a tour of this %" PRId64 "x%" PRId64
                          " board has the numbers %" PRId64 " to %" PRId64 ".%s",
                          square_format(&call->board, square, call->notation).text, grid->rows,
                          grid->columns, first, last,
                          clue < first || first == 0 ? " An unknown is null, or in a text a dot."
                                                     : "");
    }
    return true;
}

/* "from" and "to" are the clues for the two ends, and share those clues' entry in the cache. */
static bool add_end(struct call *call, struct grid *grid, const char *field,
                    struct square_slot *end, int64_t number)
{
    const knight_board *board = &call->board;
    if (!end->given)
        return true;
    if (!grid->cells) {
        size_t cells = (size_t)(board->rows * board->columns);
        *grid = (struct grid){board->rows, board->columns,
                              pool_take(&call->pool, cells, sizeof *grid->cells)};
        if (!grid->cells)
            return refuse_no_memory(&call->problem);
        for (size_t cell = 0; cell < cells; cell++)
            grid->cells[cell] = KNIGHT_EMPTY_CELL;
    }
    int32_t *cell = &grid->cells[end->value.row * board->columns + end->value.column];
    bool is_blocked = knight_board_is_blocked(board, end->value);
    if (is_blocked || (*cell != KNIGHT_EMPTY_CELL && *cell != number))
        return refuse(&call->problem, PROBLEM_INVALID_FIELD, field,
                      "\"%s\" puts %" PRId64 " on %s, which %s.", field, number,
                      square_format(board, end->value, call_notation(call, end->form)).text,
                      is_blocked ? "is blocked" : "has another number");
    *cell = (int32_t)number;
    *end = (struct square_slot){0};
    return true;
}

static bool prepare(struct call *call, void *untyped)
{
    struct question *question = untyped;
    const knight_board *board = &call->board;
    if (!question->max_solutions.given || format_is_picture(call->format))
        question->max_solutions = (struct integer_slot){.given = true, .value = 1};
    question->closed.given = question->open.given = true;
    if (question->hole_bits &&
        !check_status(&call->problem,
                      knight_board_block_bits(&call->board, question->hole_bits, call->context)))
        return false;
    if (!puzzle_prepare(call, question->closed.value, question->open.value,
                        question->max_solutions.value) ||
        !choose_first_number(call, question))
        return false;
    int64_t most = KNIGHT_MAX_MATRIX_SQUARES / (board->rows * board->columns);
    if (question->max_solutions.value > most)
        return refuse(&call->problem, PROBLEM_TOO_LARGE, "max_solutions",
                      "The solutions can have %" PRId64 " cells in all, holes included, so on this "
                      "board \"max_solutions\" can be at most %" PRId64 ".",
                      KNIGHT_MAX_MATRIX_SQUARES, most);
    struct grid *grid = &question->clues.grid;
    int64_t first = question->first_number.value, last = first + knight_board_count_open(board) - 1;
    if (!check_clues(call, grid, first, last) ||
        !add_end(call, grid, "from", &question->from, first) ||
        !add_end(call, grid, "to", &question->to, last))
        return false;
    return grid->cells || !(question->include & INCLUDE_CLUES) ||
           refuse(&call->problem, PROBLEM_MISSING_FIELD, "clues",
                  "\"clues\" is missing, so there are none to include.");
}

static bool solve(struct call *call, const void *untyped_question, void *untyped_result)
{
    const struct question *question = untyped_question;
    struct result *result = untyped_result;
    const knight_board *board = &call->board;
    *result = (struct result){
        board,
        call->notation,
        .includes_hint = question->include & INCLUDE_HINT,
        .clues = question->include & INCLUDE_CLUES ? question->clues.grid.cells : NULL,
        .must_close = question->closed.value,
        .memory.context = call->context};
    size_t max_count = (size_t)question->max_solutions.value;
    result->grids = knight_area_take(
        &result->memory, max_count * (size_t)(board->rows * board->columns), sizeof *result->grids);
    if (!result->grids)
        return refuse_no_memory(&call->problem);
    const knight_puzzle puzzle = {question->clues.grid.cells, (int)question->first_number.value,
                                  question->closed.value, question->open.value,
                                  .wants_hint = result->includes_hint};
    return check_status(&call->problem,
                        knight_puzzle_solve(&result->found, result->grids, max_count, board, puzzle,
                                            call->context));
}

static void clear_result(void *untyped)
{
    struct result *result = untyped;
    knight_area_clear(&result->memory);
}

static void write_hint(struct buffer *out, const struct result *result)
{
    const knight_hint *hint = &result->found.hint;
    if (!hint->reason) {
        json_null(out, "hint");
        return;
    }

    /* The message is for a player, who knows squares by name unless pairs were asked for. */
    struct notation notation = result->notation;
    if (notation.origin == 0 && !notation.column_first)
        notation.form = SQUARE_AS_NAME_ON_BOARD;
    json_open(out, "hint", '{');
    json_square(out, "square", hint->square, result->board, result->notation);
    json_integer(out, "number", hint->number);
    json_string(out, "message", hint_explain(hint, result->board, notation).text);
    json_close(out, '}');
}

static void write_json(struct buffer *out, const void *untyped)
{
    enum { GRIDS_BETWEEN_POLLS = 32 };
    const struct result *result = untyped;
    const knight_solutions *found = &result->found;
    size_t cells = (size_t)(result->board->rows * result->board->columns);
    json_open(out, NULL, '{');
    json_open(out, "solutions", '[');
    for (size_t i = 0; i < found->count && out->status == KNIGHT_OK; i++) {
        json_integer_matrix(out, NULL, result->board, result->grids + i * cells, KNIGHT_EMPTY_CELL);
        if ((i + 1) % GRIDS_BETWEEN_POLLS == 0)
            buffer_poll(out);
    }
    json_close(out, ']');
    json_bool(out, "more", found->more);
    json_bool(out, "unique", found->count == 1 && !found->more);
    if (result->clues)
        json_integer_matrix(out, "clues", result->board, result->clues, KNIGHT_EMPTY_CELL);
    if (result->clues && result->must_close)
        json_bool(out, "closed", true);
    if (result->includes_hint)
        write_hint(out, result);
    json_close(out, '}');
}

/* The picture of a hint must not give the rest away. */
static void draw_hint(struct scene *scene, const struct result *result)
{
    const knight_hint *hint = &result->found.hint;
    if (!hint->reason) {
        scene_say(scene, "There is no hint: %s.",
                  result->found.more ? "the solutions agree on no empty square"
                                     : "the grid is full");
        return;
    }
    scene_mark(scene, hint->square, MARK_TARGET);
    scene->meanings[MARK_TARGET] = "the hint's square";
    scene_say(scene, "%s",
              hint_explain(hint, result->board, caption_notation(scene, SQUARE_AS_PAIR)).text);
}

static bool draw(struct call *call, const void *untyped_question, const void *untyped_result,
                 struct scene *scene)
{
    const struct question *question = untyped_question;
    const struct result *result = untyped_result;
    const int32_t *clues = question->clues.grid.cells;
    bool is_solved = result->found.count > 0;
    if (is_solved && result->clues && !result->includes_hint) {
        puzzle_draw_sheet(scene, call, clues, (int)question->first_number.value,
                          question->closed.value, question->open.value);
        return true;
    }
    puzzle_draw(scene, &call->board, clues,
                is_solved && !result->includes_hint ? result->grids : clues);
    if (is_solved && result->includes_hint) {
        draw_hint(scene, result);
        return true;
    }
    scene_say(scene, !is_solved ? "No " : result->found.more ? "One " : "The only ");
    puzzle_say_tour(scene, &call->board, question->closed.value, question->open.value);
    scene_say(scene, !is_solved           ? " fits the clues."
                     : result->found.more ? " that fits; there are more."
                                          : " that fits the clues.");
    return true;
}

const struct route solve_route = {
    .path = "/tour/solve",
    .fields = fields,
    .question_size = sizeof(struct question),
    .result_size = sizeof(struct result),
    .takes_board = true,
    .infer_size = infer_size,
    .prepare = prepare,
    .solve = solve,
    .clear_result = clear_result,
    .write_json = write_json,
    .draw = draw,
};
