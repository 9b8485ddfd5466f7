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

struct ticket {
    struct job *job; /* a reference */
    struct waiter *waiters;

    bool is_queued;
    int64_t queued_at;
    struct ticket *prev, *next;

    bool is_joinable; /* it is in `by_key`, where identical requests can find it */
    UT_hash_handle hh;
};

static void ticket_destroy(struct ticket *ticket)
{
    assert(!ticket->waiters && !ticket->is_queued && !ticket->is_joinable);
    struct job *job = ticket->job;
    free(ticket);
    job_release(job);
}

/* The functions from here to claim_question() are called with the lock held. */

static void attach(struct ticket *ticket, struct waiter *waiter)
{
    waiter->ticket = ticket;
    DL_APPEND(ticket->waiters, waiter);
}

static void detach(struct waiter *waiter)
{
    DL_DELETE(waiter->ticket->waiters, waiter);
    waiter->ticket = NULL;
}

static struct ticket *find_identical(const struct scheduler *scheduler, const struct job *job)
{
    struct cache_key key = job->resolution.key;
    struct ticket *found = NULL;
    if (key.bytes)
        HASH_FIND_BYHASHVALUE(hh, scheduler->by_key, key.bytes, key.length, key.hash, found);
    return found;
}

/* If the table cannot grow, the ticket simply cannot be joined. */
static void make_joinable(struct scheduler *scheduler, struct ticket *ticket)
{
    struct cache_key key = ticket->job->resolution.key;
    if (!key.bytes)
        return;
    HASH_ADD_KEYPTR_BYHASHVALUE(hh, scheduler->by_key, key.bytes, key.length, key.hash, ticket);
    ticket->is_joinable = ticket->hh.tbl != NULL;
}

static void make_unjoinable(struct scheduler *scheduler, struct ticket *ticket)
{
    if (ticket->is_joinable)
        HASH_DELETE(hh, scheduler->by_key, ticket);
    ticket->is_joinable = false;
}

/* A helper may take only a core that no job needs. */
static void update_spare_cores(struct scheduler *scheduler)
{
    size_t busy = scheduler->counts.running + scheduler->counts.queued;
    size_t spare = busy < scheduler->cores ? scheduler->cores - busy : 0;
    atomic_store(&scheduler->helpers.max_count, spare);
}

static void enqueue(struct scheduler *scheduler, struct ticket *ticket)
{
    DL_APPEND(scheduler->queue, ticket);
    ticket->is_queued = true;
    ticket->queued_at = clock_now();
    scheduler->counts.queued++;
}

static void dequeue(struct scheduler *scheduler, struct ticket *ticket)
{
    DL_DELETE(scheduler->queue, ticket);
    ticket->is_queued = false;
    scheduler->counts.queued--;
}

/* Makes the waiter wait for an identical ticket's job, in place of its own. */
static void collapse_into(struct ticket *identical, struct waiter *waiter)
{
    job_release(waiter->job);
    waiter->job = job_retain(identical->job);
    waiter->collapsed = true;
    attach(identical, waiter);
}

static bool add_ticket(struct scheduler *scheduler, struct waiter *waiter, struct problem *problem)
{
    size_t ticket_count = scheduler->counts.running + scheduler->counts.queued;
    if (ticket_count >= scheduler->thread_count + scheduler->queue_limit)
        return refuse(problem, PROBLEM_OVERLOADED, NULL,
                      "Every worker is busy and the queue is full. Try again shortly.");
    struct ticket *ticket = calloc(1, sizeof *ticket);
    if (!ticket)
        return refuse_no_memory(problem);
    ticket->job = job_retain(waiter->job);
    attach(ticket, waiter);
    make_joinable(scheduler, ticket);
    enqueue(scheduler, ticket);
    update_spare_cores(scheduler);
    pthread_cond_signal(&scheduler->has_work);
    return true;
}

/* A job with a large body is queued unparsed, so its key is known only once a worker has parsed it,
 * and until then it has at most one waiter. This makes the ticket joinable, or moves that waiter to
 * an identical one. False if there is no longer a reason to solve it. */
