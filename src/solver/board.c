/* The board's geometry. Its blocked squares are in blocked.c. */
#include "knight/board.h"

#include "solver/base.h"
#include "solver/blocked.h"
#include "solver/moves.h"

static void store_leap(knight_board *board, int index, knight_square leap)
{
    if (index < KN_LEAPER_LEAPS) {
        board->leaps[index] = leap;
        return;
    }
    board->more_leaps[index - KN_LEAPER_LEAPS][0] = (int8_t)leap.row;
    board->more_leaps[index - KN_LEAPER_LEAPS][1] = (int8_t)leap.column;
}

static void forget_piece(knight_board *board)
{
    *board = (knight_board){.rows = board->rows,
                            .columns = board->columns,
                            .blocked_count = board->blocked_count,
                            .blocked_bits = board->blocked_bits,
                            .blocked_list = board->blocked_list,
                            .memory = board->memory};
}

/* The board has no piece yet, and 0 <= a <= b. */
static void set_leaper(knight_board *board, int a, int b)
{
    board->piece = (knight_piece){a, b};
    board->reach = (uint16_t)b;
    board->diagonal_reach = (uint16_t)(a + b);
    board->is_two_way = board->is_symmetric = true;

    /* These go round the compass, so a leap's opposite is half of the table away. If a is 0 or
     * equals b, each leap is the same as one next to it, and only every other one is kept. */
    const knight_square leaps[] = {{a, b},   {b, a},   {b, -a}, {a, -b},
                                   {-a, -b}, {-b, -a}, {-b, a}, {-a, b}};
    size_t step = a == 0 || a == b ? 2 : 1;
    for (size_t i = 0; i < sizeof leaps / sizeof *leaps; i += step)
        board->leaps[board->leap_count++] = leaps[i];
}

knight_status knight_board_init_unbounded(knight_board *board, knight_piece piece)
{
    int a = piece.a < piece.b ? piece.a : piece.b;
    int b = piece.a < piece.b ? piece.b : piece.a;
    *board = (knight_board){0};
    if (a < 0 || b == 0)
        return KNIGHT_INVALID;
    if (b > KNIGHT_MAX_LEAP)
        return KNIGHT_TOO_LARGE;
    set_leaper(board, a, b);
    return KNIGHT_OK;
}

/* The board has no piece yet. */
static void set_list(knight_board *board, const knight_square *leaps, size_t count)
{
    board->is_two_way = board->is_symmetric = true;
    for (const knight_square *leap = leaps; leap < leaps + count; leap++) {
        int64_t rows = kn_abs(leap->row), columns = kn_abs(leap->column);
        store_leap(board, board->leap_count++, *leap);
        board->reach = (uint16_t)kn_max(board->reach, kn_max(rows, columns));
        board->diagonal_reach = (uint16_t)kn_max(board->diagonal_reach, rows + columns);
        board->is_two_way &= kn_is_among(leaps, count, (knight_square){-leap->row, -leap->column});

        /* These two mirrors, used in turn, give all the others. */
        board->is_symmetric &=
            kn_is_among(leaps, count, (knight_square){-leap->row, leap->column}) &&
            kn_is_among(leaps, count, kn_transposed(*leap));
    }
}

knight_status knight_board_set_leaps(knight_board *board, const knight_square *leaps, size_t count)
{
    if (!knight_board_is_valid(board) || count == 0)
        return KNIGHT_INVALID;
    if (count > KNIGHT_MAX_LEAP_COUNT)
        return KNIGHT_TOO_LARGE;
    knight_square sorted[KNIGHT_MAX_LEAP_COUNT];
    for (int done = 0; done < (int)count;) {
        knight_square leap = leaps[done];
        if (kn_min(leap.row, leap.column) < -KNIGHT_MAX_LEAP ||
            kn_max(leap.row, leap.column) > KNIGHT_MAX_LEAP)
            return KNIGHT_TOO_LARGE;
        if ((leap.row == 0 && leap.column == 0) || kn_is_among(sorted, (size_t)done, leap))
            return KNIGHT_INVALID;
        kn_insert_in_reading_order(sorted, &done, leap);
    }
    forget_piece(board);
    set_list(board, sorted, count);

    /* A symmetric piece has all the moves of some leaper. With no more than those, it is one. */
    int a = (int)kn_min(kn_abs(sorted[0].row), kn_abs(sorted[0].column)), b = board->reach;
    if (board->is_symmetric && count == (a == 0 || a == b ? 4 : 8)) {
        forget_piece(board);
        set_leaper(board, a, b);
    }
    return KNIGHT_OK;
}

