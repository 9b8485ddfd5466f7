#include <stdio.h>
#include <stdlib.h>

#include "unit/api/ask.h"

#define SOLVE "/tour/solve"
#define CLUES "[[1,null,null,null],[12,null,null,null],[null,null,null,null]]"
#define GRID "[[1,4,7,10],[12,9,2,5],[3,6,11,8]]"
#define SOLVED 200, "{'solutions':[" GRID "],'more':false,'unique':true}"
#define FROM_0 200, "[[[0,3,6,9],[11,8,1,4],[2,5,10,7]]]"
#define NONE 200, "{'solutions':[],'more':false,'unique':false"
#define UNREADABLE(line) 400, "'code':'unreadable_tour','field':'clues','line':" #line

TEST(clues_are_solved_as_they_count)
{
    EXPECT_EXAMPLES(
        {SOLVE, "{'clues':" CLUES "}", SOLVED}, {SOLVE "?clues=" CLUES, "", SOLVED},
        {SOLVE "?clues=1,,,;12,,,;,,,", "", SOLVED}, {SOLVE, "clues = " CLUES ", open = 1", SOLVED},
        {SOLVE "?rows=3&columns=4&from=a3&to=a2", "", SOLVED},
        {SOLVE "?from=a3", "1 . . .\n12 . . .\n. . . .", SOLVED},
        {SOLVE, "0,,,\n11,,,\n,,,", FROM_0},
        {SOLVE "?first_number=0&from=a3", ",,,\n11,,,\n,,,", FROM_0},
        {SOLVE "?rows=3&columns=4&max_solutions=16", "", 200, "'more':false,'unique':false"},
        {SOLVE "?rows=3&columns=4&max_solutions=15", "", 200, "'more':true,'unique':false"},
        {SOLVE "?n=3&blocked=b2&closed=true", "1 . .\n. . 2\n. . .", 200, "[[[1,4,7],[6,null,2],"},
        {SOLVE "?n=1", "", 200, "[[[1]]]"}, {SOLVE "?n=4", "", NONE},
        {SOLVE, "2,2,2,2,2,2,2\n,,,,,,\n,,,,,,", NONE},
        {SOLVE "?closed=true", "{'clues':" CLUES "}", NONE},
        {SOLVE, "closed: true\n1 . . .\n12 . . .\n. . . .", NONE},
        {SOLVE, "{'clues':[[0,null,0,null],[null,null,null,null],[null,null,null,null]]}", NONE},
        {"/batch", "{'requests':[{'route':'" SOLVE "','body':{'clues':" CLUES "}}]}", 200, GRID});
}

TEST(a_bad_puzzle_is_refused_with_its_cause)
{
    EXPECT_EXAMPLES(
        {SOLVE, "1 . . .\n13 . . .\n. . . .", INVALID("clues"), "[1,0] is out of range",
         "1 to 12."},
        {SOLVE, "0 . . .\n12 . . .\n. . . .", INVALID("clues"), "0 to 11. An unknown is null"},
        {SOLVE, "{'clues':[[-1,1]]}", INVALID("clues"), "An unknown is null"},
        {SOLVE, "{'clues':[[1,0,0,0]]}", INVALID("clues"), "3 zeros"},
        {SOLVE, "{'clues':[[1,2],[3]]}", INVALID("clues")},
        {SOLVE "?clues=", "", INVALID("clues"), "blank"},
        {SOLVE "?blocked=a3", "{'clues':" CLUES "}", INVALID("clues"), "is blocked"},
        {SOLVE "?n=4", "{'clues':" CLUES "}", INVALID("n")},
        {SOLVE "?rows=3&columns=4", "1 . .\n. . .\n. . .\n. . .", INVALID("clues"), "4x3"},
        {SOLVE "?n=4", CLUES, INVALID("clues"), "3x4"},
        {SOLVE "?from=a2", CLUES, INVALID("from"), "1 on a2, which has another"},
        {SOLVE "?to=a1&blocked=a1", "", INVALID("to"), "63 on a1, which is blocked"},
        {SOLVE "?first_number=2", "", INVALID("first_number")},
        {SOLVE "?max_solutions=0", "", INVALID("max_solutions")},
        {SOLVE "?max_solutions=10001", "", TOO_LARGE("max_solutions")},
        {SOLVE "?closed=1&open=1", "", INVALID("open")}, {SOLVE "?leaps=1,2", "", INVALID("leaps")},
        {SOLVE "?rows=5&columns=29", "", TOO_LARGE("rows"), "has 145"},
        {SOLVE, "{'grid':[[1]]}", 400, "the nearest is \\'clues\\'. Its"},
        {"/tour/puzzle?n=13", "", TOO_LARGE("n")}, {"/tour/puzzle?leaps=1,2", "", INVALID("leaps")},
        {"/tour/puzzle?level=medium", "", INVALID("level"), "easy, hard"});
}

