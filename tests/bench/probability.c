#include <math.h>
#include <stdio.h>
#include <stdlib.h>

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

static void in_library(void)
{
    struct meter meter = {0};
    knight_context context = metered(&meter);
    knight_board board;
    knight_chance chance = {0};
    knight_board_init(&board, 25, 25, KNIGHT_PIECE_KNIGHT);
    double wanted = 0, theirs = BEST_MS(1000, wanted = textbook_probability(25, 100, 3, 4));
    double ours =
        BEST_MS(1000, knight_probability(&chance, &board, (knight_square){3, 4}, 100, &context));
    if (fabs(chance.probability / wanted - 1) > 1e-12)
        die("the library differs from the textbook loop");
    report((struct row){"probability, n = 25, k = 100, library", "textbook loop", theirs, ours, 6,
                        meter_mb(&meter)});
}

static void against_numpy(void)
{
    char *answer;
    double theirs = strtod(output_of(PYTHON PEERS "peers.py numpy 1000 1000 3 4"), &answer);
    char expected[16];
    snprintf(expected, sizeof expected, "%.10s", answer + 1);
    report((struct row){"probability, n = 1000, k = 1000, HTTP", "NumPy", theirs,
                        time_question(1000, 1000, expected).ms});
}

void bench_probability(void)
{
    against_textbook("probability, n = 1000, k = 1000, HTTP", 1000, 1000, 20);
    against_textbook("probability, n = 200, k = 10,000, HTTP", 200, 10000, 150);

    double theirs = BEST_MS(2, textbook_probability(1000, 200, 3, 4));
    struct timing ours = time_question(1000, 1e9, "\"log10\":-1068");
    if (ours.peak_mb >= 64)
        die("n = 1000, k = 1e9 took 64 MiB or more");
    report((struct row){"probability, n = 1000, k = 1e9, HTTP", "textbook loop, k = 200", theirs,
                        ours.ms, 1, ours.peak_mb, ours.ms / time_question(316, 1e9, "").ms});
    in_library();
    against_numpy();
}
