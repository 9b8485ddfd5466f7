#include "engine/scheduler.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/cpus.h"

/* The lowest. At 10, a cheap request still waited out a worker's time slice once in a hundred. */
enum { WORKER_NICENESS = 19 };

/* Functions up to claim() are called with the lock held. */

static void attach(struct job *job, struct waiter *waiter)
{
    waiter->waiting = true;
    DL_APPEND(job->waiters, waiter);
}

static void detach(struct waiter *waiter)
{
    DL_DELETE(waiter->job->waiters, waiter);
    waiter->waiting = false;
}

static struct job *find_identical(const struct workers *workers, const struct job *job)
{
    struct job *found = NULL;
    if (job->key.bytes)
        HASH_FIND_BYHASHVALUE(hh, workers->by_key, job->key.bytes, job->key.length, job->key.hash,
                              found);
    return found;
}

static void list(struct workers *workers, struct job *job)
{
    if (!job->key.bytes)
        return;
    HASH_ADD_KEYPTR_BYHASHVALUE(hh, workers->by_key, job->key.bytes, job->key.length, job->key.hash,
                                job);
    job->listed = job->hh.tbl != NULL;
}

static void unlist(struct workers *workers, struct job *job)
{
    if (job->listed)
        HASH_DELETE(hh, workers->by_key, job);
    job->listed = false;
}

/* Helping takes a core that no job needs. */
static void count_spare_cores(struct workers *workers)
{
    size_t busy = workers->counts.running + workers->counts.queued;
    atomic_store(&workers->crew.most_helpers, busy < workers->cores ? workers->cores - busy : 0);
}

static void dequeue(struct workers *workers, struct job *job)
{
    DL_DELETE(workers->queue, job);
    job->queued = false;
    workers->counts.queued--;
}

static void collapse_into(struct job *identical, struct waiter *waiter)
{
    job_release(waiter->job);
    waiter->job = job_retain(identical);
    waiter->collapsed = true;
    attach(identical, waiter);
}

/* For a job that was parsed on a worker, and so has at most one waiter. False if there is no
 * longer a reason to solve it. */
static bool claim(struct workers *workers, struct job *job)
{
    struct waiter *waiter = job->waiters;
    struct job *identical = find_identical(workers, job);
    if (waiter && identical) {
        detach(waiter);
        collapse_into(identical, waiter);
    } else if (waiter) {
        list(workers, job);
    }
    return job->waiters != NULL;
}

static void share_with_idle(void *job, size_t parts, void (*run)(void *task, size_t part),
                            void *task)
{
    struct workers *workers = ((struct job *)job)->workers;
    if (atomic_load(&workers->crew.helpers) < atomic_load(&workers->crew.most_helpers)) {
        pthread_mutex_lock(&workers->lock);
        workers->help_wanted = true;
        pthread_cond_signal(&workers->has_work);
        pthread_mutex_unlock(&workers->lock);
    }
    crew_run(&workers->crew, parts, run, task);
}

static void run_job(struct workers *workers, struct job *job)
{
    job->workers = workers;
    job->context.share = share_with_idle;
    bool wanted = true;
    job->queue_time = clock_now() - job->queued_at;
    if (job->stage == JOB_UNPARSED) {
        job_parse(job);
        pthread_mutex_lock(&workers->lock);
        wanted = job->stage == JOB_PARSED && claim(workers, job);
        pthread_mutex_unlock(&workers->lock);
    }
    if (wanted)
        job_solve(job);

    pthread_mutex_lock(&workers->lock);
    unlist(workers, job);
    workers->counts.running--;
    count_spare_cores(workers);
    while (job->waiters) {
        struct waiter *waiter = job->waiters;
        detach(waiter);
        waiter->wake(waiter);
    }
    pthread_mutex_unlock(&workers->lock);
    job_release(job);
}

/* So that an I/O thread gets a core the moment it has something to do. Failure is harmless. */
static void lower_priority(void)
{
    pthread_setname_np(pthread_self(), "knightd-worker");
    setpriority(PRIO_PROCESS, (id_t)gettid(), WORKER_NICENESS);
}

static void *work(void *untyped)
{
    struct workers *workers = untyped;
    lower_priority();
    pthread_mutex_lock(&workers->lock);
    while (!workers->stopping) {
        struct job *job = workers->queue;
        if (!job && !workers->help_wanted) {
            pthread_cond_wait(&workers->has_work, &workers->lock);
            continue;
        }
        workers->help_wanted = false;
        if (job) {
            dequeue(workers, job);
            workers->counts.running++;
        }
        pthread_mutex_unlock(&workers->lock);
        if (job)
            run_job(workers, job);
        else
            crew_help(&workers->crew);
        pthread_mutex_lock(&workers->lock);
    }
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

bool workers_start(struct workers *workers, size_t threads, size_t queue_limit)
{
    size_t cpus = (size_t)cpus_allowed();
    *workers = (struct workers){.cores = threads < cpus ? threads : cpus,
                                .lock = PTHREAD_MUTEX_INITIALIZER,
                                .has_work = PTHREAD_COND_INITIALIZER,
                                .threads = calloc(threads, sizeof(pthread_t)),
                                .queue_limit = queue_limit};
    count_spare_cores(workers);
    while (workers->threads && workers->thread_count < threads &&
           pthread_create(&workers->threads[workers->thread_count], NULL, work, workers) == 0)
        workers->thread_count++;
    return workers->thread_count == threads;
}

void workers_stop(struct workers *workers)
{
    pthread_mutex_lock(&workers->lock);
    workers->stopping = true;
    pthread_cond_broadcast(&workers->has_work);
    pthread_mutex_unlock(&workers->lock);
    for (size_t i = 0; i < workers->thread_count; i++)
        pthread_join(workers->threads[i], NULL);
    free(workers->threads);
}

bool workers_submit(struct workers *workers, struct waiter *waiter)
{
    struct job *job = waiter->job;
    pthread_mutex_lock(&workers->lock);
    struct job *identical = find_identical(workers, job);
    bool has_room = workers->counts.running + workers->counts.queued <
                    workers->thread_count + workers->queue_limit;
    if (identical) {
        collapse_into(identical, waiter);
    } else if (has_room) {
        attach(job_retain(job), waiter);
        list(workers, job);
        DL_APPEND(workers->queue, job);
        job->queued = true;
        job->queued_at = clock_now();
        workers->counts.queued++;
        count_spare_cores(workers);
        pthread_cond_signal(&workers->has_work);
    }
    pthread_mutex_unlock(&workers->lock);
    return identical || has_room;
}

bool workers_leave(struct workers *workers, struct waiter *waiter)
{
    pthread_mutex_lock(&workers->lock);
    struct job *job = waiter->job;
    bool was_waiting = waiter->waiting;
    if (was_waiting)
        detach(waiter);
    if (was_waiting && !job->waiters) {
        atomic_store(&job->abandoned, true);
        unlist(workers, job);
        if (job->queued) {
            dequeue(workers, job);
            count_spare_cores(workers);
            job_release(job);
        }
    }
    pthread_mutex_unlock(&workers->lock);
    return was_waiting;
}

bool workers_are_idle(struct workers *workers)
{
    return atomic_load(&workers->crew.most_helpers) == workers->cores;
}

struct worker_counts workers_counts(struct workers *workers)
{
    pthread_mutex_lock(&workers->lock);
    struct worker_counts counts = workers->counts;
    pthread_mutex_unlock(&workers->lock);
    return counts;
}
