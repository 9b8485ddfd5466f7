#include <stdio.h>

#include "bench/baselines.h"
#include "bench/bench.h"

static struct timing time_question(int n, double k, const char *expected)
{
    char body[128];
    snprintf(body, sizeof body, "{\"n\":%d,\"k\":%.0f,\"row\":3,\"column\":4}", n, k);
    return time_post("/probability", body, expected, 7);
}

/* Growth is over a board with a tenth of the squares. */
static void against_textbook(const char *name, int n, int k, double target)
{
    double wanted = 0, theirs = BEST_MS(2, wanted = textbook_probability(n, k, 3, 4));
    char expected[32];
    snprintf(expected, sizeof expected, "%.17f", wanted);
    expected[strspn(expected, "0.") + 8] = '\0';
    struct timing ours = time_question(n, k, expected);
    report((struct row){name, "textbook loop", theirs, ours.ms, target, ours.peak_mb,
                        ours.ms / time_question(n * 316 / 1000, k, "").ms});
}

void bench_probability(void)
{
    against_textbook("probability, n = 1000, k = 1000, HTTP", 1000, 1000, 20);
}
