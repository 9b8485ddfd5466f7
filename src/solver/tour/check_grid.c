/* Judges a grid of move numbers: first that the numbers are sound, then the moves in order. */
#include "solver/tour/verdict.h"

static const knight_square NOWHERE = {-1, -1};

struct grid {
    const knight_board *board;
    const int32_t *cells;
    int64_t first_number, numbers; /* the numbers allowed are first_number and the next ones */

    /* Each move's square as (row << column_bits | column) + 1, or 0 if the grid lacks the move.
     * Packed that way, it unpacks without a division. */
    uint32_t *places;
    int column_bits;
};

static knight_square square_of_move(const struct grid *grid, int64_t move)
{
    uint32_t place = grid->places[move] - 1;
    return (knight_square){place >> grid->column_bits, place & ((1U << grid->column_bits) - 1)};
}

/* Counts the holes and finds the first number. Returns how many cells hold a number. */
static int64_t survey(knight_verdict *verdict, const knight_board *board, const int32_t *cells,
                      bool empty_is_hole)
{
    size_t area = (size_t)(board->rows * board->columns), empty = 0, zeros = 0;
    for (size_t i = 0; i < area; i++) {
        empty += cells[i] == KNIGHT_EMPTY_CELL;
        zeros += cells[i] == 0;
    }
    size_t numbered_but_blocked = 0;
    for (size_t i = 0; empty_is_hole && board->blocked_count > 0 && i < area; i++)
        numbered_but_blocked +=
            cells[i] != KNIGHT_EMPTY_CELL &&
            knight_board_is_blocked(board, kn_window_square(kn_window_of_board(board), i));
    verdict->first_number = zeros == 0;
    verdict->holes = (int64_t)(empty_is_hole ? empty + numbered_but_blocked : board->blocked_count);
    verdict->squares = (int64_t)area - verdict->holes;
    return (int64_t)(area - empty);
}

/* Notes where each move is, and the first cell whose number is out of range or repeated. */
static void place_numbers(knight_verdict *verdict, const struct grid *grid)
{
    const int32_t *cell = grid->cells;
    for (int64_t row = 0; row < grid->board->rows; row++) {
        for (int64_t column = 0; column < grid->board->columns; column++, cell++) {
            int64_t move = *cell - grid->first_number;
            bool in_range = move >= 0 && move < grid->numbers;
            if (in_range && grid->places[move] == 0) {
                grid->places[move] = (uint32_t)(row << grid->column_bits | column) + 1;
            } else if (*cell != KNIGHT_EMPTY_CELL && !verdict->violation.fault) {
                knight_square square = {row, column};
                if (in_range)
                    verdict->violation = kn_violation(KNIGHT_FAULT_REPEATED_NUMBER, move, square,
                                                      square_of_move(grid, move));
                else
                    verdict->violation =
                        kn_violation(KNIGHT_FAULT_OUT_OF_RANGE, -1, square, square);
            }
        }
    }
}

/* Only for a grid with a bad number, which must then lack a good one. */
static int64_t first_missing_number(const struct grid *grid)
{
    int64_t move = 0;
    while (grid->places[move] != 0)
        move++;
    return move + grid->first_number;
}

static void follow_moves(knight_verdict *verdict, const struct grid *grid)
{
    const knight_board *board = grid->board;
    knight_square before = NOWHERE, square = NOWHERE;
    knight_fault fault = KNIGHT_FAULT_NONE;
    int64_t move = 0;
    for (; move < grid->numbers && !fault; move++) {
        before = square;
        square = square_of_move(grid, move);
        if (board->blocked_count > 0 && knight_board_is_blocked(board, square))
            fault = KNIGHT_FAULT_BLOCKED_SQUARE;
        else if (!knight_board_is_leap(board, before, square) && move > 0)
            fault = KNIGHT_FAULT_ILLEGAL_MOVE;
    }
    verdict->visited = fault ? move - 1 : move;
    if (fault)
        verdict->violation = kn_violation(fault, move - 1, square, before);
}

static void report_incomplete(knight_verdict *verdict, const struct grid *grid)
{
    const knight_board *board = grid->board;
    int64_t move = verdict->visited - 1;
    knight_square last = move >= 0 ? square_of_move(grid, move) : NOWHERE;
    verdict->violation = kn_violation(KNIGHT_FAULT_INCOMPLETE, move, last, last);
    for (int i = 0; move >= 0 && i < board->leap_count; i++) {
        knight_square next = knight_square_add(last, board->leaps[i]);
        if (knight_board_is_open(board, next) &&
            grid->cells[kn_window_index(kn_window_of_board(board), next)] == KNIGHT_EMPTY_CELL)
            verdict->violation.next[verdict->violation.next_count++] = next;
    }
}

static void judge(knight_verdict *verdict, const struct grid *grid, knight_tour_rules rules)
{
    place_numbers(verdict, grid);
    if (verdict->violation.fault) {
        verdict->violation.missing = first_missing_number(grid);
        return;
    }
    follow_moves(verdict, grid);
    if (verdict->violation.fault)
        return;
    if (grid->numbers == 0 || grid->numbers < verdict->squares) {
        report_incomplete(verdict, grid);
        return;
    }
    if (verdict->holes == 0)
        verdict->magic = kn_magic_of(grid->board, grid->cells);
    kn_verdict_finish(verdict, grid->board, rules, square_of_move(grid, 0),
                      square_of_move(grid, grid->numbers - 1));
}

knight_status knight_tour_check_grid(knight_verdict *out, const knight_board *board,
                                     const int32_t *cells, knight_tour_rules rules,
                                     const knight_context *context)
{
    *out = (knight_verdict){0};
    if (knight_board_is_unbounded(board))
        return KNIGHT_INVALID;
    if (board->rows * board->columns > KNIGHT_MAX_MATRIX_SQUARES)
        return KNIGHT_TOO_LARGE;
    struct grid grid = {.board = board, .cells = cells};
    grid.numbers = survey(out, board, cells, rules.empty_is_hole);
    grid.first_number = out->first_number;
    out->numbered = grid.numbers;
    while (INT64_C(1) << grid.column_bits < board->columns)
        grid.column_bits++;

    knight_area area = {.context = context};
    grid.places = knight_area_take_zeroed(&area, (size_t)grid.numbers, sizeof *grid.places);
    if (!grid.places)
        return KNIGHT_NO_MEMORY;
    judge(out, &grid, rules);
    knight_area_clear(&area);
    return KNIGHT_OK;
}
