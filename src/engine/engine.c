#include "engine/engine.h"

#include "engine/thresholds.h"

/* Every request has this try, so it goes by wall time, which costs no system call. */
static const struct allowance BRIEF_TRY = {
    .time = BRIEF_TRY_TIME, .is_wall_time = true, .max_work = MAX_BRIEF_WORK};

/* This one goes by CPU time, so that a quick question finishes on a busy machine too. It passes
 * over only an accurate estimate that is 200 times too large, and so cannot miss a quick question.
 */
static const struct allowance QUICK_TRY = {.time = QUICK_TRY_TIME, .max_work = MAX_SHORT_WORK};

bool engine_start(struct engine *engine, struct engine_options options)
{
    engine->budget = (struct budget){.total = options.memory_bytes};
    engine->max_work = options.max_work;
    cache_init(&engine->cache, options.cache_bytes, options.cache_seed);
    return scheduler_start(&engine->scheduler, options.scheduler);
}

void engine_stop(struct engine *engine)
{
    scheduler_stop(&engine->scheduler);
    cache_clear(&engine->cache);
}

struct job *engine_create_job(struct engine *engine, const struct route *route)
{
    return job_create(route, &engine->budget, &engine->cache, engine->max_work);
}

void engine_try_briefly(struct job *job)
{
    if (job->stage != JOB_DONE)
        job_try(job, BRIEF_TRY);
}

bool engine_submit(struct engine *engine, struct waiter *waiter)
{
    if (scheduler_submit_if_soon(&engine->scheduler, waiter))
        return true;
    struct job *job = waiter->job;
    job_try(job, QUICK_TRY);
    if (job->stage == JOB_DONE)
        return false;
    struct problem problem;
    if (scheduler_submit(&engine->scheduler, waiter, &problem))
        return true;
    job_refuse(job, &problem);
    return false;
}
