/* --max-body-mb, however the body is sent. */
#include "system/support/work.h"

#define ONE_MIB_LIMIT "--max-body-mb 1"

enum { MIB = 1 << 20 };

SERVER_TEST(the_limit_is_exact, ONE_MIB_LIMIT)
{
    const char *const framings[] = {NULL, "Transfer-Encoding: chunked"};
    const char *most = padded(CHEAP_QUESTION, MIB), *too_much = padded(CHEAP_QUESTION, MIB + 1);
    for (size_t i = 0; i < COUNT(framings); i++) {
        EXPECT_STATUS(ASK("/probability", .body = most, .headers = {framings[i]}), 200);
        EXPECT_PROBLEM(ASK("/probability", .body = too_much, .headers = {framings[i]}), 413,
                       "body_too_large");
    }
    AWAIT_METRIC("knightd_memory_bytes", 0);
}

SERVER_TEST(a_declared_length_is_refused_before_the_body_comes, ONE_MIB_LIMIT)
{
    int client = wire_begin(post_head("/path", (size_t)1 << 40));
    struct reply reply = wire_reply(client);
    EXPECT_PROBLEM(reply, 413, "body_too_large");
    EXPECT_CONTAINS(member(reply.body, "detail"), "--max-body-mb");
    ck_assert_uint_eq(wire_await_close(client), 0);
}

/* Most libraries do this, and would report a reset in place of the reply. */
SERVER_TEST(a_client_that_sends_it_all_before_reading_gets_the_refusal, ONE_MIB_LIMIT)
{
    int client = wire_post("/path", padded("{}", 16 * MIB));
    EXPECT_PROBLEM(wire_reply(client), 413, "body_too_large");
    close(client);
    AWAIT_METRIC("knightd_connections", 1);
}

SERVER_TEST(an_endless_chunked_body_is_cut_off, ONE_MIB_LIMIT)
{
    const char *chunk = format("%x\r\n%s\r\n", MIB, padded("", MIB));
    int client =
        wire_begin("POST /path HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n");
    for (int sent = 0; wire_try_send(client, chunk); sent++)
        EXPECT(sent < 200, "the server is still reading after 200 MiB");
    AWAIT_METRIC("knightd_memory_bytes", 0);
}
