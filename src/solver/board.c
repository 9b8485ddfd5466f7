/* The board's geometry. Its blocked squares are in blocked.c. */
#include <assert.h>

#include "solver/base.h"
#include "solver/moves.h"

knight_status knight_board_init_unbounded(knight_board *board, knight_piece piece)
{
    int a = piece.a < piece.b ? piece.a : piece.b;
    int b = piece.a < piece.b ? piece.b : piece.a;
    *board = (knight_board){.piece = {a, b}};
    if (a < 0 || b == 0)
        return KNIGHT_INVALID;
    if (b > KNIGHT_MAX_LEAP)
        return KNIGHT_TOO_LARGE;

    /* These go round the compass, so a leap's opposite is half of the table away. If a = 0 or a =
     * b, each leap is equal to one that stands next to it, and only every other one is kept. */
    const knight_square leaps[] = {{a, b},   {b, a},   {b, -a}, {a, -b},
                                   {-a, -b}, {-b, -a}, {-b, a}, {-a, b}};
    size_t step = a == 0 || a == b ? 2 : 1;
    for (size_t i = 0; i < sizeof leaps / sizeof *leaps; i += step)
        board->leaps[board->leap_count++] = leaps[i];
    return KNIGHT_OK;
}

knight_status knight_board_init(knight_board *board, int64_t rows, int64_t columns,
                                knight_piece piece)
{
    knight_status status = knight_board_init_unbounded(board, piece);
    if (status != KNIGHT_OK)
        return status;
    if (rows < 1 || columns < 1)
        return KNIGHT_INVALID;
    if (rows > KNIGHT_MAX_SIDE || columns > KNIGHT_MAX_SIDE)
        return KNIGHT_TOO_LARGE;
    board->rows = rows;
    board->columns = columns;
    return KNIGHT_OK;
}

knight_square knight_board_fold(const knight_board *board, knight_square square)
{
    if (board->blocked_count > 0 || knight_board_is_unbounded(board))
        return square;
    int64_t row = kn_min(square.row, board->rows - 1 - square.row);
    int64_t column = kn_min(square.column, board->columns - 1 - square.column);
    if (board->rows == board->columns && column > row)
        return (knight_square){column, row};
    return (knight_square){row, column};
}

bool kn_board_can_move(const knight_board *board, knight_square from)
{
    return kn_moves_from(board, from).count > 0;
}

knight_board kn_board_without_blocked(const knight_board *board)
{
    knight_board empty = *board;
    empty.blocked_count = 0;
    empty.blocked_bits = NULL;
    empty.blocked_list = NULL;
    empty.memory = (knight_area){0};
    return empty;
}

knight_board kn_window_as_board(struct kn_window window, knight_piece piece)
{
    knight_board board;
    knight_status status = knight_board_init(&board, window.rows, window.columns, piece);
    assert(status == KNIGHT_OK);
    (void)status;
    return board;
}

struct kn_window kn_window_around(const knight_board *board, knight_square a, knight_square b,
                                  int64_t margin)
{
    assert(margin >= 0);
    knight_square first = {kn_min(a.row, b.row) - margin, kn_min(a.column, b.column) - margin};
    knight_square last = {kn_max(a.row, b.row) + margin, kn_max(a.column, b.column) + margin};
    if (!knight_board_is_unbounded(board)) {
        first = (knight_square){kn_max(first.row, 0), kn_max(first.column, 0)};
        last = (knight_square){kn_min(last.row, board->rows - 1),
                               kn_min(last.column, board->columns - 1)};
    }
    return (struct kn_window){first, last.row - first.row + 1, last.column - first.column + 1};
}

bool kn_window_is_inside(const knight_board *board, struct kn_window window)
{
    assert(!knight_board_is_unbounded(board));
    return window.corner.row > 0 && window.corner.row + window.rows < board->rows &&
           window.corner.column > 0 && window.corner.column + window.columns < board->columns;
}
