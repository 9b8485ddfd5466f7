#include "engine/helpers.h"

#include <assert.h>
#include <sched.h>

#include "base/clock.h"

/* A solver's tasks follow each other within microseconds, far sooner than a sleeping thread wakes.
 * So a helper polls for the next one, and leaves only after this long without any. */
#define MAX_IDLE_TIME (500 * MICROSECOND)

enum end { FRONT, BACK };

/* Both ends are in one word, so that one compare-and-swap can claim from either. */
static uint64_t pack_range(uint64_t first, uint64_t end)
{
    return first << 32 | end;
}

/* False if every part has been claimed. */
static bool claim_part(struct helpers *helpers, enum end from, size_t *part)
{
    uint64_t unclaimed = atomic_load(&helpers->unclaimed), rest;
    do {
        uint64_t first = unclaimed >> 32, end = unclaimed & UINT32_MAX;
        if (first == end)
            return false;
        *part = from == FRONT ? first : end - 1;
        rest = from == FRONT ? pack_range(first + 1, end) : pack_range(first, end - 1);
    } while (!atomic_compare_exchange_weak(&helpers->unclaimed, &unclaimed, rest));
    return true;
}

static bool run_one_part(struct helpers *helpers, enum end from)
{
    size_t part;
    if (!claim_part(helpers, from, &part))
        return false;
    helpers->run(helpers->task, part);
    atomic_fetch_sub(&helpers->unfinished, 1);
    return true;
}

void helpers_run(struct helpers *helpers, size_t parts, void (*run)(void *task, size_t part),
                 void *task)
{
    assert(parts <= UINT32_MAX);
    size_t max_count = atomic_load(&helpers->max_count);
    if (atomic_load(&helpers->count) < max_count)
        helpers->recruit(helpers->user);
    if (max_count == 0 || atomic_exchange(&helpers->has_owner, true)) {
        for (size_t part = 0; part < parts; part++)
            run(task, part);
        return;
    }
    helpers->run = run;
    helpers->task = task;
    atomic_store(&helpers->unfinished, parts);
    atomic_store(&helpers->unclaimed, pack_range(0, parts)); /* helpers may start from here on */
    while (atomic_load(&helpers->unfinished) > 0)
        if (!run_one_part(helpers, FRONT))
            sched_yield();
    atomic_store(&helpers->has_owner, false);
}

void helpers_join(struct helpers *helpers)
{
    int64_t leave_at = clock_now() + MAX_IDLE_TIME;
    atomic_fetch_add(&helpers->count, 1);
    while (atomic_load(&helpers->count) <= atomic_load(&helpers->max_count) &&
           clock_now() < leave_at) {
        if (run_one_part(helpers, BACK))
            leave_at = clock_now() + MAX_IDLE_TIME;
        else
            sched_yield();
    }
    atomic_fetch_sub(&helpers->count, 1);
}
