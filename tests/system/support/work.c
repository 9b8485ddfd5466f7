#include "system/support/work.h"

enum { ENDLESS_ITEMS = 2000, ITEM_ROOM = 100, BULKY_ITEMS = 8, BULKY_MOVES = 90000 };

/* A camel, because a knight on an empty board is quick whatever the size. */
static const char *probability_question(int n, int k, int variant)
{
    return format("{\"piece\":\"camel\",\"n\":%d,\"k\":%d,\"row\":%d,\"column\":%d}", n, k,
                  variant / 50, n / 2 - 1 - variant % 50);
}

const char *costly_question(int variant)
{
    return probability_question(350, 500, variant);
}

const char *slow_question(int variant)
{
    return probability_question(2000, 1000, variant);
}

const char *stubborn_question(int variant)
{
    return format("{\"n\":1000,\"k\":0,\"from\":[0,%d],\"include\":\"distribution\"}", variant);
}

const char *long_path_question(int moves, int variant)
{
    return format("{\"n\":1000000,\"from\":[0,%d],\"to\":[%d,%d]}", variant, moves, 2 * moves);
}

const char *padded(const char *json, size_t size)
{
    char *text = repeat(" ", size);
    return memcpy(text, json, strnlen(json, size));
}

const char *batch_item(const char *route, const char *body)
{
    return format("{\"route\":\"%s\",\"body\":%s}", route, body);
}

const char *batch_repeating(const char *item, size_t times)
{
    return format("{\"requests\":[%s%s]}", repeat(format("%s,", item), times - 1), item);
}

const char *endless_batch(void)
{
    char *items = scratch_take((size_t)ENDLESS_ITEMS * ITEM_ROOM), *end = items;
    for (int i = 0; i < ENDLESS_ITEMS; i++)
        end = stpcpy(stpcpy(end, ","),
                     batch_item("/probability", probability_question(1500, 1000, i)));
    return format("{\"requests\":[%s%s]}", batch_item("/probability", CHEAP_QUESTION), items);
}

const char *bulky_batch(void)
{
    return batch_repeating(batch_item("/path", long_path_question(BULKY_MOVES, 0)), BULKY_ITEMS);
}

int hold_worker(void)
{
    double running = metric("knightd_jobs_running");
    int client = wire_post("/batch", endless_batch());
    AWAIT_METRIC("knightd_jobs_running", running + 1);
    return client;
}
