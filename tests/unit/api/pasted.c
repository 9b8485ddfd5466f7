/* Pasted tours that random layouts do not make: odd shapes, and traps. */
#include <stdlib.h>

#include "notation/pasted/pasted.h"
#include "support/naive/naive.h"
#include "unit/api/ask.h"

#define PASTE(text) "/tour/validate", text
#define VALID_3X4 200, "'valid':true", "'rows':3,'columns':4"
#define UNREADABLE(line) 400, "'unreadable_tour'", "line " #line ":"
#define ROWS "1 4 7 10\n12 9 2 5\n3 6 11 8\n"
#define NAMES "a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2"
#define PAIRS_FROM_1 "1,1 2,3 3,1 1,2 2,4 3,2 1,3 3,4 2,2 1,4 3,3 2,1"

TEST(grids_in_odd_shapes)
{
    EXPECT_EXAMPLES(
        {PASTE("Tour 2\n\n  0 1 2 3\n" ROWS "end\n"), VALID_3X4,
         "'read_as':{'form':'grid','first_number':1,'skipped_lines':[1,3,7]}"},
        {PASTE("3 4\n" ROWS), VALID_3X4}, {PASTE("[1 4 7 10; 12 9 2 5; 3 6 11 8]"), VALID_3X4},
        {PASTE("{{1,4,7,10},{12,9,2,5},{3,6,11,8}}"), VALID_3X4},
        {PASTE("1-4-7-10\r12-9-2-5\r3-6-11-8"), VALID_3X4},
        {PASTE("1 - 4 - 7 - 10\n12 - 9 - 2 - 5\n3 - 6 - 11 - 8"), VALID_3X4},
        {PASTE("1,0;4,0;7,0;10,0\n12,0;9,0;2,0;5,0\n3,0;6,0;11,0;8,0"), VALID_3X4},
        {PASTE(",,,,,\n,1,4,7,10,\n,12,9,2,5,\n,3,6,11,8,\n,,,,,\n"), VALID_3X4},
        {PASTE("Row 1: 1 4 7 10\nRow 2: 12 9 2 5\nRow 3: 3 6 11 8"), VALID_3X4},
        {PASTE("x,c1,c2,c3,c4\nr1,1,4,7,10\nr2,12,9,2,5\nr3,3,6,11,8"), VALID_3X4},
        {PASTE("|1|4|7|10|\n|-|-|-|-|\n|12|9|2|5|\n|3|6|11|8|"), VALID_3X4},
        {PASTE("| 1 | 4 | 7 | 10 |\n|:-:|--:|:--|---|\n| 12 | 9 | 2 | 5 |\n| 3 | 6 | 11 | 8 |"),
         VALID_3X4},
        {PASTE("-- -- -- --\n" ROWS "-- -- -- --\n"), VALID_3X4},
        {PASTE("[[1,4,7,10], // top\n [12,9,\n  2,5],\n [3,6,11,8]]"), VALID_3X4},
        {"/tour/validate?piece=wazir", "0 1 2\n5 4 3\n6 7 8", 200, "'valid':true",
         "'rows':3,'columns':3"},
        {"/tour/validate?piece=wazir", "[[0,1],[3,2]]", 200, "'valid':true,'closed':true"});
}

TEST(an_unfinished_board_keeps_its_empty_rows_and_blank_cells)
{
    EXPECT_EXAMPLES({PASTE(ROWS "- - - -"), 200, "'incomplete'", "'rows':4"},
                    {PASTE(". . . .\n" ROWS), 200, "'incomplete'", "'rows':4"},
                    {PASTE("0,,\n,,1\n,,\n"), 200, "'incomplete'", "'rows':3,'columns':3"},
                    {PASTE("0,3,6\n5,,1\n2,7,4"), 200, "'incomplete'", "empty_is_hole"},
                    {PASTE("| 0 | 3 | 6 |\n| 5 |   | 1 |\n| 2 | 7 | 4 |"), 200, "'incomplete'"});
}

