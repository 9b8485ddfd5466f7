/* The server's own cache, and what it tells the caches in front of it. */
#include "system/support/work.h"

#define HIT "knightd; hit"
#define MISS "knightd; fwd=miss"
#define BYPASS "knightd; fwd=bypass"

#define STORED_TARGET "/probability?n=100&k=100&row=1&column=2"

SERVER_TEST(a_repeated_question_is_a_hit_with_the_same_bytes, "")
{
    struct reply first = get(STORED_TARGET), second = get(STORED_TARGET);
    EXPECT_HEADER(first, "Cache-Status", MISS);
    EXPECT_HEADER(second, "Cache-Status", HIT);
    ck_assert_str_eq(first.body, second.body);
    EXPECT(metric("knightd_cache_hits_total") == 1, "one hit should be counted");
    EXPECT(metric("knightd_cache_misses_total") == 1, "one miss should be counted");
    EXPECT(metric("knightd_cache_bytes") > 0, "the answer should take room");
}

SERVER_TEST(spellings_and_symmetric_starts_share_an_entry, "")
{
    const char *const same[] = {
        "{\"n\":100,\"k\":100,\"row\":1,\"column\":2}",
        "{\"k\":\"100\",\"from\":[1,2],\"rows\":100,\"cols\":100.0}",
        "n=100&k=100&from=2,1",
        "n=100&k=100&from=98,97",
        padded("{\"n\":100,\"k\":100,\"from\":[1,2]}", 100000),
    };
    EXPECT_HEADER(get(STORED_TARGET), "Cache-Status", MISS);
    for (size_t i = 0; i < COUNT(same); i++)
        EXPECT_HEADER(post("/probability", same[i]), "Cache-Status", HIT);
    EXPECT_HEADER(post("/probability", "n=100&k=101&from=1,2"), "Cache-Status", MISS);
    EXPECT_HEADER(post("/probability", "n=100&k=100&from=1,3"), "Cache-Status", MISS);
}

SERVER_TEST(trifles_and_verdicts_bypass_the_cache, "")
{
    for (int i = 0; i < 2; i++) {
        EXPECT_HEADER(get(CHEAP_TARGET), "Cache-Status", BYPASS);
        EXPECT_HEADER(post("/tour/validate", "{\"grid\":[[0]]}"), "Cache-Status", BYPASS);
    }
    EXPECT(metric("knightd_cache_bytes") == 0, "nothing should be stored");
}

SERVER_TEST(the_cache_can_be_turned_off, "--cache-mb 0")
{
    for (int i = 0; i < 2; i++)
        EXPECT_HEADER(get(STORED_TARGET), "Cache-Status", BYPASS);
    EXPECT(metric("knightd_cache_bytes") == 0, "nothing should be stored");
}

SERVER_TEST(a_full_cache_drops_what_was_used_longest_ago, "--cache-mb 1")
{
    const char *favourite = long_path_question(5000, 0), *forgotten = long_path_question(5000, 1);
    post("/path", favourite);
    post("/path", forgotten);
    for (int variant = 2; variant < 30; variant++) {
        EXPECT_HEADER(post("/path", long_path_question(5000, variant)), "Cache-Status", MISS);
        EXPECT_HEADER(post("/path", favourite), "Cache-Status", HIT);
        EXPECT(metric("knightd_cache_bytes") <= 1 << 20, "the cache has outgrown its limit");
    }
    EXPECT_HEADER(post("/path", forgotten), "Cache-Status", MISS);
    EXPECT(metric("knightd_cache_evictions_total") > 0, "evictions should be counted");
}

SERVER_TEST(an_answer_too_big_for_the_cache_bypasses_it, "--cache-mb 1")
{
    for (int i = 0; i < 2; i++)
        EXPECT_HEADER(post("/path", long_path_question(50000, 0)), "Cache-Status", BYPASS);
}

SERVER_TEST(only_the_answer_to_a_plain_get_may_be_stored_by_others, "")
{
    EXPECT_HEADER(get(CHEAP_TARGET), "Cache-Control", "public, max-age=86400");
    const struct reply others[] = {
        post("/probability", CHEAP_QUESTION),
        ASK("/probability", .method = "GET", .body = CHEAP_QUESTION),
        get("/probability?k=-1"),
        get("/readyz"),
    };
    for (size_t i = 0; i < COUNT(others); i++) {
        EXPECT_HEADER(others[i], "Cache-Control", "no-store");
        EXPECT_HEADER(others[i], "ETag", "");
    }
}

SERVER_TEST(replicas_agree_on_an_etag, "")
{
    const char *tag = header(get(STORED_TARGET), "ETag");
    ck_assert_str_ne(tag, header(get(CHEAP_TARGET), "ETag"));
    server_stop();
    server_start("--cache-mb 0");
    EXPECT_HEADER(get(STORED_TARGET), "ETag", tag);
}

SERVER_TEST(if_none_match_takes_lists_and_weak_tags, "")
{
    const char *tag = header(get(CHEAP_TARGET), "ETag");
    const char *const matching[] = {tag, format("W/%s", tag), format("\"old\", %s", tag), "*"};
    for (size_t i = 0; i < COUNT(matching); i++)
        EXPECT_STATUS(ASK(CHEAP_TARGET, .headers = {format("If-None-Match: %s", matching[i])}),
                      304);
    EXPECT_STATUS(ASK(CHEAP_TARGET, .headers = {"If-None-Match: \"old\""}), 200);
    EXPECT_STATUS(
        ASK(CHEAP_TARGET, .headers = {"If-None-Match: \"old\"", format("if-none-match: %s", tag)}),
        304);
    EXPECT_STATUS(ASK(CHEAP_TARGET, .headers = {format("If-Match: %s", tag)}), 200);
    EXPECT_STATUS(ASK("/probability?k=-1", .headers = {"If-None-Match: *"}), 400);
}

SERVER_TEST(not_modified_has_no_body_and_keeps_the_connection_in_step, "")
{
    const char *const targets[] = {STORED_TARGET, "/openapi.yaml"};
    int client = wire_connect();
    for (size_t i = 0; i < COUNT(targets); i++) {
        struct reply whole = get(targets[i]);
        wire_send(client, format("GET %s HTTP/1.1\r\nHost: test\r\nIf-None-Match: %s\r\n\r\n",
                                 targets[i], header(whole, "ETag")));
        struct reply reply = wire_reply_head(client);
        EXPECT_STATUS(reply, 304);
        EXPECT_HEADER(reply, "ETag", header(whole, "ETag"));
        EXPECT_HEADER(reply, "Cache-Control", header(whole, "Cache-Control"));
        wire_send(client, get_text(CHEAP_TARGET));
        EXPECT_MEMBER(wire_reply(client), "probability", "0.0625");
    }
}
