/* Scenes that are built by hand, through both writers. */
#include <math.h>
#include <stdlib.h>

#include "picture/heat.h"
#include "picture/label.h"
#include "picture/svg/svg.h"
#include "picture/text.h"
#include "support/markup.h"
#include "support/naive/naive.h"

#define EXPECT_HOLDS(text, part) EXPECT(strstr(text, part), "no %s in:\n%.3000s", part, text)

/* Each test has a process of its own, and so a fresh one of these. */
static struct scene scene;

static void begin(int64_t rows, int64_t columns, bool has_names)
{
    const knight_board board = knight_on(rows, columns);
    scene_clear(&scene);
    scene_init(&scene, NULL);
    scene_set_board(&scene, &board, view_of_board(&board), has_names, MARK_BLOCKED);
    scene_say(&scene, "Caption.");
}

static void add_list(const knight_square *squares, size_t count, size_t joined)
{
    scene_add_list(&scene, knight_stream_array(&squares, count), 0, joined);
}

/* Valid until the next picture. */
static const char *written_by(void (*write)(struct buffer *, const struct scene *),
                              const char *(*find_fault)(const char *))
{
    static struct buffer out;
    buffer_rewind(&out, 0);
    write(&out, &scene);
    const char *fault = find_fault(buffer_text(&out));
    EXPECT(!fault, "%s in:\n%.3000s", fault, out.bytes);
    return out.bytes;
}

static const char *text(void)
{
    return written_by(picture_write_text, fault_in_lines);
}

static const char *svg(void)
{
    return written_by(picture_write_svg, fault_in_svg);
}

static int count_in(const char *whole, const char *part)
{
    int count = 0;
    for (; (whole = strstr(whole, part)); whole++)
        count++;
    return count;
}

TEST(text_has_a_symbol_for_each_mark)
{
    begin(2, 4, true);
    for (enum mark mark = 0; mark < MARK_COUNT; mark++)
        scene_mark(&scene, AT(mark / 4, mark % 4), mark);
    scene_mark(&scene, AT(2, 0), MARK_FAULT); /* out of view */
    scene_cell(&scene, AT(0, 1))->piece = 'q';
    add_list((knight_square[]){{0, 0}, {0, 1}, {9, 9}}, 3, 2);
    ck_assert_str_eq(text(), "Caption.\n\n"
                             "2 |   (0) [q:1]    #     -\n"
                             "1 |    x  -inf     +    >.<\n"
                             "  +------------------------\n"
                             "       a     b     c     d\n\n"
                             "( ) start\n[ ] target\n#   blocked\n-   hole\nx   attacked\n"
                             "-inf a chance of 0\n+   legal next move\n> < fault\n"
                             "KQRBNP are white pieces, and kqrbnp black ones\n");
}

TEST(svg_draws_each_mark_on_the_board_and_in_the_legend)
{
    for (enum mark mark = 0; mark < MARK_COUNT; mark++) {
        begin(2, 2, true);
        scene_mark(&scene, AT(1, 1), mark);
        EXPECT_HOLDS(svg(), scene.meanings[mark]);
        ck_assert_int_eq(count_in(svg(), "scale(0.48)"),
                         mark == MARK_IMPOSSIBLE ? 0 : 1); /* a shade shows that one */
        ck_assert_int_eq(count_in(svg(), "scale(0.18)"), 1);
    }
}

TEST(every_piece_has_a_shape_of_its_own_and_needs_no_font)
{
    static const char letters[] = "KQRBNPkqrbnp";
    static char *pictures[sizeof letters];
    for (size_t i = 0; letters[i]; i++) {
        begin(1, 1, true);
        scene.cells->piece = letters[i];
        pictures[i] = strdup(svg());
        ck_assert_int_eq(count_in(pictures[i], "<text"), 3); /* the caption and the axes */
        for (size_t other = 0; other < i; other++)
            ck_assert_str_ne(pictures[i], pictures[other]);
    }
}

