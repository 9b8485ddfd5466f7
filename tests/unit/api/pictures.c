/* What each route's picture shows. Text is the easier format to check, and both print one scene. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/naive/naive.h"
#include "unit/api/ask.h"

#define TEXT(route, fields) route "?format=text&" fields, "", 200
#define SVG(route, fields) route "?format=svg&" fields, "", 200
#define JUDGED(query, body) "/tour/validate?format=text&" query, body, 200
#define QUEEN "fen=8/8/8/3q4/8/8/8/8&"
#define ROWS "1 4 7 10\n12 9 2 5\n3 6 11 8\n"

TEST(the_field_is_read_like_any_other)
{
    EXPECT_EXAMPLES({"/tour?n=1&format=json", "", 200, "{'exists':true"},
                    {"/tour", "{'n':1,'format':'svg'}", 200, "<svg xmlns="},
                    {"/tour", "n = 1, format = text", 200, "1 | 0\n"},
                    {"/tour/validate",
                     "--b\nContent-Disposition: form-data; name=format\n\ntext\n"
                     "--b\nContent-Disposition: form-data; name=f; filename=t\n\n" ROWS "\n--b--\n",
                     200, "valid open tour"},
                    {"/tour?format=png", "", INVALID("format"), "json, svg, text"},
                    {"/path?from=a1&to=z9&format=svg", "", INVALID("to")},
                    {"/walk/count?k=1&format=svg", "", 400, "unknown_field"},
                    {"/tour/count?n=5&format=json", "", 400, "unknown_field"},
                    {"/batch", "{'requests':[{'route':'/tour','body':{'n':999,'format':'text'}}]}",
                     200, "'code':'invalid_field','field':'format'"},
                    {"/batch", "{'requests':[{'route':'/tour','body':{'n':1,'format':'json'}}]}",
                     200, "'exists':true"});
}

TEST(a_chance_and_its_map)
{
    EXPECT_EXAMPLES(
        {TEXT("/probability", "n=3&k=2&row=2&column=2"), "knight on c1 stays", "is 6.25%.",
         "1 | 6.25  6.25 (6.25)\n", "0% to 6.25%"},
        {TEXT("/probability", "n=3&k=1&from=a1&blocked=b3&include=by_start,distribution"),
         "1 move is 12.5%.", "3 |    0     #     0\n2 |    0     0  12.5\n", "ending on each"},
        {TEXT("/probability", "n=3&k=2&from=a1&scale=log10"), "6.25% (log10:\n-1.2).", "-inf",
         "by start: -1.2\n"},
        {TEXT("/probability", "n=4&k=2&from=a1&scale=log10&include=distribution"),
         ": -1.81 to -1.51"},
        {TEXT("/probability", "n=1&k=1&from=a1&scale=log10&piece=2,5"), "(2,5)-leaper", "is 0%."},
        {TEXT("/probability", "n=3&k=3000&from=a1"), "6.61 × 10^-1807.", "(6.61)",
         "0 to 6.61 × 10^-1807"},
        {TEXT("/probability", "k=1e12&from=b2&include=curve,exact"), "10^-124167782576.",
         "(0.454)"},
        {SVG("/probability", "k=1e12&from=b2&scale=log10"), "is about 10^-124167782576.</title>"},
        {TEXT("/probability", "n=40&k=1&from=15,15&include=distribution&scale=log10"), "··░░··░░··",
         "square: ░ -0.9\n", "·   a chance of 0\n"},
        {SVG("/probability", "n=101&k=25&from=50,50"), "is 100%."},
        {SVG("/probability", "n=201&k=51&from=100,100"), "is over 99.9%."},
        {SVG("/probability", "n=101&k=26&from=50,50"), ">&gt;99.9%<"},

        /* The start's pocket is under 1e-300 of the rest, for which the matrix has a zero. */
        {"/probability?format=text&k=9000&from=a4&piece=wazir",
         "{'map':['..##','####','....','....']}", 200, "(<0.001)"});
}

