#include "unit/torture/rig.h"

#include <sched.h>
#include <semaphore.h>
#include <stdio.h>

#include "support/test.h"

enum { BUDGET = 256 << 20, PACKET = 1400 };

static sem_t woken;

__attribute__((constructor)) static void start_api(void)
{
    api_init();
    sem_init(&woken, 0, 0);
}

void rig_start(struct rig *rig, size_t cache_bytes)
{
    rig->resources.budget = (struct budget){.total = BUDGET};
    cache_init(&rig->resources.cache, cache_bytes, 1);
    ck_assert(workers_start(&rig->workers, 1, 0));
}

void rig_stop(struct rig *rig)
{
    workers_stop(&rig->workers);
    cache_clear(&rig->resources.cache);
}

static void wake(struct waiter *waiter)
{
    (void)waiter;
    sem_post(&woken);
}

static void hand_to_worker(struct rig *rig, struct job *job)
{
    struct waiter waiter = {.job = job, .wake = wake};
    EXPECT(workers_submit(&rig->workers, &waiter), "an idle worker refused a job");
    sem_wait(&woken);
    while (atomic_load(&job->references) > 1) /* the worker lets go just after it wakes us */
        sched_yield();
}

/* The steps that server/request.c takes. */
static void run(struct rig *rig, struct job *job, const char *query, const struct buffer *body)
{
    for (size_t sent = 0; sent < body->length && job->stage != JOB_DONE; sent += PACKET) {
        size_t left = body->length - sent;
        buffer_add(&job->body, body->bytes + sent, left < PACKET ? left : PACKET);
        if (job->body.status != KNIGHT_OK)
            job_fail_for_memory(job);
    }
    if (query && job->stage == JOB_UNPARSED)
        buffer_add_text(&job->query, query + 1);
    job_run_while_cheap(job);
    if (job->stage != JOB_DONE)
        hand_to_worker(rig, job);
}

struct outcome rig_serve(struct rig *rig, const char *target, const struct buffer *body,
                         struct fault fault)
{
    char path[32];
    snprintf(path, sizeof path, "%.*s", (int)strcspn(target, "?"), target);
    fault_arm(fault);
    struct job *job = job_create(&rig->resources, api_route(path));
    if (job) {
        job->context.should_stop = fault_should_stop;
        run(rig, job, strchr(target, '?'), body);
    }
    struct outcome outcome = {.status = 200, .steps = fault_disarm()};

    if (job && job->answer) {
        buffer_add(&outcome.document, job->answer->bytes, job->answer->length);
    } else {
        struct problem problem;
        if (job)
            problem = job->call->problem;
        else
            refuse_no_memory(&problem);
        EXPECT(problem.code, "%s ended with neither an answer nor a problem", target);
        outcome.status = problem_status(&problem);
        problem_write(&problem, &outcome.document);
    }
    buffer_text(&outcome.document);
    job_release(job);
    return outcome;
}