TEST(a_number_makes_way_for_a_piece)
{
    begin(1, 1, true);
    add_list((knight_square[]){{0, 0}}, 1, 1);
    /* The square is 48 pixels wide, and the number moves up and right by 0.3 of that. */
    EXPECT_HOLDS(svg(), "<text x=\"56\" y=\"80\" font-size=\"15\">0<");
    scene.cells->piece = 'N';
    EXPECT_HOLDS(svg(), "<text x=\"70\" y=\"65\" font-size=\"12\">0<");
}

TEST(a_caption_stays_text)
{
    begin(1, 1, true);
    scene_say(&scene, " <script>&\033[1m");
    EXPECT_HOLDS(svg(), "<title>Caption. &lt;script&gt;&amp; [1m</title>");
    EXPECT_HOLDS(text(), "Caption. <script>& [1m\n");
}

TEST(a_long_caption_wraps_but_not_inside_a_number)
{
    begin(1, 1, true);
    scene_say(&scene, " %064d 3 × 10^-7 follows", 0);
    EXPECT_HOLDS(text(), "00\n3 × 10^-7 follows\n");
    EXPECT_HOLDS(svg(), ">Caption.</text>");
    EXPECT_HOLDS(svg(), ">3 × 10^-7 follows</text>");
}

TEST(a_square_shows_its_first_three_visits)
{
    static knight_square squares[2 * 256 + 1]; /* more visits than a byte can count */
    for (size_t i = 0; i < COUNT(squares); i++)
        squares[i] = AT(0, i % 2);
    begin(1, 2, true);
    add_list(squares, 3, 3);
    EXPECT_HOLDS(text(), "| 0,2   1\n");
    begin(1, 2, true);
    add_list(squares, COUNT(squares), COUNT(squares));
    EXPECT_HOLDS(text(), "| 0,2,4+ 1,3,5+\n");
}

TEST(a_grid_is_joined_only_as_far_as_it_is_asked)
{
    begin(2, 3, true);
    scene_add_grid(&scene, (int32_t[]){1, 3, -INT32_MAX, KNIGHT_EMPTY_CELL, -5, 2}, 1, 2);
    EXPECT_HOLDS(text(), "2 |    1    3 huge\n1 |    .   -5    2\n");
    EXPECT_HOLDS(svg(), "d=\"M0 0l2 1\"");
}

TEST(tiny_squares_get_dots_in_place_of_numbers)
{
    const knight_square path[] = {{0, 0}, {1, 2}};
    begin(48, 48, false);
    add_list(path, 2, 2);
    ck_assert_int_eq(count_in(svg(), "rx="), 2);
    begin(49, 49, false);
    add_list(path, 2, 2);
    ck_assert_int_eq(count_in(svg(), "rx="), 0);
    EXPECT_HOLDS(svg(), "M0 0m2 1h0");

    begin(48, 48, false);
    scene_add_list(&scene, knight_stream_array(&(const knight_square *){path}, 2), 10000, 2);
    ck_assert_int_eq(count_in(svg(), "rx="), 0);
}

TEST(a_long_number_at_fault_leaves_the_others_their_size)
{
    begin(1, 2, true);
    scene_add_grid(&scene, (int32_t[]){7, 2000000000}, 0, 0);
    scene_mark(&scene, AT(0, 1), MARK_FAULT);
    EXPECT_HOLDS(svg(), "font-size=\"15\">7<");
    EXPECT_HOLDS(svg(), "font-size=\"8\">2000000000<");
}

TEST(a_bad_move_is_cut_off_just_past_the_edge)
{
    begin(1, 1, true);
    scene_add_bad_move(&scene, AT(0, 0), AT(0, INT64_C(1) << 53));
    EXPECT_HOLDS(svg(), "M56.0 75.0L92.0 75.0"); /* half a square of 48 pixels, and 12 more */
    EXPECT_HOLDS(text(), "> < the faulty move starts here");
}

