#include "unit/api/ask.h"

TEST(the_textbooks_knight_returns_to_its_corner_in_168_moves)
{
    EXPECT_EXAMPLES(
        {"/walk?from=a1", "", 200, "{'expected_moves':168,'share':0.005952380952380952}"},
        {"/walk", "{'from':'a1','to':'a1','k':0}", 200, "'expected_moves':168,",
         "'probability':1}"},
        {"/walk?n=1e9&from=5,5", "", 200, "'expected_moves':999999997000000000,"},
        {"/walk?n=3&from=a1&to=c3&k=4", "", 200, "'share':0.125,'probability':0.125}"},
        {"/walk?n=3&from=a1&to=b3&k=1&blocked=b2&include=distribution", "", 200,
         "'probability':0.5,'distribution':[[0,0.5,0],[0,null,0.5],[0,0,0]]}"});
}

TEST(a_square_that_cannot_be_reached_is_an_answer)
{
    const char *never = "{'expected_moves':null,'share':0,'probability':0";
    EXPECT_EXAMPLES({"/walk?from=a1&to=a2&k=5&piece=camel", "", 200, never},
                    {"/walk?from=a1&to=b3&k=1&blocked=b3", "", 200, never},
                    {"/walk?from=a1&to=b3&k=1&blocked=b3&include=distribution", "", 200, never});
}

TEST(with_k_what_else_is_too_large_is_omitted)
{
    const char *omitted = "{'expected_moves':null,'expected_moves_omitted':true,'share':";
    EXPECT_EXAMPLES(
        {"/walk?n=1000&from=0,0&to=1,2&k=1", "", 200, omitted,
         "7.522552612732973e-7,'probability':0.5}"},
        {"/walk?n=1e9&from=0,0&to=1,2&k=1", "", 200, omitted, "e-19,'probability':0.5}"},
        {"/walk?n=800&from=0,0&to=1,2&k=1&blocked=2,1", "", 200, omitted, "'probability':1}"},
        {"/walk?n=1e6&from=0,0&to=1,3&k=1&piece=camel", "", 200, omitted,
         "null,'share_omitted':true,'probability':0.5}"},
        {"/walk?n=1e6&from=0,0&k=0&piece=camel", "", 200, omitted, "null,'share_omitted':true,"},
        {"/walk?n=1200&from=0,0&to=0,1&k=1&piece=camel", "", 200,
         "{'expected_moves':null,'share':0,'probability':0}"},
        {"/walk?n=1e6&from=0,0&to=1,2&k=1&blocked=2,1;0,4;2,4;3,3;3,1;2,0", "", 200,
         "{'expected_moves':1,'share':0.5,'probability':1}"});
}

TEST(a_bad_walk_is_refused_with_its_cause)
{
    EXPECT_EXAMPLES({"/walk", "{}", MISSING("from")},
                    {"/walk?n=3&from=b2", "", INVALID("from"), "no legal move from b2"},
                    {"/walk?from=a1&blocked=a1", "", INVALID("from"), "is blocked"},
                    {"/walk?from=a1&to=8,8", "", INVALID("to")},
                    {"/walk?from=a1&include=distribution", "", MISSING("k")},
                    {"/walk?n=2001&from=0,0&k=1&include=distribution", "", TOO_LARGE("include")},
                    {"/walk?n=5000&from=0,0&to=1,1", "", TOO_LARGE("n"), "work-limit"},
                    {"/walk?n=700&from=0,0&to=1,1&k=1e12", "", TOO_LARGE("k")},
                    {"/walk?n=5000&from=0,0&k=1e9", "", TOO_LARGE("k"), "work-limit"});
}
