/* The worker threads, their bounded queue, and the sharing of identical running jobs. */
#ifndef ENGINE_SCHEDULER_H
#define ENGINE_SCHEDULER_H

#include "engine/helpers.h"
#include "engine/job.h"

/* A request that waits for a job. From workers_submit() until it is woken or has left, only the
 * workers touch it. */
struct waiter {
    struct job *job; /* a reference; swapped for an identical job's if one is under way */
    bool collapsed;
    void (*wake)(struct waiter *waiter); /* called on a worker, with the workers' lock held */

    bool waiting;
    struct waiter *prev, *next;
};

struct worker_counts {
    size_t running, queued;
};

struct workers {
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    pthread_t *threads;
    size_t thread_count, queue_limit;
    struct job *queue, *by_key;
    struct worker_counts counts;
    bool stopping;

    struct crew crew;
    size_t cores; /* the workers that can really run at once */
    bool help_wanted;
};

/* After a failure too, workers_stop() cleans up. */
bool workers_start(struct workers *workers, size_t threads, size_t queue_limit);

/* Every waiter must have been woken or have left. */
void workers_stop(struct workers *workers);

/* False if the queue is full. */
bool workers_submit(struct workers *workers, struct waiter *waiter);

/* Stops waiting; the job is abandoned if nobody else waits. False if the waiter has already been
 * woken. After true, the job may still be running: release it without looking inside. */
bool workers_leave(struct workers *workers, struct waiter *waiter);

/* Without the lock, so it is cheap, and may be a moment out of date. */
bool workers_are_idle(struct workers *workers);

struct worker_counts workers_counts(struct workers *workers);

#endif
