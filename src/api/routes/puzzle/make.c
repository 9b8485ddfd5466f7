/* /tour/puzzle: makes a puzzle that has exactly one solution. */
#include "api/json/write.h"
#include "api/routes/no_tour.h"
#include "api/routes/puzzle/puzzle.h"

enum { LEVEL_EASY = 1, LEVEL_HARD };

static const char *const level_names[] = {"easy", "hard", NULL};

struct question {
    struct integer_slot seed;
    unsigned level;
    bool closed, open;
};

struct result {
    struct no_tour outcome; /* with a `proof`, there is no tour, and the grids mean nothing */
    int32_t *clues, *grid;
    knight_area memory; /* holds the grids */
};

#define SLOT(member) .offset = offsetof(struct question, member)

static const struct field fields[] = {
    {"seed", &FIELD_INTEGER, SLOT(seed), .min = 0, .max = MAX_SEED},
    {"level", &FIELD_CHOICE, SLOT(level), .choices = level_names},
    {"closed", &FIELD_BOOL, SLOT(closed)},
    {"open", &FIELD_BOOL, SLOT(open)},
    {0},
};

static bool prepare(struct call *call, void *untyped)
{
    struct question *question = untyped;
    question->seed.given = true;
    question->level = question->level ? question->level : LEVEL_EASY;
    return puzzle_prepare(call, question->closed, question->open, 2);
}

static bool solve(struct call *call, const void *untyped_question, void *untyped_result)
{
    const struct question *question = untyped_question;
    struct result *result = untyped_result;
    const knight_board *board = &call->board;
    *result = (struct result){
        {board, {.closed = question->closed, .open = question->open}, .notation = call->notation},
        .memory.context = call->context};
    size_t cells = (size_t)(board->rows * board->columns);
    result->clues = knight_area_take(&result->memory, 2 * cells, sizeof *result->clues);
    if (!result->clues)
        return refuse_no_memory(&call->problem);
    result->grid = result->clues + cells;
    const knight_puzzle_wish wish = {(uint64_t)question->seed.value, question->closed,
                                     question->open, .hard = question->level == LEVEL_HARD};
    return check_status(&call->problem,
                        knight_puzzle_make(&result->outcome.tour, result->clues, result->grid,
                                           board, wish, call->context));
}

static void clear_result(void *untyped)
{
    struct result *result = untyped;
    knight_area_clear(&result->memory);
}

static void write_json(struct buffer *out, const void *untyped)
{
    const struct result *result = untyped;
    const knight_board *board = result->outcome.board;
    json_open(out, NULL, '{');
    json_bool(out, "exists", !result->outcome.tour.proof);
    if (result->outcome.tour.proof) {
        no_tour_write_json(out, &result->outcome);
        json_null(out, "clues");
        json_null(out, "clue_count");
        json_null(out, "grid");
    } else {
        int64_t count = 0;
        for (int64_t cell = 0; cell < board->rows * board->columns; cell++)
            count += result->clues[cell] != KNIGHT_EMPTY_CELL;
        json_integer_matrix(out, "clues", board, result->clues, KNIGHT_EMPTY_CELL);
        json_integer(out, "clue_count", count);
        json_integer_matrix(out, "grid", board, result->grid, KNIGHT_EMPTY_CELL);
    }
    json_close(out, '}');
}

static bool draw(struct call *call, const void *untyped_question, const void *untyped_result,
                 struct scene *scene)
{
    const struct question *question = untyped_question;
    const struct result *result = untyped_result;
    if (result->outcome.tour.proof) {
        picture_show_board(scene, &call->board, MARK_HOLE);
        no_tour_draw(scene, &result->outcome);
        return true;
    }
    puzzle_draw_sheet(scene, call, result->clues, 1, question->closed, question->open);
    return true;
}

const struct route puzzle_route = {
    .path = "/tour/puzzle",
    .fields = fields,
    .question_size = sizeof(struct question),
    .result_size = sizeof(struct result),
    .takes_board = true,
    .prepare = prepare,
    .solve = solve,
    .clear_result = clear_result,
    .write_json = write_json,
    .draw = draw,
};
