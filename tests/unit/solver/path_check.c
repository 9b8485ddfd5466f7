#include "support/naive/naive.h"

TEST(a_path_is_judged_by_its_earliest_fault)
{
    static const struct {
        knight_square squares[4];
        size_t count;
        knight_fault fault;
        int64_t move;
    } cases[] = {
        {{{0, 0}, {1, 2}, {2, 4}}, 3, KNIGHT_FAULT_NONE, 2},
        {{{0, 0}}, 0, KNIGHT_FAULT_WRONG_START, -1},
        {{{1, 2}, {2, 4}}, 2, KNIGHT_FAULT_WRONG_START, 0},
        {{{0, 0}, {-1, 2}, {2, 4}}, 3, KNIGHT_FAULT_OFF_BOARD, 1},
        {{{0, 0}, {2, 1}, {2, 4}}, 3, KNIGHT_FAULT_BLOCKED_SQUARE, 1},
        {{{0, 0}, {1, 2}, {1, 3}, {2, 1}}, 4, KNIGHT_FAULT_ILLEGAL_MOVE, 2},
        {{{0, 0}, {1, 2}, {0, 0}}, 3, KNIGHT_FAULT_WRONG_END, 2},
    };
    knight_board board = knight_on(8, 8);
    block(&board, AT(2, 1));
    for (size_t i = 0; i < COUNT(cases); i++) {
        knight_violation found =
            knight_path_check(&board, AT(0, 0), AT(2, 4), cases[i].squares, cases[i].count);
        EXPECT(found.fault == cases[i].fault && found.move == cases[i].move,
               "case %zu: fault %d at move %ld", i, found.fault, found.move);
    }
    knight_board_clear(&board);
}