TEST(labels_sums_and_stamps_are_not_moves)
{
    EXPECT_EXAMPLES(
        {PASTE("0 0 1 2 3\n0 1 4 7 10\n1 12 9 2 5\n2 3 6 11 8"), VALID_3X4},
        {PASTE("1 4 7 10 = 22\n12 9 2 5 = 28\n3 6 11 8 = 28"), VALID_3X4},
        {PASTE("2024-01-05\n" ROWS "12:30:05"), VALID_3X4, "'skipped_lines':[1,5]"},
        {PASTE("[12:00:01] 1 4 7 10\n[12:00:01] 12 9 2 5\n[12:00:02] 3 6 11 8"), VALID_3X4},
        {PASTE("0 1 2\n3 8 11\n6 1 10\n9 4 7"), 200, "'repeated_number'", "'rows':4"},
        {PASTE("01:04:07:10\n12:09:02:05\n03:06:11:08"), VALID_3X4},
        {PASTE(" ___ ___ ___ ___\n" ROWS), VALID_3X4},
        {PASTE("\033[1;32m1\033[0m 4 7 10\n12 9 2 5\n3 6 11 8"), VALID_3X4},
        {PASTE("V1 V2 V3 V4 V5\n1 0 NA NA NA NA\n2 NA NA 1 NA NA\n3 NA NA NA NA NA"), 200,
         "'incomplete'", "'rows':3,'columns':5"});
}

#define UNFINISHED(rows, columns) 200, "'incomplete'", "'rows':" #rows ",'columns':" #columns

TEST(no_empty_row_or_column_is_lost)
{
    EXPECT_EXAMPLES(
        {PASTE("int b[][] = {{-,-,-,-},\n{1,4,7,10},{12,9,2,5},{3,6,11,8}}"), UNFINISHED(4, 4)},
        {PASTE("a - - - a\nb 0 - - b\nc - - 1 c"), UNFINISHED(3, 3)},
        {PASTE("-- -- -- --\n" ROWS "- - - -\n-- -- -- --"), UNFINISHED(4, 4)},
        {PASTE("From a1 to c3\n- - - -\n" ROWS), UNFINISHED(4, 4)},
        {PASTE(",0,1,2,3\n0,1,4,7,10\n1,12,9,2,5\n2,3,6,11,8\n3,,,,"), UNFINISHED(4, 4)},
        {PASTE(",0,1,2,3,4\n0,1,4,7,10,\n1,12,9,2,5,\n2,3,6,11,8,"), UNFINISHED(3, 5)},
        {PASTE("| |a|b|c|\n|-|-|-|-|\n|3|0|-|-|\n|2|-|-|1|\n|1|-|-|-|"), UNFINISHED(3, 3)},
        {PASTE("1 | 4 | 7 |\n  |   | 2 | 5\n3 | 6 |   | 8"), UNFINISHED(3, 4)},
        {PASTE("0 & 3 & 6 \\\\\n5 & & 1 \\\\\n2 & 7 & 4"), UNFINISHED(3, 3)},
        {PASTE("1 1 - 3\n2 4 - 6\n3 7 2 -\n4 - 5 8"), UNFINISHED(4, 3)},
        {PASTE("0:3:6\n5:-:1\n2:7:4"), UNFINISHED(3, 3)},
        {PASTE("0/-/-\n-/-/1\n-/-/-"), UNFINISHED(3, 3)});
}

TEST(holes_that_are_printed_as_spaces_are_refused)
{
    EXPECT_EXAMPLES(
        {PASTE("    1  4  7 10\n12     9  2  5\n 3  6    11  8"), UNREADABLE(2), "blank"},
        {PASTE("1  4     7  10\n12 9  2     5\n3     6  11 8"), UNREADABLE(2), "blank"},
        {PASTE(" 1  4  7 10\n   12  9  2  5\n       3  6 11  8"), UNREADABLE(2), "blank"},
        {PASTE("1  4  7 10\n      12  9  2  5\n       3  6 11  8"), VALID_3X4});
}

