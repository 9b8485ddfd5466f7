/* The board's geometry. Its blocked squares are in blocked.c. */
#include "solver/base.h"

knight_status knight_board_init_unbounded(knight_board *board, knight_piece piece)
{
    int a = piece.a < piece.b ? piece.a : piece.b;
    int b = piece.a < piece.b ? piece.b : piece.a;
    *board = (knight_board){.piece = {a, b}};
    if (a < 0 || b == 0)
        return KNIGHT_INVALID;
    if (b > KNIGHT_MAX_LEAP)
        return KNIGHT_TOO_LARGE;
    const knight_square leaps[] = {{a, b},   {b, a},   {b, -a}, {a, -b},
                                   {-a, -b}, {-b, -a}, {-b, a}, {-a, b}};

    /* They go round the compass, so opposite leaps are 4 apart, and any twins stand together. */
    for (int i = 0; i < 8; i += a == 0 || a == b ? 2 : 1)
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
    for (int i = 0; i < board->leap_count; i++)
        if (knight_board_is_open(board, knight_square_add(from, board->leaps[i])))
            return true;
    return false;
}

struct kn_window kn_window_around(const knight_board *board, knight_square a, knight_square b,
                                  int64_t margin)
{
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
    return window.corner.row > 0 && window.corner.row + window.rows < board->rows &&
           window.corner.column > 0 && window.corner.column + window.columns < board->columns;
}
