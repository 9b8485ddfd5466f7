/* Ends, seeds and counts. The library's suite compares them with backtracking. */
#include <stdlib.h>

#include "unit/api/ask.h"

#define NONE(code) 200, "'exists':false,'reason':{'code':'" code "'"
#define GRID "{'grid':[[7,10,5,2],[4,1,8,11],[9,6,3,0]]}"
#define RING "/tour/validate?n=3&blocked=b2&moves=a3+c2+a1+b3+c1+a2+c3+b1"

TEST(a_tour_is_built_between_given_ends)
{
    EXPECT_EXAMPLES(
        {"/tour?from=a1&to=h1&include=moves&notation=algebraic", "", 200, "['a1',", ",'h1']}"},
        {"/tour?n=5&to=c3&include=moves", "", 200, ",[2,2]]}"},
        {"/tour?open=true", "", 200, "'closed':false,'grid':[[0,"},
        {"/tour?n=1&from=a1&to=a1&open=true", "", 200, "'grid':[[0]]"},
        {"/tour?seed=9007199254740991", "", 200, "'exists':true"},
        {"/tour?piece=camel&from=a8&reachable_only=true&include=moves", "", 200,
         "'grid':[[0,null,"});
}

TEST(the_largest_seeds_are_told_apart)
{
    char *one = strdup(ask("/tour", "{'seed':9007199254740991}").text);
    ck_assert_str_eq(ask("/tour?seed=9007199254740991", "").text, one);
    ck_assert_str_ne(ask("/tour", "{'seed':9007199254740990}").text, one);
    ck_assert_uint_eq(ask("/tour", "{'seed':9007199254740990.5}").status, 400);
    free(one);
}

TEST(ends_that_allow_no_tour_are_explained)
{
    EXPECT_EXAMPLES(
        {"/tour?from=a1&to=h8", "", NONE("colour_count"),
         "h8 [0,7] has the other.','square':[0,7]"},
        {"/tour?from=a1&to=h8&blocked=d4+d5", "", NONE("colour_count"), "'square':[0,7]"},
        {"/tour?n=5&to=a2", "", NONE("colour_count"), "12 have the end"},
        {"/tour?moves=a1+b3&to=a1&notation=algebraic", "", NONE("dead_end"), "been there already",
         "round trip", "'square':'a1'"},
        {"/tour?moves=a1+b3+c5&to=b3", "", NONE("dead_end"), "must move on.'"},
        {"/tour?to=a1&blocked=a1", "", NONE("dead_end"), "it is blocked."},
        {"/tour?piece=camel&from=a8&to=a1&reachable_only=true", "", NONE("dead_end"),
         "out of reach"},
        {"/tour?from=a1&to=h1&closed=true", "", NONE("dead_end"), "close: the end that was asked"},
        {"/tour?from=a1&to=b3&open=true", "", NONE("dead_end"), "open: the end that was asked"},
        {"/tour?n=3&blocked=b2&open=true", "", NONE("dead_end"), "open: wherever"},
        {"/tour?rows=4&columns=9&from=a1&to=c2", "", NONE("theorem"), "'square':[2,2]"},
        {"/tour?piece=camel", "", NONE("disconnected"), "keeps to one colour", "with a start"},
        {"/tour?piece=camel&from=a1", "", NONE("disconnected"), "reachable_only=true"},
        {"/tour?piece=ferz", "{'map':['.#.#','####','.#.#']}", NONE("disconnected"),
         "square.','square'"},
        {"/tour?n=3&to=a1&blocked=a2", "", NONE("disconnected"), "s end.','square':["},
        {"/tour?n=4", "", NONE("theorem"), "4x4.'},'grid'"});
}

TEST(demands_that_do_not_go_together_are_refused)
{
    EXPECT_EXAMPLES(
        {"/tour?closed=true&open=true", "", INVALID("open")},
        {"/tour/count?n=5&closed=true&open=true", "", INVALID("open")},
        {RING "&closed=true&open=true", "", INVALID("open")},
        {"/tour?reachable_only=true", "", MISSING("from")}, {"/tour?seed=-1", "", INVALID("seed")},
        {"/tour?seed=9007199254740992", "", TOO_LARGE("seed")}, {"/tour?to=i9", "", INVALID("to")},
        {"/tour/count?n=5&from=a1&include=by_start", "", INVALID("include")},
        {"/tour/count?n=5&include=next", "", INVALID("include")},
        {"/tour/count?n=5&moves=a1+a2", "", INVALID("moves")},
        {"/tour/count", "", 422, "work-limit", "closed tours, or more moves played.'"},
        {"/tour/count?n=10&closed=true", "", 422, "a smaller board or more"},
        {"/tour/count?include=by_start", "", 422, "leave out"},
        {"/tour/count?n=101", "", TOO_LARGE("n"), "10000 squares"});
}

TEST(a_tour_is_judged_by_its_ends_in_order)
{
    EXPECT_EXAMPLES(
        {"/tour/validate?from=d1&to=d2&open=true", GRID, 200, "'valid':true", "'classic':false"},
        {"/tour/validate?from=a1&to=a1&closed=true", GRID, 200, "'not_closed'"},
        {"/tour/validate?from=a1&to=a1", GRID, 200, "'wrong_start'", "starts on d1, not on a1"},
        {"/tour/validate?from=d1&classic=true", GRID, 200, "'wrong_start'", "the classic rule"},
        {"/tour/validate?from=2,3&to=2,0", GRID, 200, "'wrong_end','move':11", "not on [2,0]"},
        {RING "&open=true&to=a1", "", 200, "'wrong_end'"},
        {RING "&open=true", "", 200, "'not_open','move':7", "b1, which is one move"},
        {RING "+a3&to=a3", "", 200, "'wrong_end'", "move back to the start"},
        {RING "+a3&to=b1", "", 200, "'valid':true"},
        {"/tour/validate?from=a1&empty_is_hole=true",
         "2 7 4\n5 - 1\n0 3 6\n\n- - -\n2 7 4\n5 - 1\n0 3 6\n", 200, "{'valid':true", "'rows':4"});
}

TEST(tours_are_counted)
{
    EXPECT_EXAMPLES(
        {"/tour/count?n=5", "", 200, "{'count':'1728'}"},
        {"/tour/count?n=6&closed=true", "", 200, "{'count':'710064','cycles':'9862'}"},
        {"/tour/count?n=6&closed=true&to=a1", "", 200, "{'count':'19724'}"},
        {"/tour/count?n=6&open=true", "", 200, "{'count':'5927856'}"},
        {"/tour/count?n=5&moves=a1&include=next&notation=algebraic", "", 200,
         "{'count':'304','next':[{'square':'b3','count':'152'},{'square':'c2','count':'152'}]}"},
        {"/tour/count?n=3&blocked=b2&include=by_start", "", 200,
         "{'count':'16','by_start':[['2','2','2'],['2',null,'2'],['2','2','2']]}"},
        {"/tour/count?n=101&closed=true", "", 200, "{'count':'0','cycles':'0'}"},
        {"/batch", "{'requests':[{'route':'/tour/count','body':{'n':5,'from':'a1'}}]}", 200,
         "'body':{'count':'304'}"});
}