TEST(an_unclear_grid_is_refused_with_its_line)
{
    EXPECT_EXAMPLES({PASTE("1 4 7 10\n12 9 2\n3 6 11 8"), UNREADABLE(2), "3 cells"},
                    {PASTE("1 4 7 10\n12 9 2 5\n3 6 11"), UNREADABLE(3)},
                    {PASTE("1 4 7 10\n12 9 2 5\n3 6 l1 8"), UNREADABLE(3), "l1"},
                    {PASTE("1 4 7 10\n12 9.5 2 5\n3 6 11 8"), UNREADABLE(2), "9.5"},
                    {PASTE("1 4 7 10\n...\n3 6 11 8"), UNREADABLE(2)},
                    {PASTE(ROWS "16 19 20 23\n"), UNREADABLE(4), "sums"},
                    {PASTE(ROWS "\n" ROWS), UNREADABLE(5), "second grid"},
                    {PASTE("0 # 3 6\n5 1 # 8\n# 2 7 4"), UNREADABLE(2)},
                    {PASTE("1 4 7 1012 9 2 53 6 11 8"), UNREADABLE(1), "--data-binary"},
                    {PASTE("#DIV/0!,4,7,10\n12,9,2,5\n3,6,11,8"), UNREADABLE(1), "DIV"},
                    {PASTE("dear knight"), UNREADABLE(1)},
                    {PASTE("4 11 0 9\n3 8 7 6\n2 5 10 1\n1 2 3 4"), UNREADABLE(1), "two sides"},
                    {PASTE("0,1,2,3\n1,4,11,6\n2,7,2,9\n3,10,5,12"), UNREADABLE(1), "two sides"},
                    {"/tour/validate?n=8", ROWS, INVALID("n")});
    ck_assert_ptr_nonnull(strstr(ask_bytes("/tour/validate", "PK\3\4\0", 5).text, "not text"));
}

TEST(a_list_finds_its_own_board)
{
    EXPECT_EXAMPLES(
        {PASTE(NAMES), VALID_3X4, "'form':'list','first_number':0"},
        {PASTE(PAIRS_FROM_1), VALID_3X4, "'first_number':1"},
        {"/tour/validate?rows=3&columns=4", PAIRS_FROM_1, VALID_3X4},
        {PASTE("Knight's tour from a3\n" NAMES "\nIt ends on a2"), VALID_3X4,
         "'skipped_lines':[1,3]"},
        {PASTE("{a3, c2, a1}"), 200, "'incomplete'", "'rows':8"},
        {PASTE("e4"), 200, "'incomplete'"}, {PASTE("(1,1) (2,3)"), 200, "'square':[2,3]"},
        {PASTE("((6 . 4) (4 . 5) (6 . 6))"), 200, "'incomplete','move':2"},
        {PASTE("Move 1: a1\nMove 2: b3\nMove 3: c5"), 200, "'incomplete','move':2"},
        {PASTE("step,row,col\n1,0,0\n2,1,2\n3,2,4\n4,3,6\n"), 200,
         "'incomplete','move':3,'square':[3,6]"},
        {PASTE("1. a1 2. b3 3. b4"), 200, "'illegal_move','move':2", "Move 3 goes from b3 to b4"},
        {PASTE("a1-b3 b3-c5 c5-d7"), 200, "'incomplete','move':3"},
        {PASTE("col,row\n0,0\n2,1\n4,2"), 200, "'incomplete','move':2,'square':[2,4]"},
        {PASTE("Trying h8\nTrying h7\n" NAMES), VALID_3X4, "'skipped_lines':[1,2]"},
        {PASTE("row;col\n0;0\n1;2\n2;4"), 200, "'incomplete','move':2,'square':[2,4]"},
        {PASTE("8\n0 0\n1 2\n2 4"), 200, "'incomplete','move':2,'square':[2,4]"},
        {PASTE("c5 <- b3 <- a1"), 200, "stops on c5"},
        {"/tour/validate?n=30", "a1 b3", INVALID("text")});
}