TEST(holes_count_towards_the_cells_of_the_solutions)
{
    char *body = strdup(repeated("{'piece':'wazir','map':'..", "#", 399, "'}"));
    EXPECT_EXAMPLES({SOLVE "?max_solutions=9976", body, TOO_LARGE("max_solutions"), "most 9975"},
                    {SOLVE "?max_solutions=9975", body, 200, "[[2,1,null,"},
                    {SOLVE "?format=svg", body, TOO_LARGE("format")});
    free(body);
}

TEST(clues_are_read_as_people_write_them)
{
    static const char *const texts[] = {
        "1\t\t\t\r\n12\t\t\t\r\n\t\t\t\r\n",
        "1;;;\n12;;;\n;;;\n",
        "1|||\n12|||\n|||",
        ",4,,10\n,9,,5\n,,,",
        ",,,10;,9,,5;,6,,",
        "001 ... ... ...\n012 ... ... ...\n... ... ... ...",
        "1 … … …\n12 … … …\n… … … …",
        "1 ? ? ?\n12 ? ? ?\n? ? ? ?",
        "1 ___ _ _\n12 _ _ _\n_ _ _ _",
        "- 4 7 10\n- 9 2 5\n- 6 11 8",
        "- 4 - -\n12 - - 5\n- - - -",
        "1 -1 -1 -1\n12 -1 -1 -1\n-1 -1 -1 -1",
        "1,0,0,0,\n12,0,0,0,\n0,0,0,0,",
        "1,-1,-1,-1,\n12,-1,-1,-1,\n-1,-1,-1,-1,",
        "\t1 . . .\n\t12 . . .\n\t. . . .",
        "1 . . .\n\n12 . . .\n\n. . . .\n",
        "Puzzle 7\n\n  a b c d\n3 1 . . .\n2 12 . . .\n1 . . . .\n",
        "a b c d\n- -\n1 . . .\n12 . . .\n. . . .\n##\n",
        "  1 2 3 4\n1 1 . . .\n2 12 . . .\n3 . . . .\n  1 2 3 4",
        ",0,1,2,3\n0,1.0,,,\n1,12.0,,,\n2,,,,\n",
        "3 | 1 | | | |\n2 | 12 | | | |\n1 | | | | |",
        ("+--+--+--+--+\n| 1|  |  |  |\n+--+--+--+--+\n|12|  |  |  |\n+--+--+--+--+\n|  |  |  |  "
         "|\n+--+--+--+--+"),
        "|1|.|.|.|\n|--|--|--|--|\n|12|.|.|.|\n|.|.|.|.|",
        "1|.|.|.|\n12|.|.|.|\n.|.|.|.|",
        "1,.,.,.\n12,.,.,.\n,,,",
        "1,,0,0\n12,,0,0\n0,,0,0",
        "1|||\n|||\n|||",
        "|1|-|-|-|\n|12|-|-|-|\n|-|-|-|-|",
        "| . | . | . | . |\n| --- | --- | --- | --- |\n| 12 | . | . | . |\n| . | . | . | . |",
        "|a|b|c|d|\n|-|-|-|-|\n|1|-|-|-|\n|12|-|-|-|\n|3|-|-|-|",
        "1 . . .\n-------\n12 . . .\n. . . .",
        ",1,2,3,4\nA,1,,,\nB,12,,,\nC,,,,",
        "1 4 7 10\n12 9 2 5\n- - - -",
        "| a | b | c | d |\n|---|---|---|---|\n| 1 | | | |\n| 12 | | | |\n| | | | |\n",
        "<table><tr><td>1<td><td><td><tr><td>12<td><td><td><tr><td><td><td><td></table>"};
    for (size_t i = 0; i < COUNT(texts); i++)
        EXPECT_EXAMPLES({SOLVE "?from=a3&to=a2", texts[i], SOLVED});
    EXPECT_EXAMPLES(
        {SOLVE "?rows=3&columns=4", "1,,,\n12,,,\n\n,,,", SOLVED},
        {SOLVE "?rows=3&columns=4", "1,,,,12,,,,,,,", SOLVED},
        {SOLVE "?rows=3&columns=4&from=a3", "| | | | |\n|-|-|-|-|\n|12| | | |\n| | | | |", SOLVED},
        {SOLVE "?rows=3&columns=4", "| | | | |\n|-|-|-|-|\n|1| | | |\n|12| | | |\n| | | | |",
         SOLVED},
        {SOLVE "?rows=3&columns=4&to=a2", "|1|-|-|-|\n|-|-|-|-|\n|-|-|-|-|", SOLVED},
        {SOLVE "?rows=3&columns=4", "1 . . . 12 . . . . . . .", SOLVED},
        {SOLVE "?rows=3&columns=4&from=a3", "|||\n|9|2|\n|6|11|", SOLVED},
        {SOLVE "?from=a3&to=a2", "|||10\n|||\n|||", SOLVED},
        {SOLVE "?from=a3&to=a2", ". . . .\n. . . .\n. . . .", SOLVED},
        {SOLVE "?piece=king", "1 . 3 . 5\n10 . 8 . 6", 200, "[[1,2,3,4,5],"},
        {SOLVE "?from=a3",
         "--b\r\nContent-Disposition: form-data; name=f; filename=a.tsv\r\n\r\n"
         "\t\t\t\n12\t\t\t\n\t\t\t\r\n--b--\r\n",
         SOLVED});
}

