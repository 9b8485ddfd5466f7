/* Quick and short questions beside long ones, and the settings that share out the CPUs. */
#include <dirent.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "system/support/work.h"

#define COSTLY_TARGET "/probability?n=350&k=500&from=0,174&piece=camel"

struct timed_reply {
    long status;
    double seconds;
};

static struct timed_reply time_reply(int client, const char *request)
{
    double began = seconds_now();
    wire_send(client, request);
    long status = wire_reply(client).status;
    return (struct timed_reply){status, seconds_now() - began};
}

static const char *post_text(const char *target, const char *body)
{
    return format("%s%s", post_head(target, strlen(body)), body);
}

enum { TIMES_ASKED = 10 };

/* Each time, the request must be answered unless it has had its millisecond. Whether it needs more
 * depends on the build, but a busy machine cannot make a refusal seem to come too soon. */
static int count_answers(int client, const char *request)
{
    int answers = 0;
    for (int i = 0; i < TIMES_ASKED; i++) {
        struct timed_reply reply = time_reply(client, request);
        EXPECT(reply.status == 200 || (reply.status == 503 && reply.seconds >= 1e-3),
               "%ld after %.2f ms: %.60s", reply.status, 1e3 * reply.seconds, request);
        answers += reply.status == 200;
    }
    return answers;
}

/* Nothing leaves the queue meanwhile, so a question that waited its turn would get no reply. */
static void with_a_full_queue(void (*ask_questions)(int client))
{
    server_start(ONE_WORKER " --queue 1 --cache-mb 0");
    int holder = hold_worker(), client = wire_connect();
    int waiting = wire_post("/probability", stubborn_question(0));
    AWAIT_METRIC("knightd_jobs_queued", 1);
    ask_questions(client);
    EXPECT_PROBLEM(get(COSTLY_TARGET), 503, "overloaded");
    EXPECT(!wire_has_news(holder) && !wire_has_news(waiting), "the queue did not stay full");
    close(waiting);
    close(client);
    close(holder);
    server_stop();
}

/* These take some 0.03 ms, so even a sanitizer seldom makes one take a millisecond. */
static void ask_tiny_questions(int client)
{
    EXPECT_STATUS(get("/healthz"), 200);
    EXPECT_STATUS(get("/readyz"), 200);
    const char *const requests[] = {
        get_text(CHEAP_TARGET),
        get_text("/tour?n=8&moves=a1+b3+c5"),
        get_text("/tour?n=8&blocked=a1+a2"),
        get_text("/tour?n=1001&closed=true"),
        get_text("/walk/count?rows=4&columns=3&blocked=a1+c1&k=1e12&modulus=1000000007"),
        get_text("/path?from=a1&to=h8&include=count"),
        get_text("/path?unbounded=true&from=0,0&to=5,5&blocked=1,2"),
        post_text("/batch", batch_repeating(batch_item("/probability", CHEAP_QUESTION), 2))};
    for (size_t i = 0; i < COUNT(requests); i++)
        EXPECT(count_answers(client, requests[i]) > TIMES_ASKED / 2, "mostly refused: %.60s",
               requests[i]);
}

TEST(quick_questions_pass_a_full_queue_whatever_their_estimate)
{
    with_a_full_queue(ask_tiny_questions);
}

/* On any machine, some of these are too much for the first try and fit in the second. */
static void ask_ever_longer_questions(int client)
{
    int answers = 0;
    for (int k = 1; k < 500; k += 1 + k / 3)
        answers += count_answers(
            client, get_text(format("/probability?n=350&k=%d&from=0,174&piece=camel", k)));
    ck_assert_int_gt(answers, TIMES_ASKED);
    for (size_t size = 10000; size < 300000; size *= 2)
        count_answers(client, post_text("/probability", padded(CHEAP_QUESTION, size)));
}

TEST(no_question_is_refused_before_it_has_had_its_millisecond)
{
    with_a_full_queue(ask_ever_longer_questions);
}

/* Nothing else wakes the I/O thread here but its check of the timeouts, every 250 ms. A reply that
 * waited for that would take nearly so long. A busy machine may hold up a few of them too. */
SERVER_TEST(a_job_that_ends_as_it_is_submitted_is_replied_to_at_once, ONE_WORKER " --queue 0")
{
    enum { TIMES = 50, MAX_SLOW = 5 };
    int holder = hold_worker(), client = wire_connect(), slow = 0;
    for (int i = 1; i <= TIMES; i++) {
        struct timed_reply reply = time_reply(client, get_text(COSTLY_TARGET));
        ck_assert_int_eq(reply.status, 503);
        slow += reply.seconds > 0.15;
        EXPECT(slow <= MAX_SLOW, "%d of %d replies took over 150 ms", slow, i);
    }
    close(client);
    close(holder);
}

/* Each takes a fraction of a millisecond to find its offer. */
SERVER_TEST(many_refusals_are_not_taken_for_quick, ONE_WORKER " --queue 0")
{
    const char *item =
        batch_item("/probability", "{\"piece\":\"camel\",\"n\":1e9,\"k\":1e12,\"from\":[3,3]}");
    EXPECT_MEMBER(post("/batch", batch_repeating(item, 150)), "results.149.status", "422");
    AWAIT_METRIC("knightd_jobs_running", 0);
    int holder = hold_worker();
    EXPECT_PROBLEM(post("/batch", batch_repeating(item, 150)), 503, "overloaded");
    close(holder);
}

