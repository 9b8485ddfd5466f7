/* Cheap and short questions while long ones keep every worker busy. */
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "bench/bench.h"

#define FLAGS "--cache-mb 0 --timeout-ms 600000 --drain-s 0"

#define CHEAP "{\"from\":\"a1\",\"to\":\"h8\"}"
#define KEYPAD \
    "{\"rows\":4,\"columns\":3,\"blocked\":[\"a1\",\"c1\"],\"k\":4999,\"modulus\":1000000007}"
#define HINT "{\"n\":8,\"moves\":[\"a1\",\"b3\",\"c5\"]}"

/* Each takes some milliseconds. The first has a good estimate, and the second is priced at the
 * limit. */
#define SHORT_WALK "{\"n\":200,\"k\":3000,\"from\":[3,3],\"blocked\":[[9,9]]}"
#define SHORT_SEARCH "{\"rows\":97,\"columns\":12,\"piece\":\"zebra\",\"closed\":true}"

#define MAX_P99_MS 5.0

enum { CLIENTS_PER_CPU = 4, MAX_CLIENTS = 256, MAX_SAMPLES = 20000 };

/* A question for /probability, which is different for each variant so that none is shared. */
struct question {
    int n, k;
};

static const struct question LONG_WALK = {1000, 1000000}, ANY_SHORT_WALK = {200, 3000};

static void ask(int client, struct question question, int variant)
{
    char body[100];
    snprintf(body, sizeof body, "{\"n\":%d,\"k\":%d,\"from\":[3,3],\"blocked\":[[9,9]]}",
             question.n, question.k + variant % 300);
    send_post(client, "/probability", body);
}

/* Clients that each ask again as soon as they are answered. */
struct load {
    struct question question;
    size_t count;
    struct pollfd clients[MAX_CLIENTS];
    int asked;
    atomic_bool stopping;
    pthread_t thread;
};

static void *keep_asking(void *untyped)
{
    struct load *load = untyped;
    while (!load->stopping) {
        poll(load->clients, load->count, 50);
        for (size_t i = 0; i < load->count; i++) {
            if (load->clients[i].revents) {
                skip_short_reply(load->clients[i].fd);
                ask(load->clients[i].fd, load->question, load->asked++);
            }
        }
    }
    return NULL;
}

static void load_start(struct load *load, struct server server, struct question question)
{
    size_t count = CLIENTS_PER_CPU * (size_t)sysconf(_SC_NPROCESSORS_ONLN);
    *load = (struct load){.question = question, .count = count < MAX_CLIENTS ? count : MAX_CLIENTS};
    for (size_t i = 0; i < load->count; i++) {
        load->clients[i] = (struct pollfd){.fd = server_connect(server), .events = POLLIN};
        ask(load->clients[i].fd, question, load->asked++);
    }
    if (pthread_create(&load->thread, NULL, keep_asking, load) != 0)
        die("cannot start a thread");
    usleep(20000); /* for the workers to start on them */
}

static void load_stop(struct load *load)
{
    load->stopping = true;
    pthread_join(load->thread, NULL);
    for (size_t i = 0; i < load->count; i++)
        close(load->clients[i].fd);
}

/* One client's latency, at that share of the way up. */
static double latency_ms(struct server server, const char *path, const char *body, size_t count,
                         useconds_t pause, double share)
{
    static double samples[MAX_SAMPLES];
    int client = server_connect(server);
    for (size_t i = 0; i < count; i++) {
        samples[i] = ELAPSED_MS(send_post(client, path, body), read_reply(client));
        if (pause > 0)
            usleep(pause);
    }
    close(client);
    return quantile(samples, count, share);
}

/* A client that never pauses has most of its requests served within one time slice, which would
 * flatter the percentile. So the worse of that and a client with pauses counts. */
static void report_p99(struct server server, const char *name, const char *path, const char *body)
{
    double without_pauses = latency_ms(server, path, body, MAX_SAMPLES, 0, 0.99);
    double with_pauses = latency_ms(server, path, body, 2000, 1000, 0.99);
    report((struct row){name, "5 ms", MAX_P99_MS,
                        without_pauses > with_pauses ? without_pauses : with_pauses, 1});
}

static void cheap_beside_long(void)
{
    struct server server = knightd_start(FLAGS);
    static struct load load;
    load_start(&load, server, LONG_WALK);
    report_p99(server, "99th percentile of cheap requests, every worker busy", "/path", CHEAP);
    report_p99(server, "99th percentile of 8x8 hints, every worker busy", "/tour", HINT);
    report_p99(server, "99th percentile of keypad counts, every worker busy", "/walk/count",
               KEYPAD);
    load_stop(&load);
    server_stop(server);
}

/* The short questions begin as the long ones do, while those have yet to be tried. */
static void short_beside_long(const char *name, const char *path, const char *body)
{
    struct server server = knightd_start(FLAGS);
    double alone = latency_ms(server, path, body, 21, 0, 0.5);
    static struct load load;
    load_start(&load, server, LONG_WALK);
    double beside = latency_ms(server, path, body, 100, 0, 0.9);
    report((struct row){name, "the median, alone", alone, beside, 0.2});
    load_stop(&load);
    server_stop(server);
}

static void long_beside_short(void)
{
    struct server server = knightd_start(FLAGS);
    int client = server_connect(server);
    double alone = ELAPSED_MS(ask(client, LONG_WALK, 0), read_reply(client));
    static struct load load;
    load_start(&load, server, ANY_SHORT_WALK);
    double beside = ELAPSED_MS(ask(client, LONG_WALK, 1), read_reply(client));
    report((struct row){"a long walk, beside a queue of short ones", "the same, alone", alone,
                        beside});
    load_stop(&load);
    close(client);
    server_stop(server);
}

void bench_fairness(void)
{
    cheap_beside_long();
    short_beside_long("90th percentile of a short walk, beside a queue of long ones",
                      "/probability", SHORT_WALK);
    short_beside_long("the same for a short tour search", "/tour", SHORT_SEARCH);
    long_beside_short();
}
