#include <stdlib.h>

#include "support/naive/tours.h"

static knight_violation plain_verdict(const knight_board *board, const knight_square *squares,
                                      size_t count)
{
    for (size_t move = 0; move < count; move++) {
        knight_violation found = {.move = (int64_t)move};
        if (move > 0 && !knight_board_is_leap(board, squares[move - 1], squares[move]))
            found.fault = KNIGHT_FAULT_ILLEGAL_MOVE;
        for (size_t earlier = 0; earlier < move; earlier++)
            if (knight_square_equals(squares[earlier], squares[move]))
                found.fault = KNIGHT_FAULT_REPEATED_SQUARE;
        if (!knight_board_is_open(board, squares[move]))
            found.fault = knight_board_contains(board, squares[move]) ? KNIGHT_FAULT_BLOCKED_SQUARE
                                                                      : KNIGHT_FAULT_OFF_BOARD;
        if (found.fault)
            return found;
    }
    if (count + board->blocked_count == area_of(board))
        return (knight_violation){0};
    return (knight_violation){.fault = KNIGHT_FAULT_INCOMPLETE, .move = (int64_t)count - 1};
}

TEST(lists_and_grids_get_the_plain_verdict)
{
    for (int round = 0; round < test_rounds(1500); round++) {
        knight_board board = knight_on(random_between(5, 9), random_between(5, 9));
        knight_square *squares = random_tour(&board), spare = random_square(&board);
        size_t count =
            round % 2 ? area_of(&board) : (size_t)random_between(1, (int64_t)area_of(&board));
        knight_square *victim = &squares[random_between(0, (int64_t)count - 1)],
                      *last = &squares[count - 1];
        bool fits_grid = round % 5 > 1;
        if (round % 5 < 2)
            *victim = round % 5 ? spare : AT(spare.row, -1);
        if (round % 5 == 2)
            spare = *victim, *victim = *last, *last = spare;
        if (round % 7 == 0)
            block(&board, random_square(&board));

        knight_violation wanted = plain_verdict(&board, squares, count);
        knight_verdict list, grid;
        int32_t cells[81];
        ck_assert_int_eq(
            knight_tour_check_list(&list, &board, squares, count, (knight_tour_rules){0}, NULL),
            KNIGHT_OK);
        EXPECT(list.violation.fault == wanted.fault && list.violation.move == wanted.move,
               "list, round %d", round);
        if (fits_grid) {
            number_squares(cells, &board, squares, count, round % 3 == 0);
            ck_assert_int_eq(
                knight_tour_check_grid(&grid, &board, cells, (knight_tour_rules){0}, NULL),
                KNIGHT_OK);
            EXPECT(grid.violation.fault == wanted.fault && grid.violation.move == wanted.move &&
                       grid.closed == list.closed &&
                       grid.violation.next_count == list.violation.next_count,
                   "grid, round %d", round);
        }
        free(squares);
        knight_board_clear(&board);
    }
}
