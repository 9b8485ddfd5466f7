/* The engine answers questions, and has no HTTP in it. A caller makes a job, gives it the bytes,
 * and runs it while it is cheap (job.h). If it is not done by then, a worker finishes it
 * (scheduler.h). */
#ifndef ENGINE_ENGINE_H
#define ENGINE_ENGINE_H

#include "engine/scheduler.h"

struct engine_options {
    size_t workers, queue_limit;
    size_t memory_bytes, cache_bytes;
    uint64_t cache_seed; /* should be secret; see struct cache */
};

struct engine {
    struct budget budget;
    struct cache cache;
    struct scheduler scheduler;
};

/* The engine must not move afterwards. After a failure too, engine_stop() cleans up. */
bool engine_start(struct engine *engine, struct engine_options options);

/* Every waiter must have been woken or have left. */
void engine_stop(struct engine *engine);

/* Returns a reference, or null if there is no memory. */
struct job *engine_create_job(struct engine *engine, const struct route *route);

#endif
