/* SIGTERM and SIGINT: accepted work is finished, and new work is turned away. */
#include <signal.h>

#include "system/support/work.h"

/* Longer than a test's patience, so that a drain which waits for nothing fails it. */
#define LONG_DRAIN " --drain-s 100"

static void begin_drain(int stop_signal)
{
    kill(server.pid, stop_signal);
    EVENTUALLY(get("/readyz").status == 503, "the server stays ready");
}

static void expect_turned_away(struct reply reply)
{
    EXPECT_PROBLEM(reply, 503, "overloaded");
    EXPECT_HEADER(reply, "Connection", "close");
}

SERVER_TEST(idle_connections_do_not_delay_the_exit, LONG_DRAIN)
{
    int unused = wire_connect(), used = wire_get("/readyz");
    EXPECT_STATUS(wire_reply(used), 200);
    kill(server.pid, SIGINT);
    server_await_exit();
    ck_assert_uint_eq(wire_await_close(unused) + wire_await_close(used), 0);
}

TEST(accepted_work_is_finished_and_new_work_is_turned_away)
{
    const int stop_signals[] = {SIGTERM, SIGINT};
    for (size_t i = 0; i < COUNT(stop_signals); i++) {
        server_start(ONE_WORKER LONG_DRAIN);
        int holder = hold_worker(), accepted = wire_post("/probability", stubborn_question(0));
        int kept_alive = wire_connect();
        AWAIT_METRIC("knightd_jobs_queued", 1);
        begin_drain(stop_signals[i]);

        expect_turned_away(get("/readyz"));
        expect_turned_away(post("/probability", CHEAP_QUESTION));
        wire_send(kept_alive, get_text(CHEAP_TARGET));
        expect_turned_away(wire_reply(kept_alive));
        EXPECT_STATUS(get("/healthz"), 200);

        close(holder);
        struct reply reply = wire_reply(accepted);
        EXPECT_STATUS(reply, 200);
        EXPECT_HEADER(reply, "Connection", "close");
        server_await_exit();
    }
}

SERVER_TEST(an_upload_that_has_begun_may_finish, LONG_DRAIN)
{
    int client = wire_begin(post_head("/probability", strlen(costly_question(0))));
    wire_settle();
    begin_drain(SIGTERM);
    wire_send(client, costly_question(0));
    EXPECT_STATUS(wire_reply(client), 200);
    server_await_exit();
}

SERVER_TEST(an_answer_that_has_begun_is_sent_whole, LONG_DRAIN)
{
    int client = wire_post("/batch", bulky_batch());
    EVENTUALLY(wire_has_news(client), "no answer came");
    begin_drain(SIGTERM);
    EXPECT_STATUS(wire_reply(client), 200);
    server_await_exit();
}

SERVER_TEST(when_the_drain_runs_out_waiting_clients_are_told, ONE_WORKER " --drain-s 1")
{
    int running = hold_worker(), queued = wire_post("/probability", stubborn_question(0));
    int uploading = wire_begin(post_head("/path", 100));
    wire_settle();
    server.expected_warning = "stopping with 3 requests unfinished";
    server_stop();
    expect_turned_away(wire_reply(running));
    expect_turned_away(wire_reply(queued));
    ck_assert_uint_eq(wire_await_close(uploading), 0);
}

SERVER_TEST(a_second_signal_ends_the_drain, ONE_WORKER LONG_DRAIN)
{
    int running = hold_worker();
    begin_drain(SIGINT);
    server.expected_warning = "requests unfinished";
    server_stop();
    expect_turned_away(wire_reply(running));
}
