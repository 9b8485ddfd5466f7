/* The answers that are tables: the chance after each number of moves (the curve), the chance from
 * each start, and the chance of ending on each square. All come from stepping, which passes through
 * every move and every square anyway. They hold plain doubles, so stepping can end as soon as the
 * chances have underflowed to 0. */
#include "solver/base.h"
#include "solver/blocked.h"
#include "solver/pacer.h"
#include "solver/probability/stepper.h"
#include "solver/probability/walk.h"

/* A double underflows at e^-745. The rest is a margin for the rough rate of decay. */
#define LOG_DECAY_TO_UNDERFLOW 760.0

/* The work of writing one number of a table, tuned by hand. */
#define WORK_PER_ENTRY 10.0

/* The steps until the walk ends or every chance has underflowed.
 *
 * Over many moves a walk spreads like heat. In an h by w rectangle with cold edges, heat decays by
 * a factor of exp(-variance * pi^2 / 2 * (1 / h^2 + 1 / w^2)) a step. A leap can overshoot an edge,
 * so the rectangle is taken to be one leap larger on each side. */
static double expected_steps(const struct kn_layout *layout, int64_t moves)
{
    double margin = 2 * layout->board->piece.b;
    double height = (double)layout->height + margin, width = (double)layout->width + margin;
    double log_decay_per_step = kn_leap_variance(layout->board) * M_PI * M_PI / 2 *
                                (1 / (height * height) + 1 / (width * width));
    double steps_to_notice = 2 * KN_STEPS_PER_RESCALE; /* underflow shows only at a rescaling */
    return fmin((double)moves, LOG_DECAY_TO_UNDERFLOW / log_decay_per_step + steps_to_notice);
}

static knight_cost table_cost(const struct kn_layout *layout, int64_t moves, double entries)
{
    knight_cost cost = kn_stepper_cost(layout, expected_steps(layout, moves));
    cost.work += WORK_PER_ENTRY * entries;
    return cost;
}

/* Cutting the board is sure to be harmless only if the window is empty. */
static struct kn_layout plan_curve(struct kn_walk walk)
{
    struct kn_window window = kn_walk_likely_reach(walk, kn_walk_tail_exponent(walk));
    if (!kn_window_is_unblocked(walk.board, window))
        window = kn_walk_reach(walk);
    return kn_layout_plan(walk.board, window, KN_SYMMETRIC);
}

static struct kn_layout plan_by_start(const knight_board *board)
{
    return kn_layout_plan(board, kn_window_of_board(board), KN_SYMMETRIC);
}

static struct kn_layout plan_distribution(struct kn_walk walk)
{
    return kn_layout_plan(walk.board, kn_walk_reach(walk), KN_ASYMMETRIC);
}

knight_cost knight_probability_curve_cost(const knight_board *board, knight_square from,
                                          int64_t moves)
{
    struct kn_walk walk = {board, from, moves};
    if (kn_walk_check(walk) != KNIGHT_OK || moves > KNIGHT_MAX_CURVE_MOVES)
        return KN_PAST_LIMIT;
    if (kn_walk_is_safe(walk))
        return (knight_cost){.work = (double)moves};
    struct kn_layout layout = plan_curve(walk);
    return table_cost(&layout, moves, (double)moves);
}

static knight_status step_curve(double *out, struct kn_walk walk, knight_area *area)
{
    struct kn_layout layout = plan_curve(walk);
    struct kn_stepper stepper;
    struct kn_pacer pacer = {.context = area->context};
    knight_status status = kn_layout_build(&layout, &walk.from, area);
    if (status == KNIGHT_OK)
        status = kn_stepper_init(&stepper, &layout, NULL, area, &pacer);
    if (status != KNIGHT_OK)
        return status;
    size_t start_cell = kn_layout_cell(&layout, walk.from);
    out[0] = 1;
    for (int64_t move = 1; status == KNIGHT_OK && move <= walk.moves; move++) {
        if (out[move - 1] == 0) /* a chance never grows */
            return kn_fill(out + move, 0, (size_t)(walk.moves + 1 - move) * sizeof *out,
                           area->context);
        status = kn_stepper_advance(&stepper, 1);
        out[move] = kn_stepper_chance(&stepper, start_cell);
    }
    return status;
}

static knight_status fill_safe_curve(double *out, int64_t moves, const knight_context *context)
{
    struct kn_pacer pacer = {.context = context};
    for (int64_t move = 0; move <= moves; move++) {
        out[move] = 1;
        if (kn_pacer_should_stop(&pacer, WORK_PER_ENTRY))
            return KNIGHT_STOPPED;
    }
    return KNIGHT_OK;
}

