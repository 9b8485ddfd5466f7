/* Valid questions about paths that are past a limit are refused before the work is begun. */
#include "support/naive/naive.h"

static bool stop_at_first(void *user, const knight_square *squares, int64_t distance)
{
    (void)squares;
    *(int64_t *)user = distance;
    return false;
}

TEST(paths_are_listed_up_to_two_million_moves)
{
    knight_board strip = knight_on(2, KNIGHT_MAX_SIDE);
    int64_t distance = 0;
    ck_assert_int_eq(
        knight_path_each(stop_at_first, &distance, &strip, AT(0, 0), AT(0, 4000000), NULL),
        KNIGHT_OK);
    ck_assert_int_eq(distance, 2000000);
    ck_assert_int_eq(
        knight_path_each(stop_at_first, &distance, &strip, AT(0, 0), AT(1, 4000002), NULL),
        KNIGHT_TOO_LARGE);
}

TEST(a_count_is_refused_if_its_paths_fill_too_large_a_window)
{
    knight_board board = board_of(5000, 5000, (knight_piece){0, 1});
    knight_area area = {0};
    const char *count;
    expect_shortest_path(&board, AT(0, 0), AT(4999, 4999), 9998);
    ck_assert_int_eq(knight_path_count(&count, &board, AT(0, 0), AT(4999, 4999), &area),
                     KNIGHT_TOO_LARGE);
    knight_area_clear(&area);
}

TEST(a_matrix_of_distances_needs_a_board_within_the_limit)
{
    knight_board board = knight_on(1, KNIGHT_MAX_MATRIX_SQUARES + 1);
    knight_board plane = plane_for(KNIGHT_PIECE_KNIGHT);
    int32_t untouched;
    ck_assert_int_eq(knight_path_distances(&untouched, &board, AT(0, 0), NULL), KNIGHT_TOO_LARGE);
    ck_assert_int_eq(knight_path_distances(&untouched, &plane, AT(0, 0), NULL), KNIGHT_INVALID);
}
