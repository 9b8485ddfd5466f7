#include "engine/scheduler.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/cpus.h"
#include "base/hash_table.h"

/* The lowest priority, so that an I/O thread gets a core the moment it has something to do. At 10,
 * one cheap request in a hundred still had to wait for the end of a worker's time slice. */
enum { WORKER_NICENESS = 19 };

struct task {
    struct job *job; /* a reference */
    struct waiter *waiters;

    bool is_queued;
    int64_t queued_at;
    struct task *prev, *next;

    bool is_shared; /* it is in `by_key`, where identical requests can find it */
    UT_hash_handle hh;
};

static void task_destroy(struct task *task)
{
    assert(!task->waiters && !task->is_queued && !task->is_shared);
    struct job *job = task->job;
    free(task);
    job_release(job);
}

/* The functions from here to claim_question() are called with the lock held. */

static void attach(struct task *task, struct waiter *waiter)
{
    waiter->task = task;
    DL_APPEND(task->waiters, waiter);
}

static void detach(struct waiter *waiter)
{
    DL_DELETE(waiter->task->waiters, waiter);
    waiter->task = NULL;
}

static struct task *find_identical(const struct scheduler *scheduler, const struct job *job)
{
    struct cache_key key = job->resolution.key;
    struct task *found = NULL;
    if (key.bytes)
        HASH_FIND_BYHASHVALUE(hh, scheduler->by_key, key.bytes, key.length, key.hash, found);
    return found;
}

/* If the table cannot grow, the task simply goes unshared. */
static void start_sharing(struct scheduler *scheduler, struct task *task)
{
    struct cache_key key = task->job->resolution.key;
    if (!key.bytes)
        return;
    HASH_ADD_KEYPTR_BYHASHVALUE(hh, scheduler->by_key, key.bytes, key.length, key.hash, task);
    task->is_shared = task->hh.tbl != NULL;
}

static void stop_sharing(struct scheduler *scheduler, struct task *task)
{
    if (task->is_shared)
        HASH_DELETE(hh, scheduler->by_key, task);
    task->is_shared = false;
}

/* A helper may take only a core that no job needs. */
static void update_spare_cores(struct scheduler *scheduler)
{
    size_t busy = scheduler->counts.running + scheduler->counts.queued;
    size_t spare = busy < scheduler->cores ? scheduler->cores - busy : 0;
    atomic_store(&scheduler->helpers.max_count, spare);
}

static void enqueue(struct scheduler *scheduler, struct task *task)
{
    DL_APPEND(scheduler->queue, task);
    task->is_queued = true;
    task->queued_at = clock_now();
    scheduler->counts.queued++;
}

static void dequeue(struct scheduler *scheduler, struct task *task)
{
    DL_DELETE(scheduler->queue, task);
    task->is_queued = false;
    scheduler->counts.queued--;
}

/* Makes the waiter wait for an identical task's job, in place of its own. */
static void collapse_into(struct task *identical, struct waiter *waiter)
{
    job_release(waiter->job);
    waiter->job = job_retain(identical->job);
    waiter->collapsed = true;
    attach(identical, waiter);
}

static bool add_task(struct scheduler *scheduler, struct waiter *waiter, struct problem *problem)
{
    size_t task_count = scheduler->counts.running + scheduler->counts.queued;
    if (task_count >= scheduler->thread_count + scheduler->queue_limit)
        return refuse(problem, PROBLEM_OVERLOADED, NULL,
                      "Every worker is busy and the queue is full. Try again shortly.");
    struct task *task = calloc(1, sizeof *task);
    if (!task)
        return refuse_no_memory(problem);
    task->job = job_retain(waiter->job);
    attach(task, waiter);
    start_sharing(scheduler, task);
    enqueue(scheduler, task);
    update_spare_cores(scheduler);
    pthread_cond_signal(&scheduler->has_work);
    return true;
}

/* A job with a large body is queued unparsed, so its key is known only once a worker has parsed it,
 * and until then it has at most one waiter. This shares the task, or moves that waiter to an
 * identical one. False if there is no longer a reason to solve it. */
static bool claim_question(struct scheduler *scheduler, struct task *task)
{
    struct waiter *waiter = task->waiters;
    if (!waiter)
        return false;
    assert(!waiter->next);
    struct task *identical = find_identical(scheduler, task->job);
    if (identical) {
        detach(waiter);
        collapse_into(identical, waiter);
        return false;
    }
    start_sharing(scheduler, task);
    return true;
}

static void run_job(struct scheduler *scheduler, struct task *task)
{
    struct job *job = task->job;
    job_context_use_helpers(&job->context, &scheduler->helpers);
    job->times.queueing = clock_now() - task->queued_at;
    if (job->stage == JOB_UNPARSED) {
        job_parse(job);
        pthread_mutex_lock(&scheduler->lock);
        bool needs_solving = job->stage == JOB_PARSED && claim_question(scheduler, task);
        pthread_mutex_unlock(&scheduler->lock);
        if (!needs_solving)
            return;
    }
    job_solve(job);
}