TEST(a_walk_with_its_mean_number_of_moves)
{
    EXPECT_EXAMPLES(
        {SVG("/walk", "from=a1"), "on a1 takes 168 moves on average to return.</title>"},
        {TEXT("/walk", "n=4&from=a1&piece=wazir&blocked=a3+b3+c3+d3"), "4 |  .   .   .   .\n",
         "1 |(10) 15  15  10\n", "in the long run: 10% to 15%"},
        {SVG("/walk", "from=a1&to=b3&k=1"), "33.8 moves on average to reach b3, and the chance",
         "is on b3 after 1 move is 50%.<"},
        {TEXT("/walk", "n=3&from=a1&to=b3&k=1&blocked=c2"), "takes 1 move on", "is 100%.",
         "3 |   0 [100]   0\n2 |   0    0    #\n"},
        {SVG("/walk", "from=a1&to=b1&k=3&piece=camel"), "camel on a1 can never reach b1.<"},
        {SVG("/walk", "from=a1&to=b3&k=1001&blocked=b3"), "can never reach b3.<"},
        {"/walk?format=svg&n=301&from=0,0", "", TOO_LARGE("format")});
}

/* Past 128 moves a chance is right only to 1e-10, and may be rounded to 0 or off 1. */
TEST(a_walks_picture_tells_rounding_from_certainty)
{
    EXPECT_EXAMPLES(
        {SVG("/walk", "rows=3&columns=300&from=0,0&to=0,296&k=150"), "is under 0.00001%.<"},
        {SVG("/walk", "rows=3&columns=300&from=0,0&to=0,297&k=150"), "is 0%.<"},
        {SVG("/walk", "rows=3&columns=300&from=0,0&to=0,296&k=140"), "is 0%.<"},
        {SVG("/walk", "n=5&from=c3&k=2&blocked=a1+c1+e1+b2+d2+a3+e3+b4+d4+a5+c5+e5+b1"),
         "is 100%.<"},
        {SVG("/walk", "n=3&from=a1&k=1&to=b2&piece=king"), "is 33.3%.<"},
        {SVG("/walk", "rows=2&columns=200&piece=king&from=0,0&to=0,199&k=200"), "under 0.00001%"},
        {SVG("/walk", "n=3&from=a1&k=1&piece=king"), "is 0%.<"},
        {SVG("/walk", "n=3&from=a1&k=3&piece=king"), "is 6%.<"});
}

TEST(a_path_and_why_there_is_none)
{
    EXPECT_EXAMPLES(
        {TEXT("/path", "n=3&from=a1&to=c1&blocked=b2&include=count"),
         "needs 2 moves from a1 to c1.", "3 | .  1  .\n2 | .  #  .\n1 |(0) . [2]\n"},
        {TEXT("/path", "n=3&from=a1&to=a1"), "needs 0 moves", "[0]"},
        {TEXT("/path", "n=3&from=a1&to=c1&distance_only=1"), "c1.", "1 |(0) . [.]\n"},
        {TEXT("/path", "n=3&from=a1&via=b3&to=a1"), "through b3 to a1", "[0,2]"},
        {TEXT("/path", "from=a1&via=c5+b3&order=best"), "2 moves from a1 through the targets."},
        {TEXT("/path", "from=a1&via=c5+b3"), "3 moves from a1 through the targets in their order"},
        {TEXT("/path", "n=3&from=a1&to=b2"), "no path from a1 to b2."},
        {TEXT("/path", "n=3&from=a1&via=b3&blocked=b3"), "to b3: b3 is blocked.", "[#]"},
        {TEXT("/path", QUEEN "from=b4&to=a4&avoid_attacked=1"), "5 moves", "x  q  x",
         "x   attacked\n"},
        {TEXT("/path", QUEEN "from=b4&to=d4&avoid_attacked=1"), "d4 is attacked."},
        {TEXT("/path", QUEEN "from=b4&via=d4&avoid_attacked=1"), "d4 is attacked.", "at the start"},
        {TEXT("/path", QUEEN "from=b4&to=d4&blocked=a6+c6+d5+d3+c2+a2"), "from b4 to d4."},
        {TEXT("/path", QUEEN "from=h8&via=d5&to=d4&avoid_attacked=1&blocked=f7+g6"), "squares."},
        {TEXT("/path", QUEEN "from=a8&via=h6&to=a8&avoid_attacked=1"), "squares."},
        {TEXT("/path", "fen=8/8/8/3Q4/8/8/8/8+w&from=b4&to=d5"), "d5 is occupied by a queen"},
        {TEXT("/path", QUEEN "from=b4&include=attacked"), "leaves b4, the other side attacks 27"},
        {TEXT("/path", QUEEN "from=b4&include=attacked,distances"), "moves, and the other"},
        {TEXT("/path", "n=3&from=a1&include=distances"), "7 other squares, in at most 4 moves.",
         "2 | 3  .  1\n", "0 to 4"},
        {TEXT("/path", "n=2&from=a1&include=distances"), "reaches 0 other squares."},
        {TEXT("/path", "n=3&from=a1&to=c1&include=distances"), "*1*", "* * path"});
}

