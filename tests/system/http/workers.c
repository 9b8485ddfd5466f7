/* Costly questions: the queue, sharing, clients that leave, and deadlines.
 *
 * Nothing here races the solver. A test holds the only worker, arranges the queue behind it, and
 * then lets go. */
#include <signal.h>

#include "system/support/work.h"

#define COLLAPSED "knightd; fwd=miss; collapsed"

enum { CLIENT_LEFT = 499 };

/* Returns once the question waits, whether in the queue or for an identical one. */
static int queue_question(const char *question)
{
    int client = wire_post("/probability", question);
    wire_settle();
    return client;
}

static void await_idle(void)
{
    AWAIT_METRIC("knightd_jobs_queued", 0);
    AWAIT_METRIC("knightd_jobs_running", 0);
    AWAIT_METRIC("knightd_memory_bytes", 0);
}

SERVER_TEST(cheap_requests_and_probes_never_wait, ONE_WORKER " --queue 0")
{
    EXPECT_STATUS(post("/probability", costly_question(0)), 200);
    int holder = hold_worker();
    const char *const targets[] = {"/healthz", "/readyz", CHEAP_TARGET, "/path?from=a1&to=h8"};
    for (size_t i = 0; i < COUNT(targets); i++)
        EXPECT_STATUS(get(targets[i]), 200);
    EXPECT_HEADER(post("/probability", costly_question(0)), "Cache-Status", "knightd; hit");
    EXPECT(!wire_has_news(holder), "the worker was not held");
    close(holder);
}

SERVER_TEST(a_full_queue_refuses_and_then_recovers, ONE_WORKER " --queue 2")
{
    int holder = hold_worker();
    int first = queue_question(stubborn_question(0)), second = queue_question(stubborn_question(1));
    AWAIT_METRIC("knightd_jobs_queued", 2);

    int refused = wire_post("/probability", stubborn_question(2));
    struct reply reply = wire_reply(refused);
    EXPECT_PROBLEM(reply, 503, "overloaded");
    EXPECT_HEADER(reply, "Retry-After", "1");
    EXPECT_PROBLEM(post("/probability", padded(CHEAP_QUESTION, 1 << 20)), 503, "overloaded");

    close(holder);
    EXPECT_STATUS(wire_reply(first), 200);
    EXPECT_STATUS(wire_reply(second), 200);
    wire_send(refused, post_head("/probability", strlen(stubborn_question(2))));
    wire_send(refused, stubborn_question(2));
    EXPECT_STATUS(wire_reply(refused), 200);
}

SERVER_TEST(identical_questions_are_solved_once_and_take_one_place, ONE_WORKER " --queue 1")
{
    int holder = hold_worker(), leader = queue_question(stubborn_question(0)), followers[8];
    for (size_t i = 0; i < COUNT(followers); i++)
        followers[i] = wire_post("/probability", stubborn_question(0));
    wire_settle();
    close(holder);

    struct reply solved = wire_reply(leader);
    EXPECT_HEADER(solved, "Cache-Status", "knightd; fwd=miss");
    for (size_t i = 0; i < COUNT(followers); i++) {
        struct reply shared = wire_reply(followers[i]);
        EXPECT_HEADER(shared, "Cache-Status", COLLAPSED);
        ck_assert_str_eq(shared.body, solved.body);
    }
    await_idle();
}

/* What it asks is not known until it has been read. The scout reads the smaller of these bodies,
 * and only a worker has the memory for the larger. */
SERVER_TEST(a_large_body_joins_an_identical_question_once_it_is_parsed, ONE_WORKER)
{
    int holder = hold_worker();
    int larger = wire_post("/probability", padded(stubborn_question(0), 9 << 20));
    AWAIT_METRIC("knightd_jobs_queued", 1);
    int small = queue_question(stubborn_question(0));
    int large = queue_question(padded(stubborn_question(0), 1 << 20));
    AWAIT_METRIC("knightd_jobs_queued", 2);
    close(holder);

    const char *solved = wire_reply(small).body;
    const struct reply shared[] = {wire_reply(large), wire_reply(larger)};
    for (size_t i = 0; i < COUNT(shared); i++) {
        EXPECT_HEADER(shared[i], "Cache-Status", COLLAPSED);
        EXPECT(strcmp(shared[i].body, solved) == 0, "the answers differ");
    }
    await_idle();
}

SERVER_TEST(the_first_asker_can_leave_without_failing_the_others, ONE_WORKER)
{
    int holder = hold_worker();
    int leader = queue_question(stubborn_question(0)),
        follower = queue_question(stubborn_question(0));
    close(leader);
    EVENTUALLY(requests_counted("/probability", CLIENT_LEFT) == 1, "the leaving went unnoticed");
    close(holder);
    EXPECT_HEADER(wire_reply(follower), "Cache-Status", COLLAPSED);
    await_idle();
}