TEST(axes_are_thinned_but_never_bare)
{
    begin(3, 300, false);
    EXPECT_HOLDS(svg(), ">280<");
    ck_assert_int_eq(count_in(svg(), ">281<"), 0);

    const knight_board plane = plane_for(KNIGHT_PIECE_KNIGHT);
    scene_set_board(&scene, &plane, (struct view){{-1, -1000001}, 1, 1}, false, MARK_BLOCKED);
    EXPECT_HOLDS(text(), "      -1 | .\n         +-+\n    -1000001\n");
}

TEST(a_heat_map_runs_from_its_least_value_to_its_greatest)
{
    begin(1, 4, true);
    for (int column = 0; column < 3; column++)
        scene.cells[column].value = 2 + column * column;
    heat_show_moves(&scene, "Moves");
    const int shades[] = {1, 7, DARKEST_SHADE, 0};
    for (int column = 0; column < 4; column++)
        ck_assert_int_eq(scene.cells[column].shade, shades[column]);
    EXPECT_HOLDS(text(), "Moves: 2 to 6\n");
    EXPECT_HOLDS(svg(), "stroke=\"#c44412\" d=\"M2 0l1 0\"");
}

TEST(a_logarithmic_map_keeps_its_lightest_shade_for_a_chance_of_0)
{
    begin(1, 3, true);
    scene.cells[0].value = -INFINITY;
    heat_show_chances(&scene, "Chance", true);
    ck_assert(scene.heat.low == -INFINITY);
    scene.cells[0].value = -INFINITY;
    scene.cells[1].value = -9;
    scene.cells[2].value = -1;
    heat_show_chances(&scene, "Chance", true);
    ck_assert_int_eq(scene.cells[0].shade, 1);
    ck_assert_int_ge(scene.cells[1].shade, DARKEST_SHADE / 4);
    EXPECT_HOLDS(text(), "Chance: -9 to -1\n-inf a chance of 0\n");
    EXPECT_HOLDS(svg(), ">a chance of 0<");
}

TEST(rounding_errors_are_not_shaded)
{
    begin(1, 2, true);
    scene.cells[0].value = -1;
    scene.cells[1].value = -1 - 1e-15;
    heat_show_chances(&scene, "Chance", false);
    ck_assert_int_eq(scene.cells[0].shade, scene.cells[1].shade);
    EXPECT_HOLDS(text(), "Chance: 10%\n");
}

TEST(a_wide_map_of_chances_is_text_in_shades)
{
    begin(1, 50, false);
    for (int column = 1; column < 50; column++)
        scene.cells[column].value = column < 4 ? -9 : -0.1;
    scene_mark(&scene, AT(0, 0), MARK_BLOCKED);
    scene_mark(&scene, AT(0, 2), MARK_START);
    heat_show_chances(&scene, "Chance", false);
    EXPECT_HOLDS(text(), "0 |##··()··██");
    EXPECT_HOLDS(text(), "Chance: <0.001% ·░▒▓█ 79.4%\n");
}

TEST(each_shade_is_darker_than_the_last_in_grey)
{
    begin(1, DARKEST_SHADE, true);
    for (int column = 0; column < DARKEST_SHADE; column++)
        scene.cells[column].value = column;
    heat_show_moves(&scene, "Moves");
    const char *at = strstr(svg(), "crispEdges");
    double last_grey = 256;
    for (int shade = 1; shade <= DARKEST_SHADE; shade++) {
        at = strchr(at, '#') + 1;
        long colour = strtol(at, NULL, 16);
        double grey = 0.21 * (double)(colour >> 16) + 0.72 * (double)(colour >> 8 & 255) +
                      0.07 * (double)(colour & 255);
        ck_assert_double_lt(grey, last_grey - 3);
        last_grey = grey;
    }
}
