/* The worker threads and their bounded queue, first in, first out. Requests that ask the same
 * question while it is queued or running share one job. */
#ifndef ENGINE_SCHEDULER_H
#define ENGINE_SCHEDULER_H

#include "engine/job.h"

struct ticket; /* the scheduler's record of a job that is queued or running */

/* A request that waits for a job. From scheduler_submit() until it is woken or has left, only the
 * scheduler may touch it. */
struct waiter {
    struct job *job; /* a reference, which is swapped for one to an identical job if there is one */
    bool collapsed;  /* it was swapped */

    /* Called when the job is done: on a worker, with the scheduler's lock held. */
    void (*wake)(struct waiter *waiter);

    struct ticket *ticket;      /* null unless it is waiting */
    struct waiter *prev, *next; /* among that ticket's waiters */
};

struct scheduler_counts {
    size_t running, queued;
};

struct scheduler {
    pthread_t *threads;
    size_t thread_count, queue_limit;
    size_t cores; /* how many of the threads can really run at once */
    struct helpers helpers;

    pthread_mutex_t lock; /* guards what follows, every ticket, and every waiter that is waiting */
    pthread_cond_t has_work;
    struct ticket *queue;
    struct ticket *by_key; /* a hash table of the queued and running tickets that can be joined */
    struct scheduler_counts counts;
    bool help_wanted, stopping;
};

/* After a failure too, scheduler_stop() cleans up. */
bool scheduler_start(struct scheduler *scheduler, size_t threads, size_t queue_limit);

/* Every waiter must have been woken or have left. */
void scheduler_stop(struct scheduler *scheduler);

/* Has a worker finish the waiter's job. False, with the problem, if the queue is full or there is
 * no memory. */
bool scheduler_submit(struct scheduler *scheduler, struct waiter *waiter, struct problem *problem);

/* Stops waiting; the job is abandoned if nobody else waits for it. False if the waiter has already
 * been woken. After true, the job may still be running: release it without looking inside. */
bool scheduler_leave(struct scheduler *scheduler, struct waiter *waiter);

/* Whether no job is queued or running. It takes no lock, so it may be a moment out of date. */
bool scheduler_is_idle(struct scheduler *scheduler);

struct scheduler_counts scheduler_counts(struct scheduler *scheduler);

#endif