TEST(an_unclear_list_is_refused_with_its_line)
{
    EXPECT_EXAMPLES({PASTE("a1 b3\nc5 dd e5"), UNREADABLE(2), "dd"},
                    {PASTE("a1 b3 55 c5"), UNREADABLE(1), "55"},
                    {PASTE("a1-b3 b3-c5\nd7-f8 f8-h7"), UNREADABLE(2), "chain"},
                    {PASTE("a1 -> b3 <- c5"), UNREADABLE(1), "both ways"},
                    {PASTE("(0,0) (1,2)\n(2,4) (3) (4,4)"), UNREADABLE(2), "pair"},
                    {PASTE("(0,0) (1,2) (2,4) (3,6,1)"), UNREADABLE(1), "pair"},
                    {PASTE("(0,0) (1,2) (99999,4)"), UNREADABLE(1), "too far"},
                    {PASTE("3 4\n0 0\n1 2\n2 0\n0 1\n1 3\n2 1\n0 2\n2 3\n1 1\n0 3\n2 2\n1 0"),
                     UNREADABLE(1), "size"},
                    {PASTE("NaN,0\n1,2\n2,4\n3,6"), UNREADABLE(1), "pair"},
                    {PASTE("0,0\n1,2\n2,4\n3,"), UNREADABLE(4), "pair"},
                    {PASTE("Start at a1\nb3 c5 d7"), UNREADABLE(1)},
                    {PASTE("a1 b3 c5\nor else\na1 c2 e3"), UNREADABLE(2)});
}

TEST(a_wrapped_request_is_not_a_pasted_tour)
{
    EXPECT_EXAMPLES(
        {PASTE("```json\n{'grid': [[0,3,6],[5,8,1],[2,7,4]], 'closed': true}\n```"), 400,
         "'malformed_json'"},
        {PASTE("[{'grid': [[0]]}]"), 400, "'malformed_json'", "expected an object"},
        {PASTE("\n [1, {'moves': ['a1']}]"), 400, "'malformed_json'", "line 2, column 2"});
}

static bool count_down(void *asks_left)
{
    return --*(int *)asks_left == 0;
}

TEST(a_long_text_of_any_kind_can_be_stopped)
{
    static const char *const units[] = {"x", "7",  "-",  " ",       ",",          "\n",
                                        "[", "1 ", "a1", "a1 b3\n", "(0,0)(1,2)", "1 2 3\n"};
    enum { LENGTH = 1 << 20 };
    char *text = calloc(LENGTH + 1, 1);
    ck_assert_ptr_nonnull(text);
    for (size_t i = 0; i < COUNT(units); i++) {
        for (size_t at = 0, length = strlen(units[i]); at < LENGTH; at++)
            text[at] = units[i][at % length];
        int asks_left = 40;
        knight_context context = {.should_stop = count_down, .user = &asks_left};
        struct buffer storage = {.context = &context};
        struct pasted_tour pasted;
        struct notation_error error;
        ck_assert(!pasted_read(&pasted, text, KNIGHT_PIECE_KNIGHT, &storage, &error));
        EXPECT(error.status == KNIGHT_STOPPED, "%s", units[i]);
        buffer_clear(&storage);
    }
    free(text);
}

TEST(a_dot_with_no_number_before_it_is_an_empty_cell_on_any_line)
{
    EXPECT_EXAMPLES(
        {"/tour/validate?include=tour", "( . 4)\n( . 2)", 200, "[[null,4],[null,2]]"},
        {"/tour/validate?include=tour", "\n( . 4)\n( . 2)", 200, "[[null,4],[null,2]]"});
}