TEST(judged_moves_and_their_fault)
{
    EXPECT_EXAMPLES(
        {TEXT("/path", "n=3&from=a1&to=b3&moves=a1+b3"), "1 move from a1 to b3 is legal, and none"},
        {TEXT("/path", "n=3&from=a1&to=b3&moves=a1+b3+a1+b3"), "shortest takes 1.", "[1,3]"},
        {TEXT("/path", "n=3&from=a1&to=b3&moves=2,0;1,1"), "legal: move 1 goes from a1 to b2",
         ">1<"},
        {TEXT("/path", "n=3&from=a1&to=b3&moves=a1+c2+d4"), "lands on d4", ">1<", "starts here"},
        {TEXT("/path", "n=3&from=a1&to=b3&moves=a1+b3&blocked=b3"), "is blocked", ">#:1<"},
        {TEXT("/path", "n=3&from=a1&to=b3&moves=c1+b3"), "The path starts on c1", "(.) . >0<"},
        {TEXT("/path", "n=3&from=a1&to=b3&moves=9,9"), "The path starts on [9,9]"},
        {TEXT("/path", "n=3&from=a1&to=b3&moves=a1+c2"), "The path ends on c2", ">1<"},
        {TEXT("/path", "n=3&from=a1&via=b3&moves=a1+c2"), "target b3 is still", ">.<"},
        {TEXT("/path", QUEEN "from=b4&to=a4&avoid_attacked=1&moves=b4+c6"), "by the queen",
         ">x:1<"},
        {SVG("/path", "n=3&from=a1&to=b3&moves=a1+a1"), "from a1 to a1"},
        {SVG("/path", "n=3&from=a1&to=b3&moves=a1+c2+c1"), "d='M0 2l2 -1'", "#c81e1e"});
}

TEST(a_large_board_shows_what_the_path_spans)
{
    EXPECT_EXAMPLES(
        {TEXT("/path", "unbounded=1&from=-1,-2&to=0,0&blocked=1,1"),
         "from [-1,-2] to [0,0] (this is part of the endless\nplane).\n\n-3 |", "#",
         " -4  -3  -2  -1   0   1   2\n"},
        {SVG("/path", "unbounded=1&from=1e15,-1e15&to=1e15,-999999999999996"), ">1000000000000002<",
         ">-1000000000000000<"},
        {SVG("/path", "n=1000&from=0,0&to=1,2"), "[1,2] (this is part of the 1000x1000 board).<"},
        {SVG("/path", "unbounded=1&from=0,0&to=1,2&moves=0,0;1,1"),
         "other (this is part of the endless plane).<"},
        {TEXT("/path", "rows=1e9&columns=3&from=a1&to=b3"), "\n\n5 |", "1 |(0) .  .\n  +"},
        {TEXT("/path", "n=200&from=0,199&to=2,198&include=distances"), "\n\n0 |", "198  199\n",
         "[1]"},
        {TEXT("/path", "n=200&from=0,0&to=1,2&moves=0,0;9,9"), ">1<"},
        {TEXT("/path", "n=200&from=0,0&to=1,2&moves=0,0;199,9"), ">0<"},
        {TEXT("/path", "n=200&from=0,0&to=1,2&moves=0,0;-1,2"), ">0<"},
        {TEXT("/path", "unbounded=1&piece=wazir&from=0,0&to=99,0"), "\n\n 0 |", ".\n   +"},
        {"/path?format=text&unbounded=1&piece=wazir&from=0,0&to=99,0&blocked=1,0;0,1;0,-1", "",
         TOO_LARGE("format"), "101x", "format=svg"},
        {"/path?format=svg&n=301&from=0,0&include=distances", "", TOO_LARGE("format"),
         "format=json"});
}

