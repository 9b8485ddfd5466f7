/* Many clients, slow clients, and clients that go. */
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "http/connection_limits.h"
#include "system/support/usage.h"
#include "system/support/work.h"

#define OPEN "knightd_connections" /* the request for the metric is one of them */

/* The server is paused, so that it finds every request ready at once. libmicrohttpd's own event
 * loop stalls when that number is a multiple of 128. */
static void expect_burst_answered(int size)
{
    int *clients = scratch_take((size_t)size * sizeof *clients);
    for (int i = 0; i < size; i++)
        clients[i] = wire_connect();
    AWAIT_METRIC(OPEN, size + 1);
    kill(server.pid, SIGSTOP);
    for (int i = 0; i < size; i++)
        wire_send(clients[i], get_text(CHEAP_TARGET));
    kill(server.pid, SIGCONT);
    for (int i = 0; i < size; i++)
        EXPECT_STATUS(wire_reply(clients[i]), 200);
    for (int i = 0; i < size; i++)
        close(clients[i]);
}

static void expect_bursts_answered(void)
{
    server_start("");
    expect_burst_answered(127);
    expect_burst_answered(128);
    expect_burst_answered(256);
    server_stop();
}

/* With one CPU there is one I/O thread, which gets the whole burst. */
TEST(bursts_do_not_stall)
{
    use_one_cpu();
    expect_bursts_answered();
    use_all_cpus();
    expect_bursts_answered();
}

/* Gives how many connections that leaves room for, here and in the server. */
static int raise_descriptor_limit(int wanted)
{
    enum { SPARE = 300 };
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max < (rlim_t)wanted + SPARE ? files.rlim_max : wanted + SPARE;
    EXPECT(setrlimit(RLIMIT_NOFILE, &files) == 0, "cannot raise the limit on descriptors");
    return (int)files.rlim_cur - SPARE;
}

SERVER_TEST(thousands_of_idle_connections_keep_nobody_out, "")
{
    int count = raise_descriptor_limit(5000), first = wire_connect();
    for (int i = 1; i < count; i++)
        wire_connect();
    AWAIT_METRIC(OPEN, count + 1);
    EXPECT_STATUS(get(CHEAP_TARGET), 200);
    EXPECT_STATUS(post("/probability", costly_question(0)), 200);
    EXPECT(metric("knightd_memory_bytes") < 1 << 20, "idle connections draw on the budget");
    wire_send(first, get_text(CHEAP_TARGET));
    EXPECT_STATUS(wire_reply(first), 200);
}

/* The idle timeout is longer than a test's patience, so only making way lets the probe in. */
static void expect_to_make_way(const char *stalled_request)
{
    enum { DESCRIPTORS = 256, CLIENTS = 200 };
    server_start_with_descriptors("", DESCRIPTORS);
    int clients[CLIENTS];
    for (int i = 0; i < CLIENTS; i++)
        clients[i] = wire_begin(stalled_request);
    EXPECT_STATUS(wire_reply(wire_get("/healthz")), 200);
    for (int i = 0; i < CLIENTS; i++)
        close(clients[i]);
    server_stop();
}

TEST(when_connections_run_out_stalled_senders_make_way)
{
    expect_to_make_way("GET /healthz HTTP/1.1\r\nX-Slow: ");
}

TEST(when_connections_run_out_stalled_readers_make_way)
{
    expect_to_make_way(get_text("/tour?n=400"));
}

/* Their deadlines come one after another, so that timeouts are checked between the queueing of a
 * reply and its sending. By then each has been silent for over a second. */
TEST(a_client_that_has_waited_for_its_answer_does_not_make_way)
{
    enum { DESCRIPTORS = 128, CLIENTS = DESCRIPTORS / 2 };
    server_start_with_descriptors("--workers 1 --timeout-ms 1200", DESCRIPTORS);
    int clients[CLIENTS];
    for (int i = 0; i < CLIENTS; i++)
        clients[i] = wire_connect();
    for (int i = 0; i < CLIENTS; i++) {
        wire_send(clients[i], get_text("/probability?n=1000&k=1e6&from=3,3&blocked=9,9"));
        usleep(100);
    }
    for (int i = 0; i < CLIENTS; i++)
        wire_reply(clients[i]); /* a 504, or on a very fast machine the answer */
    server_stop();
}

TEST(large_answers_take_room_too)
{
    struct connection_limits limits = {.max_connections = 16384, .connections = 4000};
    ck_assert(!connection_limits_reached(&limits));
    limits.large_senders = 4000;
    ck_assert(connection_limits_reached(&limits));
}

