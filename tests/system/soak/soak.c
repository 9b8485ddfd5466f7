/* Mixed traffic for a long time. A server with no cache says what the answers are; one with a tiny
 * cache must then give the same bytes every time, and end no bigger than it was early on. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "system/soak/deck.h"
#include "system/soak/visitor.h"
#include "system/support/usage.h"

enum { VISITORS = 4, ROUNDS = 10, WARM_UP_ROUNDS = 3, LONGEST_VISIT = 25000 };

/* What the allocator may keep. In a full run, a leak of six bytes a request would exceed it. */
static const double most_growth_mib = 4;

static void expect_known_answers(void)
{
    static const struct {
        const char *target, *member, *value;
    } known[] = {
        {CHEAP_TARGET, "probability", "0.0625"},
        {"/probability?n=8&k=3&from=0,0&include=exact", "exact.walks", "64"},
        {"/path?from=a1&to=h8", "distance", "6"},
        {"/path?from=a1&to=h8&include=count", "count", "108"},
        {"/path?n=3&from=0,0&to=1,1", "reachable", "false"},
        {"/tour?n=4", "exists", "false"},
        {"/tour?n=6&closed=true", "closed", "true"},
        {"/tour/validate?moves=a1+b2", "violation.code", "illegal_move"},
    };
    for (size_t i = 0; i < COUNT(known); i++)
        EXPECT_MEMBER(get(known[i].target), known[i].member, known[i].value);
}

/* Each visitor is a process, so what it has read is freed when it ends. Gives the number of
 * replies checked, which may fall short of those wanted. */
static long receive_visitors(long wanted)
{
    long each = wanted < VISITORS * LONGEST_VISIT ? (wanted - 1) / VISITORS + 1 : LONGEST_VISIT;
    pid_t visitors[VISITORS];
    for (int i = 0; i < VISITORS; i++) {
        uint64_t seed = random_bits();
        visitors[i] = fork();
        EXPECT(visitors[i] >= 0, "cannot fork");
        if (visitors[i] == 0) {
            random_seed(seed);
            visit(each);
            _exit(EXIT_SUCCESS);
        }
    }
    for (int i = 0, status; i < VISITORS; i++)
        if (waitpid(visitors[i], &status, 0) < 0 || status != 0)
            exit(EXIT_FAILURE); /* a message from here would replace the visitor's own */
    return VISITORS * each;
}

/* Counted once the server is fully up, while it holds one connection. */
static int descriptors_when_idle(void)
{
    int client = wire_get("/healthz");
    EXPECT_STATUS(wire_reply(client), 200);
    int count = usage_descriptors() - 1;
    close(client);
    return count;
}

static void expect_rest(int idle_descriptors)
{
    AWAIT_METRIC("knightd_connections", 1);
    AWAIT_METRIC("knightd_memory_bytes", 0);
    EVENTUALLY(usage_descriptors() <= idle_descriptors, "%d descriptors are open, up from %d",
               usage_descriptors(), idle_descriptors);
}

static void report(long replies)
{
    printf("%9ld replies: %5.1f MiB resident, %d descriptors, ", replies, usage_resident_mib(),
           usage_descriptors());
    printf("%.0f hits, %.0f evictions\n", metric("knightd_cache_hits_total"),
           metric("knightd_cache_evictions_total"));
    fflush(stdout);
}

TEST(answers_stay_right_and_nothing_grows)
{
    const char *wanted = getenv("SOAK_REQUESTS");
    long total = wanted ? strtol(wanted, NULL, 10) : 0;
    EXPECT(total > 0, "SOAK_REQUESTS must say how many replies to check");

    server_start("--cache-mb 0");
    expect_known_answers();
    deck_make();
    server_stop();

    server_start(
        format("--cache-mb 1 --workers 2 --timeout-ms 100000 --max-body-mb %d", BODY_LIMIT_MIB));
    int idle_descriptors = descriptors_when_idle();
    double early_mib = 0, last_mib = 0;
    for (long round = 1, done = 0; round <= ROUNDS; round++) {
        while (done < total * round / ROUNDS)
            done += receive_visitors(total * round / ROUNDS - done);
        expect_rest(idle_descriptors);
        last_mib = usage_resident_mib();
        if (round == WARM_UP_ROUNDS)
            early_mib = last_mib;
        report(done);
    }
    EXPECT(last_mib <= early_mib + most_growth_mib, "the server grew from %.1f MiB to %.1f",
           early_mib, last_mib);
    EXPECT(metric("knightd_cache_hits_total") > 0, "the cache never hit");
    EXPECT(metric("knightd_cache_evictions_total") > 0, "the cache never evicted");
    EXPECT(requests_counted("/probability", 499) > 0, "no client was seen to leave");
    expect_known_answers();
    server_stop();
}