TEST(clues_that_may_be_read_in_two_ways_are_refused)
{
    EXPECT_EXAMPLES(
        {SOLVE, "1 . . .\n2 . . .\n. . .", UNREADABLE(3), "one run of cells"},
        {SOLVE, "1 . . .\n5 . . .\n....", UNREADABLE(3)},
        {SOLVE, "1 O . .\n5 . . .\n. . . .", UNREADABLE(1)},
        {SOLVE, "1 - - -\n5 - - -\n- - -", UNREADABLE(3)},
        {SOLVE, "1 . . .\n5 . . .\n- - - -", UNREADABLE(3), "a border or a row"},
        {SOLVE, "1 . # .\n5 . . .\n. . . .", UNREADABLE(1)},
        {SOLVE, "1 . . .\n5 . . .\nx x x x", UNREADABLE(3)},
        {SOLVE, "1 . . .\n5 . . .\n\n. 3 . .\n. . . .", UNREADABLE(4), "one grid at a time"},
        {SOLVE, "1 . . .\n5 . . .\n\n--- ---\n. 3 . .\n. . . .", UNREADABLE(5)},
        {SOLVE, "1 . . .\n5 . . .\nNext:\n. 3 . .\n. . . .", UNREADABLE(4)},
        {SOLVE, "| | | | |\n|-|-|-|-|\n|5| | | |\n| | | | |", UNREADABLE(1), "give the size"},
        {SOLVE, "|1|-|-|-|\n|-|-|-|-|\n|-|-|-|-|", UNREADABLE(2)},
        {SOLVE, ",,,\n,n/a,2,\n,,,8", UNREADABLE(2)}, {SOLVE, ",,,\nl,,2,\n,,,8", UNREADABLE(2)},
        {SOLVE, "1 . . .\n5 . . .\n-------\n. 3 . .\n. . . .", UNREADABLE(4)},

        {SOLVE, "| | | |\n| --- | --- | --- |\n|5| | |\n| | | |", UNREADABLE(1)},
        {SOLVE, "a1 b3 c1", UNREADABLE(1), "no grid here"},
        {SOLVE, "n = 5\n1 . . .\n5 . . .\n. . . .", UNREADABLE(1), "gives a size"},
        {SOLVE "?piece=king", "1 2 3\n. . .\n. . 7", UNREADABLE(1), "give the size"},
        {SOLVE "?piece=king&n=3", "1 2 3\n. . .\n. . 9", 200, "[[[1,2,3],"},
        {SOLVE "?piece=king&rows=2&columns=3", "1 2 3\n. . .\n. . 6", 200, ",6]]]"});
}

