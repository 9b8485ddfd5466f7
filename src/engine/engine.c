#include "engine/engine.h"

bool engine_start(struct engine *engine, struct engine_options options)
{
    engine->budget = (struct budget){.total = options.memory_bytes};
    cache_init(&engine->cache, options.cache_bytes, options.cache_seed);
    return scheduler_start(&engine->scheduler, options.workers, options.queue_limit);
}

void engine_stop(struct engine *engine)
{
    scheduler_stop(&engine->scheduler);
    cache_clear(&engine->cache);
}

struct job *engine_create_job(struct engine *engine, const struct route *route)
{
    return job_create(route, &engine->budget, &engine->cache);
}
