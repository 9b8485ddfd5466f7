/* Every way to put a question, and what is said to a request that is not one. */
#include "system/support/work.h"

static const struct example {
    const char *route, *query, *json, *member, *value;
} examples[] = {
    {"/probability", "n=3&k=2&row=0&column=0", CHEAP_QUESTION, "probability", "0.0625"},
    {"/path", "from=2,3&to=g2", "{\"from\":[2,3],\"to\":[6,6]}", "distance", "3"},
    {"/tour/validate", NULL, "{\"grid\":[[0,3,6],[5,8,1],[2,7,4]]}", "violation.code",
     "illegal_move"},
};

static void expect_answer(struct reply reply, const struct example *example)
{
    EXPECT_STATUS(reply, 200);
    EXPECT_HEADER(reply, "Content-Type", "application/json");
    EXPECT_MEMBER(reply, example->member, example->value);
}

SERVER_TEST(json_is_read_whatever_its_content_type, "")
{
    const char *const types[] = {"Content-Type: application/json", "Content-Type: text/plain",
                                 "Content-Type: application/x-www-form-urlencoded",
                                 "Content-Type:"};
    for (const struct example *it = examples; it < examples + COUNT(examples); it++)
        for (size_t i = 0; i < COUNT(types); i++)
            expect_answer(ASK(it->route, .body = it->json, .headers = {types[i]}), it);
}

SERVER_TEST(fields_come_in_a_query_or_a_form, "")
{
    for (const struct example *it = examples; it->query; it++) {
        expect_answer(get(format("%s?%s", it->route, it->query)), it);
        expect_answer(post(it->route, it->query), it);
    }
    expect_answer(post("/probability?n=3&k=2", "{\"from\":[0,0]}"), &examples[0]);
    expect_answer(get("/path?from=2%2C3&to=g2&_=123"), &examples[1]);
}

SERVER_TEST(a_get_reaches_the_validator, "")
{
    EXPECT_PROBLEM(get("/tour/validate"), 400, "missing_field");
}

SERVER_TEST(a_chunked_body_is_put_together, "")
{
    for (const struct example *it = examples; it < examples + COUNT(examples); it++) {
        int client = wire_begin(format(
            "POST %s HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n", it->route));
        for (const char *c = it->json; *c; c++)
            wire_send(client, format("1\r\n%c\r\n", *c));
        wire_send(client, "0\r\n\r\n");
        expect_answer(wire_reply(client), it);
    }
}

SERVER_TEST(a_large_body_is_read_on_a_worker, "")
{
    for (const struct example *it = examples; it < examples + COUNT(examples); it++) {
        struct reply reply =
            ASK(it->route, .body = padded(it->json, 1 << 20), .headers = {"Expect: 100-continue"});
        expect_answer(reply, it);
        EXPECT_CONTAINS(header(reply, "Server-Timing"), "queue;");
    }
}

SERVER_TEST(head_gives_the_headers_of_get_and_no_body, "")
{
    const char *const targets[] = {
        CHEAP_TARGET, "/path?from=a1&to=h8", "/tour/validate", "/healthz",
        "/readyz",    "/openapi.yaml",       "/no-such-route"};
    int client = wire_connect();
    for (size_t i = 0; i < COUNT(targets); i++) {
        wire_send(client, format("HEAD %s HTTP/1.1\r\nHost: test\r\n\r\n", targets[i]));
        struct reply head = wire_reply_head(client), whole = get(targets[i]);
        ck_assert_int_eq(head.status, whole.status);
        EXPECT_HEADER(head, "Content-Length", format("%zu", strlen(whole.body)));
        EXPECT_HEADER(head, "ETag", header(whole, "ETag"));
    }
    wire_send(client, get_text(CHEAP_TARGET));
    expect_answer(wire_reply(client), &examples[0]);
}

SERVER_TEST(pipelined_requests_are_answered_in_order, "")
{
    const char *costly = costly_question(0);
    int client = wire_begin(format("%s%s%s%s", post_head("/probability", strlen(costly)), costly,
                                   get_text("/nowhere"), get_text(CHEAP_TARGET)));
    EXPECT_HEADER(wire_reply(client), "Cache-Status", "knightd; fwd=miss");
    EXPECT_STATUS(wire_reply(client), 404);
    expect_answer(wire_reply(client), &examples[0]);
}

SERVER_TEST(http_1_0_is_answered_and_closed, "")
{
    int client = wire_begin("GET " CHEAP_TARGET " HTTP/1.0\r\n\r\n");
    expect_answer(wire_reply(client), &examples[0]);
    ck_assert_uint_eq(wire_await_close(client), 0);
}

SERVER_TEST(the_specification_is_built_in, "")
{
    struct reply reply = get("/openapi.yaml");
    EXPECT_HEADER(reply, "Content-Type", "application/yaml");
    EXPECT_CONTAINS(reply.body, "openapi: 3.1");
}

SERVER_TEST(a_bad_question_is_a_problem_document, "")
{
    struct reply reply = get("/probability?k=many&from=a1");
    EXPECT_PROBLEM(reply, 400, "invalid_field");
    EXPECT_MEMBER(reply, "field", "k");
    EXPECT_MEMBER(reply, "status", "400");
    EXPECT_PROBLEM(post("/path", "{\"from\":"), 400, "malformed_json");
}

SERVER_TEST(an_unknown_path_is_not_found, "")
{
    const char *const paths[] = {"/nowhere", "/PATH", "/path/more", "/healthz%00x", "/\xff\"\\"};
    for (size_t i = 0; i < COUNT(paths); i++)
        EXPECT_PROBLEM(wire_reply(wire_get(paths[i])), 404, "not_found");
    EXPECT_PROBLEM(wire_reply(wire_get("other")), 404, "not_found");
}

SERVER_TEST(a_wrong_method_is_told_the_right_ones, "")
{
    const struct {
        const char *method, *target, *allowed;
    } cases[] = {{"DELETE", "/path", "GET, HEAD, POST, OPTIONS"},
                 {"GET", "/batch", "POST, OPTIONS"},
                 {"POST", "/healthz", "GET, HEAD, OPTIONS"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct reply reply = ASK(cases[i].target, .method = cases[i].method);
        EXPECT_PROBLEM(reply, 405, "method_not_allowed");
        EXPECT_HEADER(reply, "Allow", cases[i].allowed);
    }
}

SERVER_TEST(a_refusal_keeps_the_connection, "")
{
    int client = wire_post("/nowhere", padded("{}", 100000));
    EXPECT_STATUS(wire_reply(client), 404);
    wire_send(client, get_text(CHEAP_TARGET));
    EXPECT_STATUS(wire_reply(client), 200);
}

SERVER_TEST(broken_http_ends_only_its_own_connection, "")
{
    const char *const requests[] = {
        "nonsense\r\n\r\n",
        "GET /healthz HTTP/9.9\r\n\r\n",
        "GET /healthz HTTP/1.1\r\nno colon\r\n\r\n",
        "POST /path HTTP/1.1\r\nHost: test\r\nContent-Length: -1\r\n\r\n",
        "POST /path HTTP/1.1\r\nHost: test\r\nContent-Length: 99999999999999999999999\r\n\r\n",
        "POST /path HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n1\r\n{\r\nzz\r\n",
        get_text(repeat("/long", 10000)),
    };
    for (size_t i = 0; i < COUNT(requests); i++) {
        wire_await_close(wire_begin(requests[i]));
        EXPECT_STATUS(get(CHEAP_TARGET), 200);
    }
    AWAIT_METRIC("knightd_memory_bytes", 0);
}