TEST(a_tour_or_the_square_that_rules_it_out)
{
    EXPECT_EXAMPLES(
        {SVG("/tour", "n=3&blocked=b2&moves=a3+c2"), "from a3 to b1.", ">last leap<", ">hole<",
         ">start<"},
        {TEXT("/tour", "n=3&from=a3&reachable_only=1&moves=a3+c2"), "2 | 5 - 1\n", "-   hole\n"},
        {TEXT("/tour", "n=4"), "There is no tour: a knight has no tour of 4x4; it has one"},
        {TEXT("/tour", "n=5&closed=1"), "There is no closed tour: every move"},
        {TEXT("/tour", "n=3&blocked=b2&open=1"), "There is no open tour: "},
        {TEXT("/tour", "moves=e3+c2+d4&closed=1"), "no such tour: a1 is a dead end", "1 |>.<",
         "(0)"},
        {TEXT("/tour", "n=5&to=b1"), "[.] ", "end that was asked for"});
}

TEST(a_verdict_shows_the_senders_own_numbers)
{
    EXPECT_EXAMPLES(
        {JUDGED("", ROWS), "This is a valid open tour of the 3x4 board, from a3 to a2.", " (1)"},
        {JUDGED("", ROWS "\n" ROWS), "All 2 tours are valid"},
        {JUDGED("", ROWS "\n1. a1\n2. b3\n3. b4\n"),
         "Tour 2 of 2, from line 5, is not valid: move 3", ">3<"},
        {JUDGED("n=3&blocked=b2", "moves=a3+c2+a1+b3+c1+a2+c3+b1+a3"), "closed", "3 |(0) 3  6\n"},
        {"/tour/validate?format=svg&n=3&blocked=b2&moves=a3+c2+a1+b3+c1+a2+c3+b1", "", 200,
         "last leap"},
        {JUDGED("n=3", "moves=a1+b3+a1+c2"), "not a valid tour: move 2 returns", ">0,2<", " 3\n"},
        {JUDGED("n=3", "moves=a1+b3"), ">1<", "1 |(0) .  +\n", "stops here"},
        {JUDGED("n=3", "moves=-1,0"), "move 0 lands on [-1,0]", "    a b c\n"},
        {JUDGED("n=27", "moves=0,0;1,1"), "from [0,0] to [1,1]"},
        {JUDGED("", "{'grid':[[0,1],[1,2]]}"), "both b2 and a1", "2 | 0 >1<\n1 |>1< 2\n"},
        {JUDGED("", "{'grid':[[0,1],[2,1e12]]}"), ">huge<"},
        {JUDGED("", "{'grid':[[null]]}"), "no square is numbered.", "1 | .\n"},
        {JUDGED("empty_is_hole=1", "1 4 7\n6 - 2\n3 8 5"), "2 | 6  -  2\n"},
        {JUDGED("empty_is_hole=1", "1 0 0\n0 - 2\n0 0 0"), "2 | .  - >2<\n"},
        {JUDGED("closed=1", ROWS), "This is a tour, but not a closed one", ">12<"},
        {JUDGED("to=d1", ROWS), "[8]", "where it should end"},
        {JUDGED("classic=1", "3 6 11 8\n12 9 2 5\n1 4 7 10"), "[3]", ">1<",
         "where it should start"});
}

/* What parsing alone makes of a question. */
static struct call parsed(const char *route, const char *query)
{
    struct call call;
    call_init(&call, api_find_route(route), NULL);
    route_parse(&call, query, &(struct buffer){0});
    call_clear(&call);
    return call;
}

TEST(a_picture_that_is_too_large_is_refused_before_any_work)
{
    const char *const questions[][2] = {
        {"/probability", "format=text&n=101&k=1&from=0,0"},
        {"/tour", "format=svg&rows=301&columns=3"},
        {"/tour/validate", "format=svg&rows=3&columns=301&moves=0,0"},
        {"/path", "format=svg&unbounded=1&from=0,0&to=0,300"},
        {"/path", "format=svg&n=999&from=0,0&via=300,0"},
        {"/path", repeated("format=svg&from=a1&to=b3&moves=a1+b3", "+a1+b3", 50000, "")},
    };
    for (size_t i = 0; i < COUNT(questions); i++)
        EXPECT(parsed(questions[i][0], questions[i][1]).problem.code == PROBLEM_TOO_LARGE,
               "%.100s gets as far as the solver", questions[i][1]);
    EXPECT_EXAMPLES({"/probability?format=svg&n=300&k=1e12&from=0,0&blocked=9,9&piece=wazir", "",
                     TOO_LARGE("k"), "format=json may help"});
}

TEST(what_is_not_drawn_is_not_computed)
{
    ck_assert(parsed("/path", "format=svg&from=a1&to=h8&include=count,paths").cost.work ==
              parsed("/path", "format=svg&from=a1&to=h8").cost.work);
}