knight_board kn_board_reversed(const knight_board *board)
{
    knight_board reversed = *board;
    for (int i = 0; i < board->leap_count; i++)
        store_leap(&reversed, i, kn_offset(knight_board_leap(board, i), (knight_square){0, 0}));
    return reversed;
}

static knight_status check_size(int64_t rows, int64_t columns)
{
    if (rows < 1 || columns < 1)
        return KNIGHT_INVALID;
    return rows > KNIGHT_MAX_SIDE || columns > KNIGHT_MAX_SIDE ? KNIGHT_TOO_LARGE : KNIGHT_OK;
}

static knight_status set_size(knight_board *board, int64_t rows, int64_t columns)
{
    knight_status status =
        knight_board_is_valid(board) ? check_size(rows, columns) : KNIGHT_INVALID;
    if (status != KNIGHT_OK) {
        *board = (knight_board){0}; /* or it would be left as the plane */
        return status;
    }
    board->rows = rows;
    board->columns = columns;
    return KNIGHT_OK;
}

knight_status knight_board_init(knight_board *board, int64_t rows, int64_t columns,
                                knight_piece piece)
{
    knight_status status = knight_board_init_unbounded(board, piece);
    return status == KNIGHT_OK ? set_size(board, rows, columns) : status;
}

knight_status knight_board_init_like(knight_board *board, int64_t rows, int64_t columns,
                                     const knight_board *model)
{
    *board = kn_board_without_blocked(model);
    return set_size(board, rows, columns);
}

int knight_board_list_leaps(knight_square *out, const knight_board *board, knight_square from,
                            uint32_t leaps)
{
    int count = 0;
    for (int i = 0; i < board->leap_count; i++)
        if (leaps >> i & 1)
            out[count++] = knight_square_add(from, knight_board_leap(board, i));
    return count;
}

int knight_board_count_moves(const knight_board *board, knight_square from)
{
    knight_square to[KNIGHT_MAX_LEAP_COUNT];
    return kn_list_moves(to, board, from);
}

/* It is the greatest common divisor of the areas that two leaps span. */
int64_t kn_lattice_area(const knight_board *board)
{
    int64_t area = 0;
    for (int i = 0; i < board->leap_count; i++) {
        for (int j = 0; j < i && area != 1; j++) {
            knight_square a = knight_board_leap(board, i), b = knight_board_leap(board, j);
            area = kn_gcd(area, kn_abs(a.row * b.column - a.column * b.row));
        }
    }
    return area;
}

static int64_t dot_product(knight_square a, knight_square b)
{
    return a.row * b.row + a.column * b.column;
}

/* Every move gains at least some headway in the direction, and two squares of the window are at
 * most some room apart in it. That limits the moves between them, unless a leap gains nothing. */
static int64_t max_moves_in_direction(const knight_board *board, struct kn_window window,
                                      knight_square direction)
{
    int64_t headway = INT64_MAX;
    for (int i = 0; i < board->leap_count && headway > 0; i++)
        headway = kn_min(headway, dot_product(knight_board_leap(board, i), direction));
    int64_t room =
        kn_abs(direction.row) * (window.rows - 1) + kn_abs(direction.column) * (window.columns - 1);
    return headway > 0 ? room / headway : INT64_MAX;
}

/* If any direction serves, then so does one that is square to the line between the two outermost
 * leaps, or the leaps' own if they all point the same way. So this tries those, for every pair. */
int64_t kn_max_moves_across(const knight_board *board, struct kn_window window)
{
    int64_t fewest = INT64_MAX;
    for (int i = 0; i < board->leap_count && !board->is_two_way; i++) {
        for (int j = 0; j < board->leap_count; j++) {
            const knight_square a = knight_board_leap(board, i), b = knight_board_leap(board, j);
            knight_square direction =
                i == j ? a : (knight_square){b.column - a.column, a.row - b.row};
            fewest = kn_min(fewest, max_moves_in_direction(board, window, direction));
        }
    }
    return fewest;
}

bool knight_board_only_advances(const knight_board *board)
{
    return kn_max_moves_across(board, (struct kn_window){{0, 0}, 1, 1}) != INT64_MAX;
}

knight_square knight_board_fold(const knight_board *board, knight_square square)
{
    if (board->blocked_count > 0 || !kn_board_is_bounded(board) || !board->is_symmetric)
        return square;
    int64_t row = kn_min(square.row, board->rows - 1 - square.row);
    int64_t column = kn_min(square.column, board->columns - 1 - square.column);
    if (board->rows == board->columns && column > row)
        return (knight_square){column, row};
    return (knight_square){row, column};
}