#define HINT(fields, clues) SOLVE "?include=hint" fields, clues, 200

TEST(a_hint_gives_its_reason_in_words)
{
    EXPECT_EXAMPLES(
        {HINT("", ",,,;,11,,5;,,7,"), "'hint':{'square':[0,1],'number':6,'message':'Only b3 is a "
                                      "move from both 5 and 7 and still empty, so 6 goes there.'}"},
        {HINT("", ",6,,;,11,,5;,,7,"), "Only b1 is a move from 5 and still empty, so 4 goes"},
        {HINT("", ",6,,;,11,,5;,4,7,"),
         "Only c3 is 2 moves from 7, landing only on empty squares, so 9"},
        {HINT("", ",,14,,;13,,,6,;,,8,11,;,12,,,7"), "b3 is 2 moves from 8 and a move from 11,"},
        {HINT("", CLUES), "out of c2 are a3 and a1, so it comes right after the 1, and 2 goes"},
        {HINT("", "3,,9,,5;8,19,4,13,10;,2,11,6,;20,7,,1,12"), "right before the 19, and 18 goes"},
        {HINT("", "12,,,;,,,;,,,5"), "Only 11 can land on c2."},
        {HINT("", ",,,;,2,,;,9,,"), "error: 4 can reach 2 squares, but on any but c3"},
        {HINT("&first_number=0", ",,,;,10,,4;,,6,"), "both 4 and 6 and still empty, so 5 goes"},
        {HINT("&origin=1", ",,,;,11,,5;,,7,"), "'square':[1,2]", "Only [1,2] is"},
        {HINT("&axes=xy", ",,,;,11,,5;,,7,"), "'square':[1,0]", "Only [1,0] is"},
        {HINT("&n=1", ""), "Only 1 can land on a1"},
        {HINT("&n=3&blocked=b2&closed=true", ". . .\n. . 2\n. 8 ."),
         "so the first number follows the last"},
        {HINT("", GRID), "'hint':null"}, {HINT("&n=4", ""), "'hint':null"},
        {HINT("&n=6", ""), "'hint':null"});
}

TEST(a_made_puzzle_is_solved_from_its_clues_and_from_its_text)
{
    static const char *const boards[] = {"n=6", "rows=3&columns=30", "n=4&piece=king&closed=true",
                                         "rows=1&columns=9&piece=wazir",
                                         "n=5&blocked=c3+a2+e4&piece=king&open=1"};
    for (size_t i = 0; i < COUNT(boards); i++) {
        char target[128], wanted[1024];
        snprintf(target, sizeof target, "/tour/puzzle?%s&level=hard&seed=%zu", boards[i], i);
        const cJSON *made = ask(target, "").json;
        char *clues = cJSON_PrintUnformatted(member(made, "clues"));
        char *grid = cJSON_PrintUnformatted(member(made, "grid"));
        snprintf(wanted, sizeof wanted, "[%s],'more':false,'unique':true", grid);
        snprintf(target, sizeof target, "/tour/puzzle?%s&level=hard&seed=%zu&format=text",
                 boards[i], i);
        char *text = strdup(ask(target, "").text);
        snprintf(target, sizeof target, SOLVE "?%s", boards[i]);
        EXPECT_EXAMPLES({target, clues, 200, wanted});
        const char *piece = strstr(boards[i], "king")    ? "king"
                            : strstr(boards[i], "wazir") ? "wazir"
                                                         : "knight";
        snprintf(target, sizeof target, SOLVE "?piece=%s", piece);
        const struct outcome solved = ask_bytes(target, text, strlen(text));
        EXPECT(strstr(solved.text, grid) && strstr(solved.text, "\"unique\":true"), "%s gave %s",
               text, solved.text);
        ck_assert(strcmp(piece, "knight") == 0 ||
                  strstr(ask_bytes(SOLVE, text, strlen(text)).text, "give its piece"));
        free(text);
        cJSON_free(grid);
        cJSON_free(clues);
    }
    EXPECT_EXAMPLES({"/tour/puzzle?n=1", "", 200, "'clues':[[1]],'clue_count':1,'grid':[[1]]"},
                    {"/tour/puzzle?n=1&level=hard", "", 200, "'clues':[[null]],'clue_count':0"},
                    {"/tour/puzzle?n=5&closed=true", "", 200,
                     "{'exists':false,'reason':{'code':'colour_count'",
                     "'clues':null,'clue_count':null,'grid':null}"});
}

