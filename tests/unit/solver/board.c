#include <string.h>

#include "support/naive/naive.h"

TEST(a_board_refuses_bad_sizes_and_pieces)
{
    knight_board board;
    ck_assert_int_eq(knight_board_init(&board, 0, 8, KNIGHT_PIECE_KNIGHT), KNIGHT_INVALID);
    ck_assert_int_eq(knight_board_init(&board, 8, KNIGHT_MAX_SIDE + 1, KNIGHT_PIECE_KNIGHT),
                     KNIGHT_TOO_LARGE);
    ck_assert_int_eq(knight_board_init(&board, 8, 8, (knight_piece){0, 0}), KNIGHT_INVALID);
    ck_assert_int_eq(knight_board_init(&board, 8, 8, (knight_piece){2, -1}), KNIGHT_INVALID);
    ck_assert_int_eq(knight_board_init(&board, 8, 8, (knight_piece){101, 1}), KNIGHT_TOO_LARGE);
}

TEST(a_leaper_has_four_or_eight_distinct_moves)
{
    ck_assert_int_eq(board_of(8, 8, (knight_piece){2, 1}).leap_count, 8);
    ck_assert_int_eq(board_of(8, 8, (knight_piece){2, 2}).leap_count, 4);
    ck_assert_int_eq(board_of(8, 8, (knight_piece){3, 0}).leap_count, 4);
}

TEST(blocked_squares_have_one_form_however_they_were_given)
{
    for (int round = 0; round < test_rounds(200); round++) {
        knight_board at_once = random_board(40);
        knight_board one_by_one = board_of(at_once.rows, at_once.columns, at_once.piece);
        for (size_t i = area_of(&at_once); i-- > 0;)
            for (int twice = 0;
                 twice < 2 && knight_board_is_blocked(&at_once, square_at(&at_once, i)); twice++)
                block(&one_by_one, square_at(&at_once, i));
        ck_assert_uint_eq(one_by_one.blocked_count, at_once.blocked_count);
        ck_assert(!one_by_one.blocked_bits == !at_once.blocked_bits);
        for (size_t i = 0; i < area_of(&at_once); i++)
            EXPECT(knight_board_is_open(&at_once, square_at(&at_once, i)) ==
                       knight_board_is_open(&one_by_one, square_at(&at_once, i)),
                   "square %zu differs", i);
        knight_board_clear(&at_once);
        knight_board_clear(&one_by_one);
    }
}

TEST(bits_past_the_last_square_are_ignored)
{
    const uint64_t bits[] = {UINT64_MAX, UINT64_MAX};
    knight_board board = knight_on(5, 5);
    ck_assert_int_eq(knight_board_block_bits(&board, bits, NULL), KNIGHT_OK);
    ck_assert_uint_eq(board.blocked_count, 25);
    knight_board_clear(&board);
}

TEST(a_failed_block_leaves_the_board_as_it_was)
{
    struct ledger ledger = {.refuse_at = 1};
    knight_context context = context_with(&ledger);
    knight_board board = knight_on(KNIGHT_MAX_SIDE, KNIGHT_MAX_SIDE);
    block(&board, AT(5, 5));
    ck_assert_int_eq(knight_board_block(&board, &AT(-1, 0), 1, NULL), KNIGHT_INVALID);
    ck_assert_int_eq(knight_board_block(&board, &AT(1, 0), 1, &context), KNIGHT_NO_MEMORY);
    ck_assert_int_eq(knight_board_block_bits(&board, &(uint64_t){1}, NULL), KNIGHT_TOO_LARGE);
    ck_assert(board.blocked_count == 1 && knight_board_is_blocked(&board, AT(5, 5)));
    knight_board_clear(&board);
}

TEST(an_area_aligns_its_blocks_and_refuses_an_overflow)
{
    knight_area area = {0};
    for (size_t size = 0; size < 100; size++)
        ck_assert_uint_eq((uintptr_t)knight_area_take(&area, size, 1) % 64, 0);
    ck_assert_ptr_null(knight_area_take(&area, SIZE_MAX / 4, 8));
    knight_area_clear(&area);
    ck_assert_str_eq(knight_status_text(KNIGHT_NO_MEMORY), "out of memory");
}

TEST(a_long_list_is_sorted_whole_and_can_be_stopped)
{
    static knight_square squares[21000];
    for (size_t i = 0; i < COUNT(squares); i++)
        squares[i] = AT(random_between(0, 300), random_between(0, 300));
    knight_board board = knight_on(KNIGHT_MAX_SIDE, KNIGHT_MAX_SIDE);
    knight_context stopping = context_with(&(struct ledger){.stop_at = 7});
    ck_assert_int_eq(knight_board_block(&board, squares, COUNT(squares), &stopping),
                     KNIGHT_STOPPED);
    ck_assert_int_eq(knight_board_block(&board, squares, COUNT(squares), NULL), KNIGHT_OK);
    for (size_t i = 1; i < board.blocked_count; i++)
        EXPECT(index_of(&board, board.blocked_list[i - 1]) <
                   index_of(&board, board.blocked_list[i]),
               "out of order at %zu", i);
    for (size_t i = 0; i < COUNT(squares); i++)
        EXPECT(knight_board_is_blocked(&board, squares[i]), "square %zu was lost", i);
    knight_board_clear(&board);
}