static bool claim_question(struct scheduler *scheduler, struct ticket *ticket)
{
    struct waiter *waiter = ticket->waiters;
    if (!waiter)
        return false;
    assert(!waiter->next);
    struct ticket *identical = find_identical(scheduler, ticket->job);
    if (identical) {
        detach(waiter);
        collapse_into(identical, waiter);
        return false;
    }
    make_joinable(scheduler, ticket);
    return true;
}

static void run_job(struct scheduler *scheduler, struct ticket *ticket)
{
    struct job *job = ticket->job;
    job_context_use_helpers(&job->context, &scheduler->helpers);
    job->times.queueing = clock_now() - ticket->queued_at;
    if (job->stage == JOB_UNPARSED) {
        job_parse_and_look_up(job);
        pthread_mutex_lock(&scheduler->lock);
        bool needs_solving = job->stage == JOB_PARSED && claim_question(scheduler, ticket);
        pthread_mutex_unlock(&scheduler->lock);
        if (!needs_solving)
            return;
    }
    job_solve(job);
}

static void finish_ticket(struct scheduler *scheduler, struct ticket *ticket)
{
    pthread_mutex_lock(&scheduler->lock);
    make_unjoinable(scheduler, ticket);
    scheduler->counts.running--;
    update_spare_cores(scheduler);
    while (ticket->waiters) {
        struct waiter *waiter = ticket->waiters;
        detach(waiter);
        waiter->wake(waiter);
    }
    pthread_mutex_unlock(&scheduler->lock);
    ticket_destroy(ticket);
}

static void *run_worker(void *untyped)
{
    struct scheduler *scheduler = untyped;
    pthread_setname_np(pthread_self(), "knightd-worker");
    setpriority(PRIO_PROCESS, (id_t)gettid(), WORKER_NICENESS); /* a failure is harmless */
    pthread_mutex_lock(&scheduler->lock);
    while (!scheduler->stopping) {
        struct ticket *ticket = scheduler->queue;
        if (!ticket && !scheduler->help_wanted) {
            pthread_cond_wait(&scheduler->has_work, &scheduler->lock);
            continue;
        }
        scheduler->help_wanted = false;
        if (ticket) {
            dequeue(scheduler, ticket);
            scheduler->counts.running++;
        }
        pthread_mutex_unlock(&scheduler->lock);
        if (ticket) {
            run_job(scheduler, ticket);
            finish_ticket(scheduler, ticket);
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
    assert(waiter->wake && !waiter->ticket && waiter->job->stage != JOB_DONE);
    bool is_waiting = true;
    pthread_mutex_lock(&scheduler->lock);
    struct ticket *identical = find_identical(scheduler, waiter->job);
    if (identical)
        collapse_into(identical, waiter);
    else
        is_waiting = add_ticket(scheduler, waiter, problem);
    pthread_mutex_unlock(&scheduler->lock);
    return is_waiting;
}

/* With the lock held. A running job is told to stop, and its worker then destroys the ticket. */
static void abandon(struct scheduler *scheduler, struct ticket *ticket)
{
    atomic_store(&ticket->job->context.abandoned, true);
    make_unjoinable(scheduler, ticket);
    if (ticket->is_queued) {
        dequeue(scheduler, ticket);
        update_spare_cores(scheduler);
        ticket_destroy(ticket);
    }
}

bool scheduler_leave(struct scheduler *scheduler, struct waiter *waiter)
{
    pthread_mutex_lock(&scheduler->lock);
    struct ticket *ticket = waiter->ticket;
    bool was_waiting = ticket != NULL;
    if (was_waiting) {
        detach(waiter);
        if (!ticket->waiters)
            abandon(scheduler, ticket);
    }
    pthread_mutex_unlock(&scheduler->lock);
    return was_waiting;
}

bool scheduler_is_idle(struct scheduler *scheduler)
{
    /* Every core is spare only when no job is queued or running. */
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