TEST(the_request_overrules_what_the_text_of_a_puzzle_demands)
{
    const char *text = "Fill in the open knight's tour of the 3x3 board.\n\n"
                       "3 | 1 . .\n2 | . - .\n1 | . . .\n";
    ck_assert(strstr(ask_bytes(SOLVE, text, strlen(text)).text, "\"solutions\":[]"));
    ck_assert(strstr(ask_bytes(SOLVE "?closed=true", text, strlen(text)).text, "\"more\":true"));
}

TEST(a_picture_shows_the_clues_the_solution_or_the_hint_alone)
{
    EXPECT_EXAMPLES(
        {"/tour/puzzle?format=svg&n=6&closed=true", "", 200, "closed knight",
         "1 is one move from the last", "font-size=\"24\" font-weight=\"bold\">36<"},
        {"/tour/puzzle?format=svg&n=6&open=true", "", 200, "1 is not one move"},
        {"/tour/puzzle?format=text&n=4", "", 200, "There is no tour: a knight has no tour of 4x4"},
        {SOLVE "?format=text", CLUES, 200, "The only knight", "3 |  1  4  7 10\n"},
        {SOLVE "?format=svg", CLUES, 200, "font-weight=\"bold\">12<",
         "font-size=\"19\" fill=\"#2458b3\">11<"},
        {SOLVE "?format=text&n=5", "", 200, "there are more"},
        {SOLVE "?format=text&closed=true", CLUES, 200, "No closed knight", "3 |  1  .  .  .\n"},
        {HINT("&format=text", CLUES), "out of c2", "2 | 12   .  [.]  .\n"},
        {HINT("&format=text", GRID), "the grid is full"},
        {HINT("&format=text&n=6", ""), "agree on no"});
}

TEST(a_verdict_on_clues_points_to_the_solver)
{
    EXPECT_EXAMPLES({"/tour/validate", "{'grid':" CLUES "}", 200, SOLVE},
                    {"/tour/validate", "1 4 7 10\n12 9 2 5\n3 ? ? 8", 400, "for an empty cell.'"},
                    {"/tour/validate", "1 4 7 10\n12 9 2 5\n3 6 30 .", 200, "is missing.'"},
                    {"/tour/validate", "{'clues':" CLUES "}", 400, SOLVE},
                    {"/tour/validate", "1 ? ? ?\n12 ? ? ?\n? ? ? ?", 400, SOLVE},
                    {"/tour/validate", "1 . . .\n. . 30 .\n. . . .", 200, "out_of_range", SOLVE},
                    {"/tour/validate", "1 . . .\n12 . . .\n. . . .", 200, SOLVE},
                    {"/tour/validate", "1 . . .\n. . . .\n4 . . .", 200, SOLVE},
                    {"/tour/validate", "1 . . .\n. . . .\n3 . . .", 200, "the 1 on [0,0].'"});
}

TEST(a_tour_tells_which_next_moves_lead_on_and_a_count_can_keep_to_what_is_in_reach)
{
    EXPECT_EXAMPLES(
        {"/tour?rows=3&columns=4&from=a3&include=next&notation=algebraic", "", 200,
         "'next':[{'square':'c2','exists':true},{'square':'b1','exists':false}]}"},
        {"/tour?n=4&from=a1&include=next", "", 200,
         "'grid':null,'next':[{'square':[1,1],'exists':false}"},
        {"/tour?n=3&from=a1&reachable_only=true&include=next", "", 200, "'exists':true}]"},
        {"/tour?n=1&from=a1&include=next", "", 200, "'next':[]"},
        {"/tour?include=next", "", INVALID("include")},
        {"/tour/count?n=3&from=a1", "", 200, "'count':'0'"},
        {"/tour/count?n=3&from=a1&reachable_only=true&include=next", "", 200, "'count':'2'",
         "'count':'1'"},
        {"/tour/count?n=101&piece=0,100&from=0,0&reachable_only=true", "", 200, "'count':'2'"},
        {"/tour/count?n=101&from=0,0&reachable_only=true", "", TOO_LARGE("n"), "10000 squares"},
        {"/tour/count?n=3&reachable_only=true", "", MISSING("from")});
}
