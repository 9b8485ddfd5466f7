/* What the server adds to /batch: the cache, a deadline and the memory budget. */
#include "system/support/work.h"

SERVER_TEST(items_are_answered_in_order_and_fail_alone, "")
{
    struct reply reply =
        post("/batch",
             format("{\"requests\":[%s,%s,%s]}", batch_item("/probability", CHEAP_QUESTION),
                    batch_item("/path", "{}"), batch_item("/probability", costly_question(0))));
    EXPECT_STATUS(reply, 200);
    EXPECT_MEMBER(reply, "results.0.body.probability", "0.0625");
    EXPECT_MEMBER(reply, "results.1.status", "400");
    EXPECT_MEMBER(reply, "results.2.status", "200");
}

SERVER_TEST(items_fill_the_cache_and_read_it, "")
{
    const char *batch = batch_repeating(batch_item("/probability", costly_question(0)), 3);
    struct reply cold = post("/batch", batch);
    EXPECT(metric("knightd_cache_entries") == 1, "the first item should be stored");
    EXPECT(metric("knightd_cache_hits_total") == 2, "the others should be found");

    struct reply single = post("/probability", costly_question(0));
    EXPECT_HEADER(single, "Cache-Status", "knightd; hit");
    ck_assert_int_eq(occurrences(cold.body, single.body), 3);
    ck_assert_str_eq(post("/batch", batch).body, cold.body);

    server_stop();
    server_start("--cache-mb 0");
    ck_assert_str_eq(post("/batch", batch).body, cold.body);
}

static double items_counted(const char *route, int status)
{
    return metric(format("knightd_batch_items_total{route=\"%s\",status=\"%d\"}", route, status));
}

/* The costly item has the batch cut short and started again, after the others have been answered.
 */
SERVER_TEST(each_item_is_counted_once_by_route_and_status, "")
{
    const char *items =
        format("%s,%s,%s,7,%s", batch_item("/path", "{}"), batch_item("/path", "{}"),
               batch_item("/nowhere", "{}"), batch_item("/probability", costly_question(0)));
    EXPECT_STATUS(post("/batch", format("{\"requests\":[%s]}", items)), 200);
    EXPECT(items_counted("/path", 400) == 2, "two faulty paths");
    EXPECT(items_counted("other", 404) == 1 && items_counted("other", 400) == 1,
           "two with no route");
    EXPECT(items_counted("/probability", 200) == 1, "one answer");
    EXPECT(requests_counted("/path", 400) == 0, "an item is not a request");
}

SERVER_TEST(at_its_deadline_a_batch_answers_with_what_it_has, "--timeout-ms 1000")
{
    struct reply reply = post("/batch", endless_batch());
    EXPECT_STATUS(reply, 200);
    EXPECT_MEMBER(reply, "results.0.status", "200");
    int items = occurrences(endless_batch(), "\"route\"");
    EXPECT_MEMBER(reply, format("results.%d.body.code", items - 1), "deadline_exceeded");
}

/* A 503 would have the client try again for ever. */
SERVER_TEST(a_batch_that_outgrows_the_budget_is_too_large_even_from_the_cache, "--memory-mb 8")
{
    const char *batch = batch_repeating(batch_item("/path", long_path_question(5000, 0)), 200);
    struct reply reply = post("/batch", batch);
    EXPECT(!strstr(reply.body, "overloaded"), "%.500s", reply.body);
    EXPECT_CONTAINS(reply.body, "\"code\":\"too_large\"");
}