SERVER_TEST(a_large_answer_gives_its_room_back, "")
{
    int client = wire_connect();
    for (int i = 0; i < 4200; i++) {
        wire_send(client, "HEAD /tour?n=100 HTTP/1.1\r\nHost: test\r\n\r\n");
        EXPECT_STATUS(wire_reply_head(client), 200);
    }
    EXPECT_STATUS(wire_reply(wire_get("/healthz")), 200);
}

/* They are all waiting when the acceptor wakes, so it runs well ahead of the one I/O thread. From
 * version 1.0, libmicrohttpd takes up a socket late, and drops it if it is past the limit by then.
 */
TEST(a_burst_past_the_limit_on_connections_loses_none)
{
    enum { DESCRIPTORS = 128, CLIENTS = 3000 };
    raise_descriptor_limit(CLIENTS);
    use_one_cpu();
    server_start_with_descriptors("", DESCRIPTORS);
    use_all_cpus();
    int clients[CLIENTS];
    kill(server.pid, SIGSTOP);
    for (int i = 0; i < CLIENTS; i++)
        clients[i] = wire_get("/healthz");
    kill(server.pid, SIGCONT);
    for (int i = 0; i < CLIENTS; i++) {
        EXPECT_STATUS(wire_reply(clients[i]), 200);
        close(clients[i]);
    }
    server_stop();
}

SERVER_TEST(silent_and_dripping_clients_are_cut_off, "--idle-timeout-s 1")
{
    int silent = wire_connect(), finished = wire_get("/healthz");
    int drippers[] = {wire_begin("GET /"), wire_begin("GET /healthz HTTP/1.1\r\nX-Slow: "),
                      wire_begin(post_head("/path", 1 << 20))};
    size_t connected = COUNT(drippers);
    for (double give_up = seconds_now() + PATIENCE_SECONDS; connected > 0; sleep_ms(100)) {
        EXPECT(seconds_now() < give_up, "%zu clients are still dripping", connected);
        connected = 0;
        for (size_t i = 0; i < COUNT(drippers); i++)
            connected += wire_try_send(drippers[i], "x");
    }
    ck_assert_uint_eq(wire_await_close(silent), 0);
    ck_assert_uint_gt(wire_await_close(finished), 0);
    AWAIT_METRIC("knightd_memory_bytes", 0);
}

SERVER_TEST(a_client_that_never_reads_is_cut_off, "--idle-timeout-s 1")
{
    int client = wire_post("/batch", bulky_batch());
    struct reply reply = wire_reply_head(client);
    EXPECT_STATUS(reply, 200);
    AWAIT_METRIC("knightd_memory_bytes", 0);
    EVENTUALLY(usage_unsent_bytes() == 0, "the kernel still holds the answer");
    ck_assert_uint_lt(wire_await_close(client), strtoul(header(reply, "Content-Length"), NULL, 10));
}

SERVER_TEST(a_client_that_leaves_in_mid_answer_frees_it, "")
{
    int client = wire_post("/batch", bulky_batch());
    EXPECT_STATUS(wire_reply_head(client), 200);
    close(client);
    AWAIT_METRIC("knightd_memory_bytes", 0);
}

/* The last bytes and the end of the stream are then one event, and libmicrohttpd reads only the
 * bytes. */
static int send_and_finish_at_once(const char *text)
{
    int client = wire_connect();
    EXPECT(send(client, text, strlen(text), MSG_MORE) > 0, "cannot send");
    shutdown(client, SHUT_WR);
    return client;
}

SERVER_TEST(a_client_that_leaves_in_mid_request_is_noticed, "")
{
    close(send_and_finish_at_once(format("%s{\"from\":", post_head("/path", 100))));
    close(send_and_finish_at_once("GET /hea"));
    EVENTUALLY(requests_counted("/path", 499) == 1, "the request is still awaited");
    AWAIT_METRIC("knightd_memory_bytes", 0);
    AWAIT_METRIC(OPEN, 1);
}

SERVER_TEST(a_half_closed_client_is_answered_and_then_closed, "")
{
    int client = send_and_finish_at_once(repeat(get_text(CHEAP_TARGET), 2));
    EXPECT_STATUS(wire_reply(client), 200);
    EXPECT_STATUS(wire_reply(client), 200);
    ck_assert_uint_eq(wire_await_close(client), 0);
}

SERVER_TEST(a_half_closed_client_may_read_a_long_answer_slowly, "")
{
    const char *batch = bulky_batch();
    int client = send_and_finish_at_once(format("%s%s", post_head("/batch", strlen(batch)), batch));
    EVENTUALLY(requests_counted("/batch", 200) == 1, "no answer came");
    sleep_ms(600);
    EXPECT_STATUS(wire_reply(client), 200);
}
