/* Counting walks. */
#include <stdio.h>
#include <stdlib.h>

#include "bench/baselines.h"
#include "bench/bench.h"

struct question {
    int side, hole; /* squares are indexes in reading order, and -1 is no hole */
    int from, to;
    int64_t moves, modulus;
};

static knight_square square_of(const struct question *question, int index)
{
    return (knight_square){index / question->side, index % question->side};
}

/* `wanted` may be null. */
static double library_ms(struct question question, const char *wanted, struct meter *meter)
{
    const knight_square from = square_of(&question, question.from);
    const knight_square to = square_of(&question, question.to);
    const knight_square hole = square_of(&question, question.hole);
    knight_context context = metered(meter);
    context.max_work = 10 * KNIGHT_MAX_WORK; /* for the growth */
    knight_area area = {.context = &context};
    knight_board board;
    knight_status status =
        knight_board_init(&board, question.side, question.side, KNIGHT_PIECE_KNIGHT);
    const char *count = "";
    if (status || knight_board_block(&board, &hole, question.hole >= 0, NULL))
        die("the board was refused");
    double ms = ELAPSED_MS(
        status = knight_walk_count(
            &count, &board, (knight_walks){&from, &to, question.moves, question.modulus}, &area));
    if (status || strcmp(count, "0") == 0)
        die("the library counted no walk");
    if (wanted && strcmp(count, wanted) != 0)
        die("the library's count of walks differs from the baseline's");
    knight_area_clear(&area);
    knight_board_clear(&board);
    return ms;
}

static double baseline_ms(plain_walk_count *baseline, struct question q, char **count)
{
    free(*count);
    return ELAPSED_MS(*count = baseline(q.side, q.hole, q.from, q.to, q.moves));
}

/* Growth is for ten times k. It adds a row over HTTP if that has a name. */
static void compare(struct row row, plain_walk_count *baseline, struct question q,
                    const char *over_http)
{
    struct meter meter = {0}, other = {0};
    char *wanted = NULL, body[200];
    TAKE_TURNS(row, 5, baseline_ms(baseline, q, &wanted), library_ms(q, wanted, &meter));
    struct question longer = q;
    longer.moves *= 10;
    row.growth = MEDIAN_MS(3, library_ms(longer, NULL, &other)) / row.ours;
    row.peak_mb = meter_mb(&meter);
    report(row);
    if (over_http) {
        snprintf(body, sizeof body, "{\"n\":%d,\"from\":[%d,%d],\"to\":[%d,%d],\"k\":%ld%s}",
                 q.side, q.from / q.side, q.from % q.side, q.to / q.side, q.to % q.side, q.moves,
                 q.modulus ? ",\"modulus\":1000000007" : "");
        struct timing ours = time_post("/walk/count", body, wanted, 11);
        report(
            (struct row){over_http, row.baseline, row.theirs, ours.ms, row.target, ours.peak_mb});
    }
    free(wanted);
}

void bench_walk_counts(void)
{
    compare((struct row){"8x8, corner to corner, k = 10,000, library", "GMP loop", .target = 4},
            gmp_walk_count, (struct question){8, -1, 56, 7, 10000}, "the same, HTTP");
    compare((struct row){"the same with a hole, and no symmetry", "GMP loop", .target = 2},
            gmp_walk_count, (struct question){8, 19, 57, 38, 10000}, NULL);
    compare((struct row){"100x100 with a hole, k = 300", "GMP loop", .target = 2}, gmp_walk_count,
            (struct question){100, 4030, 1020, 7060, 300}, NULL);

    const struct question corners = {16, -1, 240, 15, 1000000000, PLAIN_MODULUS};
    const struct question uneven = {16, 52, 1, 150, 1000000000, PLAIN_MODULUS};
    compare((struct row){"16x16, corner to corner, k = 1e9, modulo 1e9 + 7, library",
                         "matrix squaring", .target = 10},
            matrix_walk_count, corners, "the same, HTTP");
    compare((struct row){"the same with a hole, and no symmetry", "matrix squaring", .target = 10},
            matrix_walk_count, uneven, NULL);
    compare((struct row){"the same", "Berlekamp-Massey", .target = 2}, recurrence_walk_count,
            uneven, NULL);
    compare((struct row){"the same on 40x40", "Berlekamp-Massey", .target = 2},
            recurrence_walk_count, (struct question){40, 124, 1, 366, 1000000000, PLAIN_MODULUS},
            NULL);
}