SERVER_TEST(work_stops_when_its_client_leaves, ONE_WORKER)
{
    int holder = hold_worker(), queued = queue_question(stubborn_question(0));
    AWAIT_METRIC("knightd_jobs_queued", 1);
    close(queued);
    AWAIT_METRIC("knightd_jobs_queued", 0);
    close(holder);
    await_idle();
    EXPECT(requests_counted("/batch", CLIENT_LEFT) == 1, "the leaving should be counted");
    EXPECT_HEADER(post("/probability", stubborn_question(0)), "Cache-Status", "knightd; fwd=miss");
}

SERVER_TEST(a_client_that_has_only_finished_sending_is_still_answered, ONE_WORKER)
{
    for (int i = 0; i < MOST_IO_THREADS; i++) /* libmicrohttpd favours its oldest connection */
        wire_connect();
    int holder = hold_worker(), client = queue_question(stubborn_question(0));
    shutdown(client, SHUT_WR);
    wire_settle();
    close(holder);
    EXPECT_STATUS(wire_reply(client), 200);
    ck_assert_uint_eq(wire_await_close(client), 0);
}

SERVER_TEST(so_is_one_that_speaks_http_1_0_and_it_gets_no_interim_reply, ONE_WORKER)
{
    int holder = hold_worker();
    int client = wire_begin(format("POST /probability HTTP/1.0\r\nContent-Length: %zu\r\n\r\n%s",
                                   strlen(stubborn_question(0)), stubborn_question(0)));
    shutdown(client, SHUT_WR);
    AWAIT_METRIC("knightd_jobs_queued", 1);
    wire_settle();
    EXPECT(!wire_has_news(client), "something came before the answer");
    close(holder);
    EXPECT_STATUS(wire_reply(client), 200);
}

SERVER_TEST(waiting_for_a_worker_is_not_idleness, ONE_WORKER " --idle-timeout-s 1")
{
    int holder = hold_worker(), client = queue_question(stubborn_question(0));
    sleep_ms(1500);
    close(holder);
    EXPECT_STATUS(wire_reply(client), 200);
}

SERVER_TEST(a_running_question_stops_at_its_deadline, "--timeout-ms 5")
{
    EXPECT_PROBLEM(post("/probability", slow_question(0)), 504, "deadline_exceeded");
    await_idle();
    EXPECT(metric("knightd_cache_bytes") == 0, "the work went on to its end");
}

/* The worker's own job has the earliest deadline, so only a paused server keeps the rest queued
 * for the whole of theirs. */
SERVER_TEST(time_in_the_queue_counts_towards_the_deadline,
            "--workers 1 --timeout-ms 1500 --memory-mb 64")
{
    int holder = hold_worker();
    int question = wire_post("/probability", stubborn_question(1));
    int batch =
        wire_post("/batch", batch_repeating(batch_item("/probability", stubborn_question(0)), 1));
    AWAIT_METRIC("knightd_jobs_queued", 2);
    kill(server.pid, SIGSTOP);
    sleep_ms(1500);
    kill(server.pid, SIGCONT);
    EXPECT_PROBLEM(wire_reply(question), 504, "deadline_exceeded");
    EXPECT_MEMBER(wire_reply(batch), "results.0.status", "504");
    close(holder);
    await_idle();
}

/* Gives the sanitizers every order of joining, leaving and finishing that chance will find. */
SERVER_TEST(clients_may_come_and_go_at_any_moment, "--workers 3 --timeout-ms 100000 --cache-mb 0")
{
    for (int round = 0; round < test_rounds(6); round++) {
        int clients[16];
        for (size_t i = 0; i < COUNT(clients); i++) {
            const char *question = costly_question((int)random_between(0, 2));
            clients[i] =
                wire_post("/probability", random_percent(30) ? padded(question, 20000) : question);
        }
        for (size_t i = 0; i < COUNT(clients); i++) {
            if (random_percent(40))
                EXPECT_STATUS(wire_reply(clients[i]), 200);
            close(clients[i]);
        }
    }
    await_idle();
}

TEST(a_large_question_has_the_same_bytes_on_any_number_of_workers)
{
    const char *question = "n=1200&k=400&from=3,4&piece=camel";
    server_start("--workers 1");
    struct reply alone = post("/probability", question);
    EXPECT_STATUS(alone, 200);
    server_stop();
    server_start("--workers 4");
    ck_assert_str_eq(post("/probability", question).body, alone.body);
    server_stop();
}