TEST(of_several_tours_only_the_one_that_is_shown_must_fit)
{
    char *grid = strdup(strchr(ask("/tour?rows=3&columns=101", "").text, '['));
    *strchr(grid, '}') = '\0';
    EXPECT_EXAMPLES({JUDGED("", repeated(grid, "", 0, "\n\na1 b3 b4\n")), "Tour 2 of 2"});
    EXPECT_EXAMPLES({"/tour/validate?format=text", repeated(grid, "", 0, "\n\n" ROWS),
                     TOO_LARGE("format"), "3x101"});
    free(grid);
}

TEST(a_route_that_is_too_long_to_list_is_too_long_to_draw)
{
    const char *via = repeated("n=100&piece=wazir&from=0,0&via=", "99,99;0,0;", 260, "");
    EXPECT_EXAMPLES({"/path?format=svg", via, 200, "102960 moves", "too many to draw."});
}

TEST(the_estimate_covers_the_memory_and_long_stages_ask_whether_to_stop)
{
    const struct {
        const char *route, *query;
        long min_polls;
    } questions[] = {
        {"/tour", "format=svg&n=300", 1580},
        {"/tour", "format=svg&n=36", 60},
        {"/tour", "format=text&n=100", 300},
        {"/probability", "format=svg&n=300&k=99&from=150,150&include=distribution", 9000},
        {"/walk", "format=svg&n=300&from=0,0", 9000},
        {"/walk", "format=svg&n=300&from=150,150&k=99", 9000},
        {"/path", "format=svg&n=300&from=0,0&include=distances", 9000},
        {"/path", "format=svg&unbounded=1&from=0,0&to=290,290", 1150},
        {"/tour/validate", repeated("format=svg&moves=", "a1+", 50000, "a1"), 60},
    };
    for (size_t i = 0; i < COUNT(questions); i++) {
        struct ledger ledger = {0};
        const knight_context context = context_with(&ledger);
        struct buffer out = {.context = &context};
        struct call call;
        call_init(&call, api_find_route(questions[i].route), &context);
        ck_assert(route_parse(&call, questions[i].query, &(struct buffer){0}));
        size_t for_parsing = ledger.peak;
        ck_assert(route_answer(&call, &out));
        EXPECT((double)(ledger.peak - for_parsing) <= call.cost.bytes &&
                   ledger.polls >= questions[i].min_polls,
               "%.70s took %zu bytes of %.0f, and asked %ld times", questions[i].query, ledger.peak,
               call.cost.bytes, ledger.polls);
        call_clear(&call);
        buffer_clear(&out);
    }
}

TEST(a_map_has_the_chances_of_the_naive_solver)
{
    for (int round = 0; round < test_rounds(150); round++) {
        knight_board board = board_of(random_between(1, 9), random_between(1, 9), random_piece());
        knight_square from = random_square(&board);
        int64_t moves = random_between(0, 5);
        char target[200];
        snprintf(target, sizeof target,
                 "/probability?format=text&rows=%ld&columns=%ld&piece=%d,%d&from=%ld,%ld&k=%ld",
                 board.rows, board.columns, board.piece.a, board.piece.b, from.row, from.column,
                 moves);
        long double *wanted = naive_survival(&board, moves);
        char *at = strstr(ask(target, "").text, "\n\n");
        for (size_t i = 0; i < area_of(&board); i++) {
            at = i % (size_t)board.columns == 0 ? strchr(at, '|') + 1 : at;
            at += strspn(at, " )");
            bool is_start = *at == '(';
            double percent = strtod(at + is_start, &at), exact = 100 * (double)wanted[i];
            EXPECT(is_start == (i == index_of(&board, from)) &&
                       fabs(percent - exact) <= 0.0051 * exact + 0.00051 &&
                       (percent == 100) == (exact == 100),
                   "%s has %g for %g on square %zu", target, percent, exact, i);
        }
        free(wanted);
    }
}

TEST(the_picture_in_the_readme_is_up_to_date)
{
    static char kept[20000];
    FILE *file = fopen("docs/tour.svg", "r");
    ck_assert(file && fread(kept, 1, sizeof kept - 1, file) > 0);
    fclose(file);
    EXPECT(strcmp(ask("/tour?seed=7&closed=true&format=svg", "").text, kept) == 0,
           "save /tour?seed=7&closed=true&format=svg as docs/tour.svg");
}