SERVER_TEST(short_jobs_pass_long_ones_which_still_get_their_turn, ONE_WORKER)
{
    enum { WAITING = 4 };
    int holder = hold_worker(), waiting[WAITING];
    for (size_t i = 0; i < COUNT(waiting); i++)
        waiting[i] = wire_post("/probability", stubborn_question((int)i));
    int endless = wire_post("/batch", endless_batch());
    AWAIT_METRIC("knightd_jobs_queued", WAITING + 1);

    /* The first has a small estimate. The second is a search, too long for an I/O thread to read.
     */
    struct reply short_job = post("/probability", "n=200&k=2500&from=3,3&piece=camel");
    EXPECT_STATUS(short_job, 200);
    EXPECT_CONTAINS(header(short_job, "Server-Timing"), "queue");
    EXPECT_STATUS(post("/tour", padded("{\"n\":8,\"blocked\":\"a1 a2\"}", 400000)), 200);
    EXPECT(!wire_has_news(holder) && !wire_has_news(waiting[0]), "the worker was not held");

    close(endless);
    close(holder);
    for (size_t i = 0; i < COUNT(waiting); i++)
        EXPECT_STATUS(wire_reply(waiting[i]), 200);
    AWAIT_METRIC("knightd_memory_bytes", 0);
}

enum { CROWD = 400 };

struct crowd {
    int holder, clients[CROWD], bystander;
};

/* Each of the crowd costs the one I/O thread a try, and is then refused. Returns once the first has
 * been, with about half a second of tries to come. */
static void start_crowd(struct crowd *crowd)
{
    use_one_cpu();
    server_start(ONE_WORKER " --queue 0");
    use_all_cpus();
    crowd->holder = hold_worker();
    crowd->bystander = wire_connect();
    for (int i = 0; i < CROWD; i++)
        crowd->clients[i] = wire_connect();
    AWAIT_METRIC("knightd_connections", CROWD + 3);
    kill(server.pid, SIGSTOP);
    for (int i = 0; i < CROWD; i++)
        wire_send(crowd->clients[i], get_text(COSTLY_TARGET));
    kill(server.pid, SIGCONT);
    EVENTUALLY(requests_counted("/probability", 503) > 0, "none was tried");
}

/* The bystander's request must be logged well before the last of the crowd's. */
static void expect_to_pass_a_crowd(const char *target)
{
    struct crowd crowd;
    start_crowd(&crowd);
    wire_send(crowd.bystander,
              format("GET %s HTTP/1.1\r\nHost: test\r\nX-Request-Id: late\r\n\r\n", target));
    for (int i = 0; i < CROWD; i++)
        EXPECT_STATUS(wire_reply(crowd.clients[i]), 503);
    wire_reply(crowd.bystander);
    close(crowd.holder);
    server_stop();
    const char *line = strstr(server_log(), "request_id=\"late\"");
    ck_assert_ptr_nonnull(line);
    ck_assert_int_gt(occurrences(line, "status=503"), CROWD / 10);
}

TEST(a_crowd_of_costly_questions_does_not_hold_back_a_probe)
{
    expect_to_pass_a_crowd("/healthz");
}

TEST(nor_a_later_question_that_needs_a_try_of_its_own)
{
    expect_to_pass_a_crowd("/probability?n=350&k=500&from=0,0&piece=camel");
}

static int count_threads_with_niceness(int niceness)
{
    int count = 0;
    DIR *threads = opendir(format("/proc/%d/task", server.pid));
    for (struct dirent *thread; (thread = readdir(threads));)
        if (thread->d_name[0] != '.')
            count += getpriority(PRIO_PROCESS, (id_t)strtol(thread->d_name, NULL, 10)) == niceness;
    closedir(threads);
    return count;
}

/* The worker, the express lane's one thread, and the scout. */
SERVER_TEST(only_the_threads_that_run_jobs_are_niced, "--workers 1 --worker-nice 7")
{
    int own = getpriority(PRIO_PROCESS, 0);
    if (own + 7 <= 19) /* or else there is no lower priority to be had */
        EVENTUALLY(count_threads_with_niceness(own + 7) == 3, "%d threads are niced",
                   count_threads_with_niceness(own + 7));
}

SERVER_TEST(a_lower_work_limit_refuses_more, "--work-limit 0.0005")
{
    const struct reply refusals[] = {post("/probability", costly_question(0)),
                                     get("/path?n=400&from=0,0&to=399,399&include=count")};
    for (size_t i = 0; i < COUNT(refusals); i++) {
        EXPECT_PROBLEM(refusals[i], 422, "too_large");
        EXPECT_CONTAINS(member(refusals[i].body, "detail"), "--work-limit");
    }
    long k = strtol(strstr(refusals[0].body, "k = ") + strlen("k = "), NULL, 10);
    EXPECT_STATUS(get(format("/probability?n=350&k=%ld&from=0,174&piece=camel", k)), 200);
    EXPECT_STATUS(get("/tour?n=8&moves=a1+b3+c5"), 200);
}

/* Each is accepted, and then runs out of time. */
SERVER_TEST(a_higher_work_limit_accepts_more, "")
{
    const char *const targets[] = {"/probability?n=1500&k=1e6&from=3,3&blocked=9,9",
                                   "/probability?n=8&k=200000&from=a1&include=exact",
                                   "/path?n=10000&from=0,0&to=9999,9999&include=count"};
    for (size_t i = 0; i < COUNT(targets); i++)
        EXPECT_PROBLEM(get(targets[i]), 422, "too_large");
    server_stop();
    server_start("--timeout-ms 20 --work-limit 10");
    for (size_t i = 0; i < COUNT(targets); i++)
        EXPECT_PROBLEM(get(targets[i]), 504, "deadline_exceeded");
}