static void finish_task(struct scheduler *scheduler, struct task *task)
{
    pthread_mutex_lock(&scheduler->lock);
    stop_sharing(scheduler, task);
    scheduler->counts.running--;
    update_spare_cores(scheduler);
    while (task->waiters) {
        struct waiter *waiter = task->waiters;
        detach(waiter);
        waiter->wake(waiter);
    }
    pthread_mutex_unlock(&scheduler->lock);
    task_destroy(task);
}

static void *run_worker(void *untyped)
{
    struct scheduler *scheduler = untyped;
    pthread_setname_np(pthread_self(), "knightd-worker");
    setpriority(PRIO_PROCESS, (id_t)gettid(), WORKER_NICENESS); /* a failure is harmless */
    pthread_mutex_lock(&scheduler->lock);
    while (!scheduler->stopping) {
        struct task *task = scheduler->queue;
        if (!task && !scheduler->help_wanted) {
            pthread_cond_wait(&scheduler->has_work, &scheduler->lock);
            continue;
        }
        scheduler->help_wanted = false;
        if (task) {
            dequeue(scheduler, task);
            scheduler->counts.running++;
        }
        pthread_mutex_unlock(&scheduler->lock);
        if (task) {
            run_job(scheduler, task);
            finish_task(scheduler, task);
        } else {
            helpers_join(&scheduler->helpers);
        }
        pthread_mutex_lock(&scheduler->lock);
    }
    pthread_mutex_unlock(&scheduler->lock);
    return NULL;
}

static void recruit_helper(void *untyped)
{
    struct scheduler *scheduler = untyped;
    pthread_mutex_lock(&scheduler->lock);
    scheduler->help_wanted = true;
    pthread_cond_signal(&scheduler->has_work);
    pthread_mutex_unlock(&scheduler->lock);
}

bool scheduler_start(struct scheduler *scheduler, size_t threads, size_t queue_limit)
{
    assert(threads > 0);
    size_t cpus = (size_t)cpus_allowed();
    *scheduler = (struct scheduler){.threads = calloc(threads, sizeof(pthread_t)),
                                    .queue_limit = queue_limit,
                                    .cores = threads < cpus ? threads : cpus,
                                    .helpers = {.recruit = recruit_helper, .user = scheduler},
                                    .lock = PTHREAD_MUTEX_INITIALIZER,
                                    .has_work = PTHREAD_COND_INITIALIZER};
    if (!scheduler->threads)
        return false;
    update_spare_cores(scheduler);
    for (size_t i = 0; i < threads; i++) {
        if (pthread_create(&scheduler->threads[i], NULL, run_worker, scheduler) != 0)
            return false;
        scheduler->thread_count++;
    }
    return true;
}

void scheduler_stop(struct scheduler *scheduler)
{
    pthread_mutex_lock(&scheduler->lock);
    assert(!scheduler->queue);
    scheduler->stopping = true;
    pthread_cond_broadcast(&scheduler->has_work);
    pthread_mutex_unlock(&scheduler->lock);
    for (size_t i = 0; i < scheduler->thread_count; i++)
        pthread_join(scheduler->threads[i], NULL);
    free(scheduler->threads);
}

bool scheduler_submit(struct scheduler *scheduler, struct waiter *waiter, struct problem *problem)
{
    assert(waiter->wake && !waiter->task && waiter->job->stage != JOB_DONE);
    bool is_waiting = true;
    pthread_mutex_lock(&scheduler->lock);
    struct task *identical = find_identical(scheduler, waiter->job);
    if (identical)
        collapse_into(identical, waiter);
    else
        is_waiting = add_task(scheduler, waiter, problem);
    pthread_mutex_unlock(&scheduler->lock);
    return is_waiting;
}

/* With the lock held. A running job is told to stop, and its worker then destroys the task. */
static void abandon(struct scheduler *scheduler, struct task *task)
{
    atomic_store(&task->job->context.abandoned, true);
    stop_sharing(scheduler, task);
    if (task->is_queued) {
        dequeue(scheduler, task);
        update_spare_cores(scheduler);
        task_destroy(task);
    }
}

bool scheduler_leave(struct scheduler *scheduler, struct waiter *waiter)
{
    pthread_mutex_lock(&scheduler->lock);
    struct task *task = waiter->task;
    bool was_waiting = task != NULL;
    if (was_waiting) {
        detach(waiter);
        if (!task->waiters)
            abandon(scheduler, task);
    }
    pthread_mutex_unlock(&scheduler->lock);
    return was_waiting;
}

bool scheduler_is_idle(struct scheduler *scheduler)
{
    size_t spare_cores = atomic_load(&scheduler->helpers.max_count);
    return spare_cores == scheduler->cores;
}

struct scheduler_counts scheduler_counts(struct scheduler *scheduler)
{
    pthread_mutex_lock(&scheduler->lock);
    struct scheduler_counts counts = scheduler->counts;
    pthread_mutex_unlock(&scheduler->lock);
    return counts;
}
