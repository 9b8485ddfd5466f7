#include <ctype.h>
#include <stdlib.h>

#include "knight/chess.h"
#include "support/test.h"

static int sign(int64_t value)
{
    return (value > 0) - (value < 0);
}

/* The rules as a book gives them, for one pair of squares. */
static bool attacks(const knight_position *position, knight_square from, knight_square to)
{
    char piece = position->pieces[from.row][from.column];
    int64_t down = to.row - from.row, across = to.column - from.column;
    int64_t rows = llabs(down), columns = llabs(across);
    bool is_straight = (rows == 0) != (columns == 0), is_diagonal = rows == columns && rows > 0;
    bool is_clear = is_straight || is_diagonal;
    for (int64_t i = 1; is_clear && (i < rows || i < columns); i++)
        is_clear = !position->pieces[from.row + i * sign(down)][from.column + i * sign(across)];
    switch (tolower(piece)) {
    case 'p':
        return columns == 1 && down == (piece == 'p' ? 1 : -1);
    case 'n':
        return rows * columns == 2;
    case 'b':
        return is_diagonal && is_clear;
    case 'r':
        return is_straight && is_clear;
    case 'q':
        return is_clear;
    default:
        return is_clear && rows <= 1 && columns <= 1;
    }
}

static knight_square square_of_bit(int64_t bit)
{
    return (knight_square){bit / 8, bit % 8};
}

static knight_obstacles naive_obstacles(knight_position position, knight_square from,
                                        const knight_square *to)
{
    char mover = position.pieces[from.row][from.column];
    bool mover_is_black = mover ? islower(mover) != 0 : position.black_to_move;
    position.pieces[from.row][from.column] = 0;
    knight_obstacles obstacles = {0};
    for (int i = 0; i < 64; i++) {
        char piece = position.pieces[i / 8][i % 8];
        bool is_enemy = piece && (islower(piece) != 0) != mover_is_black;
        if (piece && !(is_enemy && to && to->row * 8 + to->column == i))
            obstacles.occupied |= UINT64_C(1) << i;
        for (int target = 0; is_enemy && target < 64; target++)
            if (attacks(&position, square_of_bit(i), square_of_bit(target)))
                obstacles.attacked |= UINT64_C(1) << target;
    }
    return obstacles;
}

TEST(obstacles_follow_the_rules_of_chess)
{
    for (int round = 0; round < test_rounds(3000); round++) {
        knight_position position = {.black_to_move = random_percent(50)};
        for (int64_t pieces = random_between(0, 24); pieces > 0; pieces--)
            position.pieces[random_between(0, 7)][random_between(0, 7)] =
                "PNBRQKpnbrqk"[random_between(0, 11)];
        knight_square from = square_of_bit(random_between(0, 63));
        knight_square target = square_of_bit(random_between(0, 63));
        const knight_square *to = random_percent(80) ? &target : NULL;
        knight_obstacles got, right = naive_obstacles(position, from, to);
        EXPECT(knight_position_obstacles(&got, &position, from, to) == KNIGHT_OK &&
                   got.occupied == right.occupied && got.attacked == right.attacked,
               "round %d", round);
    }
}

TEST(a_start_off_the_board_or_an_unknown_letter_is_invalid)
{
    knight_position position = {0};
    knight_obstacles obstacles;
    ck_assert_int_eq(knight_position_obstacles(&obstacles, &position, (knight_square){8, 0}, NULL),
                     KNIGHT_INVALID);
    position.pieces[3][3] = 'x';
    ck_assert_int_eq(knight_position_obstacles(&obstacles, &position, (knight_square){0, 0}, NULL),
                     KNIGHT_INVALID);
}
