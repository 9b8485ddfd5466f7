#include "engine/helpers.h"

#include <pthread.h>

#include "support/test.h"

enum { PARTS = 37, ROUNDS = 2000 };

static struct crew crew = {.most_helpers = 2};
static atomic_bool finished;

static void count_part(void *counts, size_t part)
{
    ((int *)counts)[part]++;
}

static void *help(void *unused)
{
    while (!atomic_load(&finished))
        crew_help(&crew);
    return unused;
}

static void *own(void *unused)
{
    int counts[PARTS] = {0};
    for (int round = 1; round <= ROUNDS; round++) {
        crew_run(&crew, PARTS, count_part, counts);
        for (size_t part = 0; part < PARTS; part++)
            EXPECT(counts[part] == round, "part %zu ran %d times in %d rounds", part, counts[part],
                   round);
    }
    return unused;
}

TEST(every_part_runs_once_whoever_helps_and_however_many_ask)
{
    pthread_t threads[3];
    for (size_t i = 0; i < COUNT(threads); i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, i == 0 ? own : help, NULL), 0);
    own(NULL);
    atomic_store(&finished, true);
    for (size_t i = 0; i < COUNT(threads); i++)
        pthread_join(threads[i], NULL);
}