knight_status knight_probability_curve(double *out, const knight_board *board, knight_square from,
                                       int64_t moves, const knight_context *context)
{
    struct kn_walk walk = {board, from, moves};
    knight_status status =
        kn_walk_check_with_cost(walk, knight_probability_curve_cost(board, from, moves), context);
    if (status != KNIGHT_OK)
        return status;
    if (kn_walk_is_safe(walk))
        return fill_safe_curve(out, moves, context);
    knight_area area = {.context = context};
    status = step_curve(out, walk, &area);
    knight_area_clear(&area);
    return status;
}

static knight_status copy_matrix(double *out, const struct kn_stepper *stepper)
{
    const struct kn_layout *layout = stepper->layout;
    const knight_board *board = layout->board;
    for (knight_square square = {0, 0}; square.row < board->rows; square.row++) {
        for (square.column = 0; square.column < board->columns; square.column++) {
            if (!knight_board_is_open(board, square))
                *out++ = NAN;
            else if (kn_window_contains(layout->window, square))
                *out++ = kn_stepper_chance(stepper, kn_layout_cell(layout, square));
            else
                *out++ = 0;
            if (kn_pacer_should_stop(stepper->pacer, WORK_PER_ENTRY))
                return KNIGHT_STOPPED;
        }
    }
    return KNIGHT_OK;
}

/* A walk is as likely as its reverse, so the same steps serve both matrices. From a 1 on every
 * square (a null `only`) they give the chance from each start. From a 1 on the square `only` they
 * give the chance of ending on each square. */
static knight_status fill_table_by_stepping(double *out, struct kn_layout layout,
                                            const knight_square *only, int64_t moves,
                                            const knight_context *context)
{
    struct kn_stepper stepper = {0};
    struct kn_pacer pacer = {.context = context};
    knight_area area = {.context = context};
    knight_status status = kn_layout_build(&layout, NULL, &area);
    if (status == KNIGHT_OK)
        status = kn_stepper_init(&stepper, &layout, only, &area, &pacer);
    while (status == KNIGHT_OK && stepper.moves < moves && !kn_stepper_has_underflowed(&stepper))
        status = kn_stepper_advance(&stepper, kn_min(moves - stepper.moves, KN_STEPS_PER_RESCALE));
    if (status == KNIGHT_OK)
        status = copy_matrix(out, &stepper);
    knight_area_clear(&area);
    return status;
}

static knight_cost matrix_cost(struct kn_layout layout, int64_t moves)
{
    int64_t squares = layout.board->rows * layout.board->columns;
    if (squares > KNIGHT_MAX_MATRIX_SQUARES)
        return KN_PAST_LIMIT;
    return table_cost(&layout, moves, (double)squares);
}

knight_cost knight_probability_by_start_cost(const knight_board *board, knight_square unused,
                                             int64_t moves)
{
    (void)unused;
    if (knight_board_is_unbounded(board) || moves < 0 || moves > KNIGHT_MAX_MOVES)
        return KN_PAST_LIMIT;
    return matrix_cost(plan_by_start(board), moves);
}

knight_status knight_probability_by_start(double *out, const knight_board *board, int64_t moves,
                                          const knight_context *context)
{
    if (knight_board_is_unbounded(board) || moves < 0)
        return KNIGHT_INVALID;
    knight_cost cost = knight_probability_by_start_cost(board, (knight_square){0, 0}, moves);
    if (cost.work > knight_max_work(context))
        return KNIGHT_TOO_LARGE;
    return fill_table_by_stepping(out, plan_by_start(board), NULL, moves, context);
}

knight_cost knight_probability_distribution_cost(const knight_board *board, knight_square from,
                                                 int64_t moves)
{
    struct kn_walk walk = {board, from, moves};
    if (kn_walk_check(walk) != KNIGHT_OK)
        return KN_PAST_LIMIT;
    return matrix_cost(plan_distribution(walk), moves);
}

knight_status knight_probability_distribution(double *out, const knight_board *board,
                                              knight_square from, int64_t moves,
                                              const knight_context *context)
{
    struct kn_walk walk = {board, from, moves};
    knight_status status = kn_walk_check_with_cost(
        walk, knight_probability_distribution_cost(board, from, moves), context);
    if (status != KNIGHT_OK)
        return status;
    return fill_table_by_stepping(out, plan_distribution(walk), &from, moves, context);
}
