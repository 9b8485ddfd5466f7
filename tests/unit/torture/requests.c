/* A request of each kind. */
#include "support/checklist.h"
#include "support/leaps.h"
#include "unit/torture/ordeal.h"

static struct {
    const struct victim *victims;
    size_t count;
} tables[32];
static size_t table_count;

/* A test of fixed requests. Its table is also listed above, for the last test in this file. */
#define TORTURE_TEST(name, ...)                                  \
    static const struct victim name##_victims[] = {__VA_ARGS__}; \
    __attribute__((constructor)) static void list_##name(void)   \
    {                                                            \
        tables[table_count].victims = name##_victims;            \
        tables[table_count++].count = COUNT(name##_victims);     \
    }                                                            \
    TEST(name)                                                   \
    {                                                            \
        torture(name##_victims, COUNT(name##_victims));          \
    }

TORTURE_TEST(probabilities_by_each_method,
             {"/probability?n=1e6&k=9&from=500,500", "", "'probability':1,"},
             {"/probability?n=3&k=2&row=0&column=0", "", "'probability':0.0625"},
             {"/probability?n=100&k=60&from=3,4", "", "'log10':-"},
             {"/probability?n=60&k=1e9&from=3,4", "", "'probability':0,'log10':-"},
             {"/probability?rows=5&columns=1e6&k=1e9&from=3,4", "", "'log10':-"},
             {"/probability?rows=2&columns=1e6&k=1e9&from=1,4", "", "'log10':-"},
             {"/probability?n=8&k=1e12&from=a1&blocked=d4&piece=zebra", "", "'log10':-"},
             {"/probability?n=1e9&k=60&from=0,0&blocked=1,2", "", "'log10':-"})

TORTURE_TEST(probabilities_with_each_include,
             {"/probability?k=300&from=a1&include=exact", "", "'numerator'"},
             {"/probability?k=2500&from=a1&include=curve", "", "'curve':[1,0.25,"},
             {"/probability?n=40&k=30&from=0,0&include=by_start", "", "'by_start'"},
             {"/probability?n=40&k=30&from=0,0&blocked=5,5&include=distribution", "", "null"},
             {"/probability?n=60&k=1&from=0,0&include=expected_moves", "", "'expected_moves'"},
             {"/probability?k=5&from=a1&blocked=b3",
              "{'include':['exact','curve','by_start','distribution','expected_moves']}",
              "'expected_moves'"})

TORTURE_TEST(
    logarithms, {"/probability?k=2500&from=a1&include=curve&scale=log10", "", "'curve':[0,-0.6"},
    {"/probability?n=20&k=1e9&from=a1&piece=camel&include=by_start,distribution&scale=log10", "",
     "'by_start':[[-"})

TORTURE_TEST(walks_that_never_leave,
             {"/walk?from=a1&to=h8&k=9&include=distribution", "", "'distribution'"},
             {"/walk?n=20&from=a1&to=h8&k=1e9&blocked=d4", "", "'probability':0.00"},
             {"/walk?n=50&from=0,0&to=25,25", "", "'expected_moves':"},
             {"/walk?n=1000&from=0,0&to=1,2&k=1", "", "'expected_moves_omitted'"},
             {"/walk?from=a1&format=svg", "", "168 moves"},
             {"/walk?from=a1&to=b3&k=3&format=text", "", "33.8 moves"})

TORTURE_TEST(counts_of_walks_by_each_method, {"/walk/count?from=a1&k=2000", "", "'count'"},
             {"/walk/count?from=a1&to=h8&k=3000", "", "'count'"},
             {"/walk/count?n=30&from=0,0&to=3,5&k=100&blocked=7,2", "", "'count'"},
             {"/walk/count?n=1e9&k=20", "", "'count'"},
             {"/walk/count?unbounded=true&from=0,0&k=20000", "", "'count'"},
             {"/walk/count?n=14&blocked=3,4&k=1e12&modulus=1000", "", "'count'"},
             {"/walk/count?n=90&leaps=1,2;2,1;-1,2", "", "'count'"})

TORTURE_TEST(puzzles, {"/tour/puzzle?level=hard", "", "'clue_count'"},
             {"/tour/puzzle?n=10&format=svg", "", "Fill in"},
             {"/tour/puzzle?n=4&format=text", "", "no tour"},
             {"/tour/solve?n=6&from=a1&max_solutions=2000", "", "'more':true"},
             {"/tour/solve?n=8&from=a1&to=b1&include=hint", "", "'hint':null"},
             {"/tour/solve?rows=4&columns=30&closed=true", "", "'solutions':[]"},
             {"/tour/solve?format=svg", "1,,,\n12,,,\n,,,", "The only"},
             {"/tour/solve?format=text&include=hint,clues",
              "{'clues':[[1,null,null]],'piece':'king'}", "Only b1"},
             {"/tour?n=20&from=a1&include=next", "", "'next'"},
             {"/tour/count?n=3&from=a1&reachable_only=true", "", "'count':'2'"})

#define EIGHT(text) text text text text text text text text
#define WIDE_ROW "'." EIGHT("........") "',"

TORTURE_TEST(
    paths_by_each_method, {"/path?from=d6&to=g2", "", "'distance':3"},
    {"/path?unbounded=true&from=0,0&to=5000,7", "", "'reachable':true"},
    {"/path?n=1e6&from=0,0&to=900,900&blocked=50,50", "", "'reachable':true"},
    {"/path?n=1e9&from=500,500&to=0,0&blocked=1,2;2,1", "", "'reachable':false"},
    {"/path?n=500&from=0,0&to=4,2&blocked=2,1", "", "'distance':4"},
    {"/path?from=0,0&to=1,2", "{'map':[" EIGHT(WIDE_ROW) "'#" EIGHT("........") "']}",
     "'distance':1"},
    {"/path?n=300&from=0,0&to=290,291&piece=zebra", "", "'reachable':true"},
    {"/path?unbounded=true&from=0,0&to=6,2&piece=camel&blocked=3,1", "", "'distance':4"},
    {"/path?fen=8/8/8/3q4/8/8/8/8&avoid_attacked=true&from=d1&to=e3&moves=d1+f2+d1+e3", "",
     "'blocked_square'"},
    {"/path?fen=8/8/8/3q4/8/8/8/8&avoid_attacked=true&from=d1&to=e3&moves=d1+e3&include=paths", "",
     "'paths_truncated'"})

TORTURE_TEST(paths_between_far_ends,
             {"/path?unbounded=true&from=0,0&to=-3000,6000&blocked=-1,2;-1500,3000", "",
              "'distance':3002"},
             {"/path?n=1e8&from=0,0&to=99999999,0&piece=zebra", "", "'reachable':true"},
             {"/path?rows=4&columns=9000&from=0,0&to=0,8999&piece=zebra&blocked=3,4000", "",
              "'reachable':"})

TORTURE_TEST(paths_through_targets,
             {"/path?from=a1&via=c5+b3+h8&to=a8&moves=a1+c2+d4&include=progress", "", "'wasted':2"},
             {"/path?from=a1&via=c5+b3+h8&order=best&notation=algebraic", "", "'visits':[{"},
             {"/path?n=900&from=0,0&via=800,5;3,700;400,400&order=best&blocked=1,2&moves=0,0;2,1"
              "&include=progress",
              "", "'best_next':[["},
             {"/path?n=12&piece=zebra&blocked=2,3;5,5&from=0,0&via=9,9;3,7;8,1;4,4&order=best", "",
              "'visits':[{"},
             {"/path?fen=8/8/8/8/1p6/2p5/8/1N6&from=b1&via=c3+b4&order=best&avoid_attacked=true"
              "&moves=b1+c3&include=progress,attacked,moves,mover",
              "", "'by':[["})

TORTURE_TEST(paths_with_each_include, {"/path?n=40&from=0,0&to=39,30&include=count", "", "'count'"},
             {"/path?n=30&from=0,0&to=29,29&include=paths", "", "'paths_truncated':true"},
             {"/path?n=150&from=0,0&include=distances", "", "'distances'"},
             {"/path?n=90&from=0,0&include=distances&piece=giraffe&blocked=4,1", "", "null"},
             {"/path",
              "{'map':['.....','..#..','.#...','.....'],'blocked':['e1'],'from':'a1','to':'e4',"
              "'include':['count','paths','distances']}",
              "'paths_truncated':false"})

TORTURE_TEST(tours_built_searched_for_and_ruled_out, {"/tour?n=5", "", "'exists':true"},
             {"/tour?n=40&closed=true&include=moves", "", "'closed':true"},
             {"/tour?n=261&from=2,2", "", "'exists':true"},
             {"/tour?rows=3&columns=41", "", "'exists':true"},
             {"/tour?rows=4&columns=30", "", "'exists':true"},
             {"/tour?moves=c2+d4+e6&closed=true", "", "'exists':true"},
             {"/tour?n=5&blocked=a5,b5", "", "'grid':[[null,null,"},
             {"/tour?n=40&blocked=9,9;20,21&closed=true", "", "'exists':true"},
             {"/tour?n=10&piece=giraffe", "", "'exists':true"},
             {"/tour?n=30&piece=zebra&seed=1", "", "'exists':true"},
             {"/tour?n=12&piece=zebra&closed=true", "", "'exhausted'"},
             {"/tour?n=100&moves=3,3+1,2+2,4&closed=true", "", "'dead_end'"},
             {"/tour?rows=4&columns=200&blocked=1,48", "", "'theorem'"},
             {"/tour?n=5&closed=true", "", "'colour_count'"},
             {"/tour?piece=camel", "", "'disconnected'"},
             {"/tour?moves=e3+c2+d4&closed=true", "", "'dead_end'"}, {"/tour?n=4", "", "'theorem'"},
             {"/tour?rows=3&columns=7&from=1,3", "", "'exhausted'"})

TORTURE_TEST(tours_with_ends_and_seeds, {"/tour?from=a1&to=h1&seed=3", "", "'exists':true"},
             {"/tour?n=6&to=c3&open=true", "", "'closed':false"},
             {"/tour?n=3&blocked=b2&open=true", "", "'dead_end'"},
             {"/tour?piece=camel&from=a8&reachable_only=true&include=moves", "", "'grid':[[0,null"},
             {"/tour?n=150&from=0,0&to=9,2", "", "'exists':true"},
             {"/tour?n=150&from=0,0&to=140,3&seed=1", "", "'exists':true"})

TORTURE_TEST(counts_of_tours, {"/tour/count?n=5", "", "'1728'"},
             {"/tour/count?rows=3&columns=40&open=true", "", "'count':'"},
             {"/tour/count?rows=3&columns=7&from=a1&include=next", "", "'next':[{"},
             {"/tour/count?n=11&piece=giraffe&include=by_start", "", "'count':'0'"},
             {"/tour/count?rows=3&columns=4&include=by_start", "", "'by_start'"},
             {"/tour/count?rows=6&columns=8&closed=true", "", "'55488142'", .only_stopped = true})

TORTURE_TEST(lists_of_leaps,
             {"/probability?k=1e9&from=d4&include=by_start&leaps=" ONE_WAY_LEAPS, "", "'by_start'"},
             {"/probability?k=40&from=d4&include=exact&leaps=" MOST_LEAPS, "", "'numerator'"},
             {"/path?n=60&from=0,0&to=59,50&include=count&leaps=" ONE_WAY_LEAPS, "", "'count'"},
             {"/path?unbounded=true&from=0,0&to=-40,9&leaps=" ONE_WAY_LEAPS, "",
              "'reachable':true"},
             {"/path?from=d4&via=a1+h8&order=best&moves=d4&include=progress&leaps=" MOST_LEAPS, "",
              "'best_next':[["},
             {"/tour/validate?leaps=" ONE_WAY_LEAPS, "x=0 y=0\nx=0 y=1\nx=2 y=2\nx=1 y=2",
              "'incomplete'"},
             {"/tour?n=20&piece=king&closed=true", "", "'exists':true"},
             {"/tour/count?n=3&from=b2&include=next&leaps=" MOST_LEAPS, "", "'40320'"},
             {"/walk?piece=king&from=a1&to=h8&k=9", "", "'expected_moves':"})

#define LONG(target, holds)                     \
    {                                           \
        target, "", holds, .only_stopped = true \
    }

#define FIFTEEN_STARS "a1+b2+c3+d4+e5+f6+g7+a7+b6+c5+e3+f2+g1+d8+h4"

TORTURE_TEST(long_work_in_each_solver,
             LONG("/probability?n=200&k=300&from=3,4&blocked=9,9", "'log10':-"),
             LONG("/probability?n=300&k=1e9&from=3,4", "'log10':-"),
             LONG("/probability?n=300&k=1e12&from=0,0&piece=0,30", "'log10':-"),
             LONG("/probability?n=40&k=120&from=0,0&blocked=5,5&include=exact", "'numerator'"),
             LONG("/probability?n=3&k=20000&from=0,0&include=exact", "'numerator'"),
             LONG("/probability?n=460&k=1&from=0,0&blocked=5,5&include=by_start", "'by_start'"),
             LONG("/path?unbounded=true&from=0,0&to=20000,7", "'reachable':true"),
             LONG("/path?from=h8&order=best&via=" FIFTEEN_STARS, "'visits':[{"),
             LONG("/path?from=h8&order=best&fen=8/8/8/8/8/8/8/8&via=" FIFTEEN_STARS, "'visits':[{"),
             LONG("/path?rows=9000&columns=8&from=0,0&order=best&via=" FIFTEEN_STARS,
                  "'visits':[{"),
             LONG("/path?n=400&from=0,0&include=distances", "'distances'"),
             LONG("/path?n=300&from=0,0&include=distances&piece=giraffe", "'distances'"),
             LONG("/path?n=200&from=0,0&to=199,150&include=count", "'count'"),
             LONG("/path?n=60&from=0,0&to=59,59&include=paths&max_paths=3000", "'paths'"),
             LONG("/tour?n=100&blocked=9,9;20,21&closed=true", "'exists':true"))

TEST(a_long_list_of_blocked_squares)
{
    struct buffer form = {0};
    buffer_add_text(&form, "blocked=9,9");
    for (int i = 1; i < 30000; i++)
        buffer_printf(&form, ";%d,%d", 10 + i * 7919 % 30000, i);
    TORTURE(
        {"/path?n=1e9&from=0,0&to=5,5", buffer_text(&form), "'distance':4", .only_stopped = true});
    buffer_clear(&form);
}

/* A batch measures its ids before it answers, and polls meanwhile if it is this long. */
TEST(a_long_batch_with_ids)
{
    struct buffer body = {0};
    buffer_add_text(&body, "{'requests':[{'id':'first'}");
    for (int i = 0; i < 250; i++)
        buffer_printf(&body, ",{'id':'%0300d'}", i);
    buffer_add_text(&body, "]}");
    TORTURE({"/batch", buffer_text(&body), "249','status':400", .only_stopped = true});
    buffer_clear(&body);
}

#define RING "a3 c2 a1 b3 c1 a2 c3 b1"

TORTURE_TEST(tours_to_validate,
             {"/tour/validate", "{'grid':[[0,3,6,9],[11,8,1,4],[2,5,10,7]]}", "'valid':true"},
             {"/tour/validate?include=tour", "{'grid':[[0,3,6],[5,null,1],[2,7,4]]}", "incomplete"},
             {"/tour/validate", "{'grid':[[0,3,6],[5,3,1],[2,7,9]]}", "'repeated_number'"},
             {"/tour/validate?n=3&blocked=b2", "{'moves':'" RING "'}", "'valid':true"},
             {"/tour/validate?n=1e9&moves=0,0;1,2;0,0", "", "'repeated_square'"},
             {"/tour/validate?n=3&blocked=b2", "{'text':'" RING "'}", "'valid':true"},
             {"/tour/validate?include=tour", "Tour 2\n  0 1 2 3\n1 4 7 10\n12 9 2 5\n3 6 11 8\nend",
              "'valid':true"},
             {"/tour/validate", "| 0 | 3 | 6 |\n|---|---|---|\n| 5 |   | 1 |\n| 2 | 7 | 4 |",
              "'incomplete'"},
             {"/tour/validate", "x,a,b,c,d\nr1,1,4,7,10\nr2,12,9,2,5\nr3,3,6,11,8", "'valid':true"},
             {"/tour/validate", "1,1 2,3 3,1 1,2 2,4 3,2 1,3 3,4 2,2 1,4 3,3 2,1", "'valid':true"},
             {"/tour/validate", "step,row,col\n1,0,0\n2,1,2\n3,2,4\n4,3,6\n", "'form':'list'"},
             {"/tour/validate?include=tour", "c5 <- b3 <- a1", "stops on c5"},
             {"/tour/validate?include=tour", "<pre>0 6 8 1<br>7 9 2 11<br>5 3 10 4</pre>\n\n" RING,
              "valid_as_indexes"},
             {"/tour/validate", "0 10 20 30 47 62 52 58 48 33 16 1", "'form':'indexes'"},
             {"/tour/validate?read_as=indexes&n=5", "0 7 14", "'form':'indexes'"},
             {"/tour/validate?read_as=list", "0 0\n1 2\n2 4", "'form':'list'"},
             {"/tour/validate?n=3&blocked=b2&from=a3&to=b1&open=true", RING, "'not_open'"},
             {"/tour/validate?empty_is_hole=true&blocked=0,3", "1 4 7 0\n- 0 2 5\n3 6 - 8",
              "'holes':3"},
             {"/tour/validate?empty_is_hole=true", "    3  6  9\n 7 10  1  4\n 2  5  8",
              "'valid':true"})

/* A wazir's tour, back and forth along the rows. */
static struct buffer printed_snake(int side, bool as_grid)
{
    struct buffer text = {0};
    for (int i = 0; i < side * side; i++) {
        int row = i / side, column = row % 2 ? side - 1 - i % side : i % side;
        if (as_grid)
            buffer_printf(&text, "%d%c", row * side + column, (i + 1) % side ? ' ' : '\n');
        else
            buffer_printf(&text, "(%d,%d) ", row, column);
    }
    buffer_text(&text);
    return text;
}

/* Long enough that the readers grow their buffers and ask whether to stop. */
TEST(long_pasted_tours)
{
    struct buffer grid = printed_snake(120, true), list = printed_snake(120, false),
                  longer_grid = printed_snake(520, true), longer_list = printed_snake(260, false);
    TORTURE(
        {"/tour/validate?piece=wazir&include=tour", grid.bytes, "'valid':true"},
        {"/tour/validate?piece=wazir&include=tour", list.bytes, "'valid':true"},
        {"/tour/validate?piece=wazir", longer_grid.bytes, "'valid':true", .only_stopped = true},
        {"/tour/validate?piece=wazir", longer_list.bytes, "'valid':true", .only_stopped = true});
    buffer_clear(&longer_list);
    buffer_clear(&longer_grid);
    buffer_clear(&list);
    buffer_clear(&grid);
}

TEST(a_long_json_body)
{
    struct buffer json = {0};
    buffer_add_text(&json, "{'piece':'wazir','rows':1,'columns':20000,'moves':[[0,0]");
    for (int column = 1; column < 20000; column++)
        buffer_printf(&json, ",[0,%d]", column);
    buffer_add_text(&json, "]}");
    TORTURE({"/tour/validate", buffer_text(&json), "'valid':true", .only_stopped = true});
    buffer_clear(&json);
}

TORTURE_TEST(forms_and_utf16,
             {"/probability?_=1&include=exact&include=curve", "n=3&k=2&from=0%2C0", "0.0625"},
             {"/tour/validate", "moves=a1+b3+c5&closed=true", "'incomplete'"},
             {"/path", "{'from':{'row':2,'col':3},'to':[6,6]}", "'distance':3", .in_utf16 = true},
             {"/tour/validate", "1 4 7 10\r\n12 9 2 5\r\n3 6 11 8\r\n", "'valid':true",
              .in_utf16 = true})

TORTURE_TEST(pasted_paths_and_drawn_maps,
             {"/path?from=3,4&to=7,7&origin=1", "(7, 7) <- (６, ５) <- (5, 3)", "leaves out"},
             {"/path", "No path found.", "'unreadable_path'"},
             {"/path", "{'map':[[2,0,1],[0,0,3]],'walls':'1','ends':'23'}", "'distance':1"},
             {"/path", "{'map':'S . x\\n. . E','walls':'x','ends':'SE'}", "'distance':1"})

TORTURE_TEST(a_judges_text, {"/probability", "Input: n = 3, k = 2, row = 0, column = 0", "0.0625"},
             {"/path", "from = [0, 0]\nto = 'h1'\nblocked = [[1,2]], blocked = d4, fen = null",
              "'reachable':true"},
             {"/path", "from = a1, blocked = [[1,2]", "'malformed_json'"})

#define PART(name, content) \
    "--b\r\nContent-Disposition: form-data; name=" name "\r\n\r\n" content "\r\n"

TORTURE_TEST(multipart_bodies,
             {"/tour/validate",
              PART("f; filename=t", "1 4 7 10\n12 9 2 5\n3 6 11 8") PART("closed", "true") "--b--",
              "'not_closed'"},
             {"/path",
              PART("map", "...\n.#.\n...") PART("from", "a1") PART("to", "[0,0]")
                  PART("include", "['count']") PART("include", "paths") "--b--",
              "'count'"},
             /* The byte-order mark of UTF-16, and two characters with no zero byte. */
             {"/path", PART("from", "\xFF\xFE\x5E\x26\x5E\x26") "--b--", "\xE2\x99\x9E"},
             {"/path", PART("from", "a1"), "'malformed_multipart'"})

TEST(a_long_upload)
{
    struct buffer grid = printed_snake(200, true), body = {0};
    buffer_printf(&body, PART("piece", "wazir") PART("text", "%s") "--b--", grid.bytes);
    TORTURE({"/tour/validate", buffer_text(&body), "'valid':true", .only_stopped = true});
    buffer_clear(&body);
    buffer_clear(&grid);
}

TORTURE_TEST(requests_that_are_refused, {"/path", "{'from':'a1',}", "'malformed_json'"},
             {"/path?form=a1", "", "'unknown_field'"}, {"/path?from=a1", "", "'missing_field'"},
             {"/path?from=a1", "{'from':'a1'}", "'duplicate_field'"},
             {"/tour?moves=a1+b3+b4", "", "'invalid_field'"},
             {"/probability?k=1&from=0,0", "{'map':['...','..']}", "'invalid_field'"},
             {"/tour/validate", "1 4 7 10\n12 9 2\n3 6 11 8", "'unreadable_tour'"},
             {"/tour/validate", "a1 b3\nc5 dd e5", "'unreadable_tour'"},
             {"/tour/validate",
              "[FEN '8/8/8/8/8/8/8/N7 w']\n1. Nb3 {a} *\n\n1 4 7 10\n12 9 2\n3 6 11 8",
              "'tours':[{"},
             {"/tour/validate", "n = 5\n<p>a 0 1<br>b 3 2<br>c 4 5", "'unreadable_tour'"},
             {"/probability?n=1e6&k=1e12&from=0,0&piece=camel", "", "'too_large'"},
             {"/path?n=1e9&from=0,0&to=9e8,0&include=count", "", "'too_large'"})

#define ITEM(id, route, body) "{'id':'" id "','route':'" route "','body':" body "}"
#define TOUR(id) ITEM(id, "/tour", "{'n':12,'include':'moves'}")
#define PATH(id) ITEM(id, "/path", "{'from':'a1','to':'h8','blocked':['b3'],'include':'paths'}")
#define CURVE(id) ITEM(id, "/probability", "{'k':1100,'from':'a1','include':'curve'}")
#define PASTED(id) ITEM(id, "/tour/validate", "{'text':'a1 b3 c5'}")
#define COUNTED(id) ITEM(id, "/tour/count", "{'rows':3,'columns':4,'include':'by_start'}")
#define WALK(id) ITEM(id, "/walk", "{'from':'a1','k':3,'include':'distribution'}")
#define WRONG(id) ITEM(id, "/path", "{'from':'z9'}")

TORTURE_TEST(batches, {"/batch", "{'requests':[]}", "{'results':[]}"},
             {"/batch", "{'requests':[" PATH("a") "," WRONG("b") "," PASTED("c") "]}",
              "'status':400"},
             {"/batch", "{'requests':[" TOUR("a") "," CURVE("b") "," TOUR("again") "]}",
              "'again','status':200"},
             {"/batch", "{'requests':[" COUNTED("a") "," WALK("b") "]}", "'expected_moves':168"},
             {"/batch", "{'requests':[" ITEM("a", "/walk/count", "{'k':1}") "]}", "'count':'336'"},
             {"/batch",
              "{'requests':[" ITEM("a", "/tour/solve", "{'n':5}") "," ITEM("b", "/tour/puzzle",
                                                                           "{'n':5}") "]}",
              "'clue_count'"},
             {"/batch", "requests = [" PASTED("a") "]", "'incomplete'"})

/* Lists of 64 values or more, with items that need a tree, and one that outgrows the stack. */
#define EIGHT(text) text text text text text text text text
#define LONG_PAIRS "[" EIGHT("[3,3],[3,4],[3,5],") "'\\u0062\\u0032',{'row':4,'col':1e0}]"
#define LONG_ITEM(id) ITEM(id, "/path", "{'from':'a1','to':'h8','blocked':" LONG_PAIRS "}")

TORTURE_TEST(long_lists,
             {"/path", "{'from':'a1','to':'h8','blocked':" LONG_PAIRS "}", "'reachable':true"},
             {"/path?blocked=c5", "from = a1, to = h8, blocked = " LONG_PAIRS, "'reachable':true"},
             {"/path", "{'from':[0,0],'to':[2,1],'map':[" EIGHT(EIGHT("'...',")) "'.#.']}",
              "'distance':1"},
             {"/tour/validate", "{'grid':[[" EIGHT(EIGHT("1,")) "'2']]}", "'repeated_number'"},
             {"/batch", "{'requests':[" LONG_ITEM("a") "," LONG_ITEM("b") "]}", "'b','status':200"})

TORTURE_TEST(
    pictures, {"/probability?n=12&k=9&from=a1&blocked=d4&format=svg", "", "</svg>"},
    {"/probability?n=50&k=9&from=0,0&include=distribution&format=text", "", "( ) start"},
    {"/path?n=12&from=a1&to=h8&include=distances&format=svg", "", "</svg>"},
    {"/path?fen=8/8/8/3q4/8/8/8/8&avoid_attacked=true&from=b4&via=d5&moves=b4+c6&format=svg", "",
     "attacked"},
    {"/path?n=12&from=a1&include=distances&format=text", "", "reaches 143"},
    {"/path?unbounded=true&from=0,0&to=9,9&format=text", "", "needs 6 moves"},
    {"/tour?n=34&format=svg", "", "last leap"},
    {"/tour?n=13&moves=a2+c3&format=text", "", "no such tour"},
    {"/tour/validate?n=12&moves=a1+b3+b4&format=svg", "", "fault"},
    {"/tour/validate?empty_is_hole=true&format=text", "1 4 7\n6 - 2\n3 8 5", "valid closed"},
    {"/tour/validate",
     "text=An open knight%27s tour of the 1x1 board, from a1 to a1.%0A%0A1 | 0%0A%2B-%0Aa%0A"
     "b1 c3 d5",
     "'tours':["})

TEST(these_requests_leave_nothing_out)
{
    struct checklist list = {0};
    for (size_t i = 0; i < table_count; i++) {
        for (size_t j = 0; j < tables[i].count; j++) {
            const struct victim *victim = &tables[i].victims[j];
            struct buffer body = spelled_out(victim->body, victim->in_utf16);
            if (!victim->only_stopped)
                checklist_tick(&list, victim->target, body.bytes, body.length);
            buffer_clear(&body);
        }
    }
    EXPECT(*checklist_gaps(&list) == '\0', "no request has:\n%s", checklist_gaps(&list));
    checklist_clear(&list);
}
