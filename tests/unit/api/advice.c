/* What a page needs as data: a message's cause and cures, and a paste as it was read. */
#include "unit/api/ask.h"

#define VALIDATE "/tour/validate"
#define ADVISES(codes) "'cures':[" codes "]}"

TEST(advice_on_what_to_send_comes_as_a_cause_and_cures)
{
    EXPECT_EXAMPLES(
        {VALIDATE, "1 4 7 10\n12 9 2\n3 6 11 8", 400, "use --data-binary @file. If this is one",
         "'advice':{'cause':'The tour cannot be read at line 2: it has 3 cells, but the row above "
         "has 4; write - for an empty cell.'," ADVISES("'keep_line_ends','read_as'")},
        {VALIDATE, "1 4 7 10\n12 9 2 5\n3 6 11 8\n16 19 20 23", 400, ADVISES("'json_grid'")},
        {VALIDATE, "0 6 8 1\n7 9 2 11\n5 3 10 4", 200, ADVISES("'read_as_indexes'")},
        {VALIDATE "?rows=4&columns=3", "0 0\n1 2\n2 0\n0 1\n1 3\n2 1\n0 2\n2 3\n1 1\n0 3\n2 2\n1 0",
         400, ADVISES("'axes'")},
        {"/path", "(1,1) (2,3) (8,8)", 400, ADVISES("'origin'")},
        {"/path?rows=2&columns=3&from=0,0&to=2,0", "", 400, ADVISES("'axes_xy'")},
        {"/tour/solve", "1 . . .\n. * . .\n. . . .", 400, ADVISES("'name_holes'")},
        {"/path", "Path: a1", 400, "among words.'," ADVISES("'from_and_to'")},
        {VALIDATE, "0 3 6\n5 - 1\n2 7 4", 200, "no move left.'," ADVISES("'empty_is_hole'")},
        {VALIDATE, "0 3 6\n5 -1 1\n2 7 4", 200, "as unvisited.'," ADVISES("'blocked'")},
        {VALIDATE, "{'grid':[[2,5,10,7],[11,8,1,4],[0,3,6,9]]}", 200, ADVISES("'not_classic'")},
        {VALIDATE, "1 . . .\n12 . . .\n. . . .", 200, ADVISES("'solve'")},
        {"/tour?piece=camel", "", 200, "of the board.'," ADVISES("'reachable_only'")},
        {"/tour?from=a1&to=a1", "", 200, "must move on.'," ADVISES("'closed'")});
}

TEST(a_later_refusal_adds_no_advice_to_an_earlier_one)
{
    const char *text =
        ask(VALIDATE, "1 4 7 10\n12 9 2O 5\n3 6 11 8\n\n1 4 7 10\n12 9 2\n3 6 11 8").text;
    EXPECT(strstr(text, "line 2") && !strstr(text, "advice") && !strstr(text, "curl"), "%s", text);
}

TEST(a_mistyped_cell_is_quoted_wherever_it_stands)
{
    static const char *const frames[][3] = {{"", " ", "\n"},
                                            {"", ",", "\r\n"},
                                            {"| ", " | ", " |\n"},
                                            {"[", ", ", "],\n"},
                                            {"Row: ", "\t", "\n"},
                                            {"", " ", "\n\n"},
                                            {"|", "|", "|\n+--+--+--+--+--+\n"}};
    static const int tour[] = {1, 14, 9,  20, 3, 24, 19, 2, 15, 10, 13, 8, 25,
                               4, 21, 18, 23, 6, 11, 16, 7, 12, 17, 22, 5};
    for (size_t i = 0; i < COUNT(frames) * COUNT(tour); i++) {
        const char *const *frame = frames[i / COUNT(tour)];
        size_t mistyped = i % COUNT(tour), length = 0;
        char text[512], quote[64];
        for (size_t cell = 0; cell < COUNT(tour); cell++)
            length += (size_t)snprintf(text + length, sizeof text - length, "%s%d%s%s",
                                       frame[cell % 5 > 0], tour[cell], cell == mistyped ? "O" : "",
                                       cell % 5 == 4 ? frame[2] : "");
        snprintf(quote, sizeof quote, "line %zu: \\\"%dO\\\" is not a whole number",
                 mistyped / 5 * (strchr(frame[2], '\n')[1] ? 2 : 1) + 1, tour[mistyped]);
        const char *answer = ask(VALIDATE, text).text;
        EXPECT(strstr(answer, quote), "%s gave %s", text, answer);

        /* Nor is the grid skipped beside a sound one, which keeps its verdict. */
        snprintf(text + length, sizeof text - length, "Ben\n1 4 7 10\n12 9 2 5\n3 6 11 8");
        answer = ask(VALIDATE, text).text;
        EXPECT(strstr(answer, quote) && strstr(answer, "\"valid\":true"), "%s gave %s", text,
               answer);
    }
    EXPECT_EXAMPLES({VALIDATE, "R1: 1 4 7 10\nR2: 12 9 2\nR3: 3 6 11 8", 400, "it has 3 cells"},
                    {VALIDATE, "1 4 7 10\n12 9 two 5\n3 6 11 8", 400, "has something that"});
}

TEST(a_pair_off_the_board_counts_as_the_paste_does_even_among_names)
{
    EXPECT_EXAMPLES({VALIDATE "?notation=algebraic&rows=3&columns=4&origin=1", "(1,1) (2,3) (4,4)",
                     200, "lands on [4,4]"});
}

TEST(a_pasted_path_can_be_had_as_it_was_read)
{
    EXPECT_EXAMPLES({"/path?include=moves", "b3 <- a1", 200, "'moves':[[7,0],[5,1]],'check'"},
                    {"/path?include=moves&origin=1&axes=xy&to=1,2", "(1,1) (3,2) (9,2)", 200,
                     "'moves':[[1,1],[3,2],[9,2]]"},
                    {"/path?from=a1&to=b3&include=moves", "", MISSING("moves")});
}

#define MOVER(fen) "/path?from=a1&to=b3&include=mover&fen=" fen, "", 200

TEST(the_movers_colour_can_be_had)
{
    EXPECT_EXAMPLES({MOVER("8/8/8/3q4/8/8/8/8"), "'mover':'white'"},
                    {MOVER("8/8/8/3Q4/8/8/8/8"), "'mover':'black'"},
                    {MOVER("8/8/8/3q4/8/8/8/r7+w"), "'mover':'black'"},
                    {MOVER("8/8/8/3q4/8/8/8/R7+b"), "'mover':'white'"},
                    {"/path?from=a1&to=b3&include=mover", "", MISSING("fen")});
}

TEST(clues_can_be_had_as_they_were_read_and_drawn_as_a_worksheet)
{
    EXPECT_EXAMPLES(
        {"/tour/solve?include=clues&to=a2", "1 . . .\n. . . .\n. . . .", 200,
         "'clues':[[1,null,null,null],[12,null,null,null],[null,null,null,null]]"},
        {"/tour/solve?include=clues&format=text", "0 . . .\n11 . . .\n. . . .", 200,
         "board, from 0 to 11.", "2 | 11  .  .  ."},
        {"/tour/solve?include=clues&format=text", "1 2 . .\n. . . .\n. . . .", 200, "No knight"},
        {"/tour/solve?include=clues", "{'clues':'closed = true\\n1 . . .\\n. . . .'}", 200,
         "]],'closed':true"},
        {"/tour/solve?include=clues&n=5", "", MISSING("clues")});
}
