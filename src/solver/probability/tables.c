/* What a frontend plots: the curve over the moves, and the two matrices. All come from stepping. */
#include "solver/probability/stepper.h"

enum { STEPS_AT_ONCE = 128 };

/* No more steps are needed than it takes for every chance to underflow. The slowest decay is
 * about that of diffusion in a rectangle, which reaches one leap past each edge. */
static double useful_steps(const struct kn_sheet *sheet, int64_t moves)
{
    double margin = 2 * sheet->board->piece.b;
    double height = (double)sheet->height + margin, width = (double)sheet->width + margin;
    double decay = kn_leap_variance(sheet->board) * M_PI * M_PI / 2 *
                   (1 / (height * height) + 1 / (width * width));
    return fmin((double)moves, 760 / decay + 2 * STEPS_AT_ONCE);
}

static knight_cost table_cost(const struct kn_sheet *sheet, int64_t moves, double entries)
{
    knight_cost cost = kn_stepper_cost(sheet, useful_steps(sheet, moves));
    cost.work += 10 * entries;
    return cost;
}

static struct kn_sheet plan_curve(struct kn_walk walk)
{
    struct kn_window window = kn_walk_likely_reach(walk, kn_walk_rarity(walk));
    return kn_sheet_plan(
        walk.board, kn_window_is_empty(walk.board, window) ? window : kn_walk_reach(walk), true);
}

knight_cost knight_probability_curve_cost(const knight_board *board, knight_square from,
                                          int64_t moves)
{
    struct kn_walk walk = {board, from, moves};
    if (kn_walk_check(walk) != KNIGHT_OK || moves > KNIGHT_MAX_CURVE_MOVES)
        return KN_PAST_LIMIT;
    if (kn_walk_is_safe(walk))
        return (knight_cost){(double)moves, 0};
    struct kn_sheet sheet = plan_curve(walk);
    return table_cost(&sheet, moves, (double)moves);
}

static knight_status step_curve(double *out, struct kn_walk walk, knight_area *area)
{
    struct kn_sheet sheet = plan_curve(walk);
    struct kn_stepper stepper;
    struct kn_pacer pacer = {.context = area->context};
    knight_status status = kn_sheet_build(&sheet, &walk.from, area);
    if (status == KNIGHT_OK)
        status = kn_stepper_init(&stepper, &sheet, NULL, area, &pacer);
    for (int64_t move = 1; status == KNIGHT_OK && move <= walk.moves; move++) {
        if (out[move - 1] > 0)
            status = kn_stepper_advance(&stepper, 1);
        out[move] = kn_stepper_chance(&stepper, kn_sheet_cell(&sheet, walk.from));
    }
    return status;
}

knight_status knight_probability_curve(double *out, const knight_board *board, knight_square from,
                                       int64_t moves, const knight_context *context)
{
    struct kn_walk walk = {board, from, moves};
    knight_status status = kn_walk_admit(walk, knight_probability_curve_cost(board, from, moves));
    if (status != KNIGHT_OK)
        return status;
    for (int64_t move = 0; move <= moves; move++)
        out[move] = 1;
    knight_area area = {.context = context};
    if (!kn_walk_is_safe(walk))
        status = step_curve(out, walk, &area);
    knight_area_clear(&area);
    return status;
}

static knight_status copy_matrix(double *out, const struct kn_stepper *stepper)
{
    const struct kn_sheet *sheet = stepper->sheet;
    const knight_board *board = sheet->board;
    for (knight_square square = {0, 0}; square.row < board->rows; square.row++) {
        for (square.column = 0; square.column < board->columns; square.column++) {
            if (!knight_board_is_open(board, square))
                *out++ = NAN;
            else if (kn_window_contains(sheet->window, square))
                *out++ = kn_stepper_chance(stepper, kn_sheet_cell(sheet, square));
            else
                *out++ = 0;
            if (kn_pacer_stops(stepper->pacer, 10))
                return KNIGHT_STOPPED;
        }
    }
    return KNIGHT_OK;
}

/* The step matrix is symmetric, so the same steps serve both matrices: from ones everywhere they
 * give the chance from each start, and from a single one, where the piece ends. */
static knight_status step_matrix(double *out, struct kn_sheet sheet, const knight_square *only,
                                 int64_t moves, const knight_context *context)
{
    struct kn_stepper stepper = {0};
    struct kn_pacer pacer = {.context = context};
    knight_area area = {.context = context};
    knight_status status = kn_sheet_build(&sheet, NULL, &area);
    if (status == KNIGHT_OK)
        status = kn_stepper_init(&stepper, &sheet, only, &area, &pacer);
    while (status == KNIGHT_OK && stepper.moves < moves && !kn_stepper_has_vanished(&stepper))
        status = kn_stepper_advance(&stepper, kn_min(moves - stepper.moves, STEPS_AT_ONCE));
    if (status == KNIGHT_OK)
        status = copy_matrix(out, &stepper);
    knight_area_clear(&area);
    return status;
}

static knight_cost matrix_cost(struct kn_sheet sheet, int64_t moves)
{
    int64_t squares = sheet.board->rows * sheet.board->columns;
    return squares > KNIGHT_MAX_MATRIX_SQUARES ? KN_PAST_LIMIT
                                               : table_cost(&sheet, moves, (double)squares);
}

knight_cost knight_probability_by_start_cost(const knight_board *board, knight_square unused,
                                             int64_t moves)
{
    (void)unused;
    if (knight_board_is_unbounded(board) || moves < 0 || moves > KNIGHT_MAX_MOVES)
        return KN_PAST_LIMIT;
    return matrix_cost(kn_sheet_plan(board, kn_window_of_board(board), true), moves);
}

knight_status knight_probability_by_start(double *out, const knight_board *board, int64_t moves,
                                          const knight_context *context)
{
    if (knight_board_is_unbounded(board) || moves < 0)
        return KNIGHT_INVALID;
    if (knight_probability_by_start_cost(board, (knight_square){0, 0}, moves).work >
        KNIGHT_MAX_WORK)
        return KNIGHT_TOO_LARGE;
    return step_matrix(out, kn_sheet_plan(board, kn_window_of_board(board), true), NULL, moves,
                       context);
}

knight_cost knight_probability_distribution_cost(const knight_board *board, knight_square from,
                                                 int64_t moves)
{
    struct kn_walk walk = {board, from, moves};
    if (kn_walk_check(walk) != KNIGHT_OK)
        return KN_PAST_LIMIT;
    return matrix_cost(kn_sheet_plan(board, kn_walk_reach(walk), false), moves);
}

knight_status knight_probability_distribution(double *out, const knight_board *board,
                                              knight_square from, int64_t moves,
                                              const knight_context *context)
{
    struct kn_walk walk = {board, from, moves};
    knight_status status =
        kn_walk_admit(walk, knight_probability_distribution_cost(board, from, moves));
    if (status != KNIGHT_OK)
        return status;
    return step_matrix(out, kn_sheet_plan(board, kn_walk_reach(walk), false), &from, moves,
                       context);
}
