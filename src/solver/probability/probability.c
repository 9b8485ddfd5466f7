#include <math.h>

#include "solver/probability/stepper.h"

static struct kn_sheet plan(const knight_board *board, knight_square from, int64_t moves)
{
    from = knight_board_fold(board, from);
    return kn_sheet_plan(board, kn_window_around(board, from, from, moves * board->piece.b), true);
}

knight_cost knight_probability_cost(const knight_board *board, knight_square from, int64_t moves)
{
    struct kn_sheet sheet = plan(board, from, moves);
    knight_cost step = kn_sheet_step_cost(&sheet);
    return (knight_cost){step.work * (double)moves + step.bytes, 2 * step.bytes};
}

knight_status knight_probability(knight_chance *out, const knight_board *board, knight_square from,
                                 int64_t moves, const knight_context *context)
{
    if (knight_board_is_unbounded(board) || !knight_board_is_open(board, from) || moves < 0 ||
        !knight_board_has_knight(board))
        return KNIGHT_INVALID;
    if (moves > KNIGHT_MAX_MOVES ||
        knight_probability_cost(board, from, moves).work > KNIGHT_MAX_WORK)
        return KNIGHT_TOO_LARGE;
    from = knight_board_fold(board, from);
    struct kn_sheet sheet = plan(board, from, moves);
    struct kn_stepper stepper;
    knight_area area = {.context = context};
    knight_status status = kn_sheet_build(&sheet, &from, &area);
    if (status == KNIGHT_OK)
        status = kn_stepper_init(&stepper, &sheet, &area);
    if (status == KNIGHT_OK)
        status = kn_stepper_advance(&stepper, moves);
    if (status == KNIGHT_OK)
        *out = kn_stepper_chance(&stepper, kn_sheet_cell(&sheet, from));
    knight_area_clear(&area);
    return status;
}
