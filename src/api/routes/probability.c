/* /probability: the chance that k random moves never leave the board. */
#include "knight/probability.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "api/fields/grid.h"
#include "api/json/write.h"
#include "api/route.h"

enum part { EXACT, CURVE, BY_START, DISTRIBUTION, EXPECTED_MOVES, PARTS };

static const char *const part_names[PARTS + 1] = {"exact", "curve", "by_start", "distribution",
                                                  "expected_moves"};

static knight_cost (*const part_costs[PARTS])(const knight_board *, knight_square, int64_t) = {
    knight_probability_exact_cost, knight_probability_curve_cost, knight_probability_by_start_cost,
    knight_probability_distribution_cost, knight_expected_moves_cost};

/* Of printing one number. Memory is reserved for a short one; the buffer grows for the rest. */
enum { NUMBER_WORK = 40, NUMBER_BYTES = 2 };

struct question {
    struct integer_slot k, row, column;
    struct square_slot from;
    unsigned include;
};

#define SLOT(member) .offset = offsetof(struct question, member)

static const struct field fields[] = {
    {"k", &FIELD_INTEGER, SLOT(k), .most = KNIGHT_MAX_MOVES, .required = "the number of moves"},
    {"row", &FIELD_INTEGER, SLOT(row), .most = NUMBER_HUGE},
    {"column", &FIELD_INTEGER, SLOT(column), .alias = "col", .most = NUMBER_HUGE},
    {"from", &FIELD_SQUARE, SLOT(from)},
    {"include", &FIELD_CHOICES, SLOT(include), .names = part_names},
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

static bool includes(const struct question *question, enum part part)
{
    return question->include & 1U << part;
}

static size_t numbers_in(enum part part, const knight_board *board, int64_t moves)
{
    if (part == BY_START || part == DISTRIBUTION)
        return (size_t)(board->rows * board->columns);
    return part == CURVE ? (size_t)moves + 1 : 1;
}

static knight_cost estimate(const struct question *question, const knight_board *board,
                            knight_square from, int64_t moves)
{
    knight_cost total = knight_probability_cost(board, from, moves);
    for (enum part part = 0; part < PARTS; part++) {
        if (!includes(question, part))
            continue;
        knight_cost cost = part_costs[part](board, from, moves);
        double numbers = (double)numbers_in(part, board, moves);
        total.work += cost.work + NUMBER_WORK * numbers;
        total.bytes = fmax(total.bytes, cost.bytes + (sizeof(double) + NUMBER_BYTES) * numbers);
    }
    return total;
}

static bool fits_with_moves(const struct call *call, const struct question *question, int64_t moves)
{
    return estimate(question, &call->board, question->from.value, moves).work <= KNIGHT_MAX_WORK;
}

static bool fits_with_side(const struct call *call, const struct question *question, int64_t side)
{
    knight_board board;
    knight_square from = knight_board_fold(&call->board, question->from.value);
    from = (knight_square){from.row < side ? from.row : side / 2,
                           from.column < side ? from.column : side / 2};
    return knight_board_init(&board, side, side, call->board.piece) == KNIGHT_OK &&
           estimate(question, &board, from, question->k.value).work <= KNIGHT_MAX_WORK;
}

/* The largest value below `too_much` that fits, to within a hundredth; -1 if none does. */
static int64_t largest_fitting(const struct call *call, const struct question *question,
                               int64_t too_much,
                               bool (*fits)(const struct call *, const struct question *, int64_t))
{
    int64_t enough = -1;
    while (too_much - enough > 1 + enough / 100) {
        int64_t middle = enough + (too_much - enough) / 2;
        if (fits(call, question, middle))
            enough = middle;
        else
            too_much = middle;
    }
    return enough;
}

static bool refuse_work(struct call *call, const struct question *question)
{
    const knight_board *board = &call->board;
    int64_t moves = largest_fitting(call, question, question->k.value, fits_with_moves);
    int64_t side =
        largest_fitting(call, question, board->rows > board->columns ? board->rows : board->columns,
                        fits_with_side);
    char by_moves[80] = "", by_side[80] = "";
    if (moves >= 0)
        snprintf(by_moves, sizeof by_moves, " On this board, k = %" PRId64 " would fit.", moves);
    if (side >= 8)
        snprintf(by_side, sizeof by_side,
                 " With this k, an empty board of n = %" PRId64 " would fit.", side);
    return refuse(&call->problem, PROBLEM_TOO_LARGE, moves >= 0 ? "k" : "include",
                  "This would take %.2g times the limit on work.%s%s%s",
                  call->cost.work / KNIGHT_MAX_WORK, by_moves, by_side,
                  question->include ? " Asking for less in \"include\" may help too." : "");
}

static bool prepare(struct call *call, void *untyped)
{
    struct question *question = untyped;
    const knight_board *board = &call->board;
    if (!settle_start(call, question) ||
        !square_check_open(call, question->from.given ? "from" : "row", question->from.value))
        return false;
    if ((includes(question, BY_START) || includes(question, DISTRIBUTION)) &&
        !grid_check_size(call, "include", board->rows, board->columns))
        return false;
    if (includes(question, CURVE) && question->k.value > KNIGHT_MAX_CURVE_MOVES)
        return refuse(&call->problem, PROBLEM_TOO_LARGE, "k",
                      "With a curve, the limit on \"k\" is %" PRId64 ".", KNIGHT_MAX_CURVE_MOVES);
    if (!includes(question, DISTRIBUTION)) /* nothing else tells mirror images apart */
        question->from.value = knight_board_fold(board, question->from.value);
    call->cost = estimate(question, board, question->from.value, question->k.value);
    call->cacheable = true;
    return call->cost.work <= KNIGHT_MAX_WORK || refuse_work(call, question);
}

static void describe(const void *untyped, struct buffer *key)
{
    const struct question *question = untyped;
    const int64_t parts[] = {question->k.value, question->from.value.row,
                             question->from.value.column, question->include};
    buffer_add(key, parts, sizeof parts);
}

static knight_status write_exact(const struct call *call, const struct question *question,
                                 struct buffer *out)
{
    knight_fraction exact;
    knight_status status = knight_probability_exact(&exact, &call->board, question->from.value,
                                                    question->k.value, call->context);
    if (status == KNIGHT_OK) {
        json_open(out, "exact", '{');
        json_string(out, "numerator", exact.numerator);
        json_string(out, "denominator", exact.denominator);
        json_string(out, "walks", exact.walks);
        json_close(out, '}');
    }
    knight_fraction_clear(&exact);
    return status;
}

static knight_status find_numbers(double *numbers, const struct call *call,
                                  const struct question *question, enum part part)
{
    const knight_board *board = &call->board;
    knight_square from = question->from.value;
    int64_t moves = question->k.value;
    switch (part) {
    case CURVE:
        return knight_probability_curve(numbers, board, from, moves, call->context);
    case BY_START:
        return knight_probability_by_start(numbers, board, moves, call->context);
    case DISTRIBUTION:
        return knight_probability_distribution(numbers, board, from, moves, call->context);
    default:
        return knight_expected_moves(numbers, board, from, call->context);
    }
}

static knight_status write_numbers(const struct call *call, const struct question *question,
                                   enum part part, struct buffer *out)
{
    knight_area area = {.context = call->context};
    size_t count = numbers_in(part, &call->board, question->k.value);
    double *numbers = knight_area_take(&area, count, sizeof *numbers);
    knight_status status = numbers ? find_numbers(numbers, call, question, part) : KNIGHT_NO_MEMORY;
    if (status == KNIGHT_OK && part == EXPECTED_MOVES)
        json_double(out, part_names[part], *numbers);
    else if (status == KNIGHT_OK && part == CURVE)
        json_doubles(out, part_names[part], numbers, count);
    else if (status == KNIGHT_OK)
        json_double_matrix(out, part_names[part], &call->board, numbers);
    knight_area_clear(&area);
    return status;
}

static bool solve(struct call *call, const void *untyped, struct buffer *out)
{
    const struct question *question = untyped;
    knight_chance chance = {0};
    knight_status status = knight_probability(&chance, &call->board, question->from.value,
                                              question->k.value, call->context);
    json_double(out, "probability", chance.probability);
    json_double(out, "log10", chance.log10);
    for (enum part part = 0; part < PARTS && status == KNIGHT_OK && out->status == KNIGHT_OK;
         part++)
        if (includes(question, part))
            status = part == EXACT ? write_exact(call, question, out)
                                   : write_numbers(call, question, part, out);
    if (status == KNIGHT_TOO_LARGE)
        return refuse(
            &call->problem, PROBLEM_TOO_LARGE, "k",
            "On this board the promised accuracy cannot be reached within the limit on work: the "
            "start's chance is tiny beside that of other squares, or settles too slowly. A smaller "
            "k "
            "or board would fit, as does any k on up to 256 squares.");
    return problem_unless_ok(&call->problem, status);
}

const struct route probability_route = {.path = "/probability",
                                        .fields = fields,
                                        .question_size = sizeof(struct question),
                                        .prepare = prepare,
                                        .describe = describe,
                                        .solve = solve};
