#include "engine/helpers.h"

#include <sched.h>

#include "base/clock.h"

/* Sweeps follow each other within microseconds, far sooner than a sleeping thread wakes. */
#define LONGEST_PAUSE (MILLISECOND / 2)

enum end { FRONT, BACK };

static bool run_one_part(struct crew *crew, enum end end)
{
    uint64_t unclaimed = atomic_load(&crew->unclaimed), first, last, rest;
    do {
        first = unclaimed >> 32;
        last = (unclaimed & UINT32_MAX) - 1;
        if (first == last + 1)
            return false;
        rest = end == FRONT ? unclaimed + (UINT64_C(1) << 32) : unclaimed - 1;
    } while (!atomic_compare_exchange_weak(&crew->unclaimed, &unclaimed, rest));
    crew->run(crew->task, end == FRONT ? first : last);
    atomic_fetch_sub(&crew->unfinished, 1);
    return true;
}

void crew_run(struct crew *crew, size_t parts, void (*run)(void *task, size_t part), void *task)
{
    if (atomic_load(&crew->most_helpers) == 0 || atomic_exchange(&crew->has_owner, true)) {
        for (size_t part = 0; part < parts; part++)
            run(task, part);
        return;
    }
    crew->run = run;
    crew->task = task;
    atomic_store(&crew->unfinished, parts);
    atomic_store(&crew->unclaimed, parts);
    while (atomic_load(&crew->unfinished) > 0)
        if (!run_one_part(crew, FRONT))
            sched_yield();
    atomic_store(&crew->has_owner, false);
}

void crew_help(struct crew *crew)
{
    int64_t give_up = clock_now() + LONGEST_PAUSE;
    atomic_fetch_add(&crew->helpers, 1);
    while (atomic_load(&crew->helpers) <= atomic_load(&crew->most_helpers) &&
           clock_now() < give_up) {
        if (run_one_part(crew, BACK))
            give_up = clock_now() + LONGEST_PAUSE;
        else
            sched_yield();
    }
    atomic_fetch_sub(&crew->helpers, 1);
}
