/* The scheduler's records: the jobs that are queued or running, and who waits for each. Requests
 * that ask the same question meanwhile share one job.
 *
 * Nothing here locks. The scheduler holds its own lock around every call. */
#ifndef ENGINE_QUEUE_H
#define ENGINE_QUEUE_H

#include "base/hash_table.h"
#include "engine/job.h"

/* A request that waits for a job. From its submission until it is woken or has left, only the
 * scheduler may touch it. */
struct waiter {
    struct job *job; /* a reference, which is swapped for one to an identical job if there is one */
    bool collapsed;  /* it was swapped */

    /* Called when the job is done: on another thread, with the scheduler's lock held. */
    void (*wake)(struct waiter *waiter);

    struct ticket *ticket;      /* null unless it is waiting */
    struct waiter *prev, *next; /* among that ticket's waiters */
};

enum ticket_state {
    TICKET_UNTRIED,     /* queued */
    TICKET_BEING_TRIED, /* on a thread, but it keeps its place in case the try is cut short */
    TICKET_TRIED,       /* queued, and now only a worker will take it */
    TICKET_RUNNING      /* on a worker, and out of the queue */
};

struct ticket {
    struct job *job; /* a reference */
    struct waiter *waiters;
    enum ticket_state state;
    bool is_tiny;               /* by its estimate when it came */
    bool is_joinable;           /* it is in `by_key`, where identical requests can find it */
    int64_t queued_at;          /* earlier by any time that the job had already waited */
    struct ticket *prev, *next; /* in the queue */
    UT_hash_handle hh;          /* in `by_key` */
};

struct job_counts {
    size_t running, queued;
};

/* Start it zeroed. */
struct queue {
    struct ticket *tickets; /* a list of those that are queued, the oldest first */
    struct ticket *by_key;  /* a hash table of the queued and running ones that can be joined */
    struct job_counts counts;
    size_t tiny_count; /* of the queued and running tickets that are tiny */
};

/* Has the waiter wait for an identical job, in place of its own. False if there is none. */
bool queue_join_identical(struct queue *queue, struct waiter *waiter);

/* Gives the waiter's job a ticket at the end of the queue. False if there is no memory. */
bool queue_add(struct queue *queue, struct waiter *waiter);

/* Takes a ticket out of the queue, for a worker. */
void queue_mark_running(struct queue *queue, struct ticket *ticket);

/* For a job that was queued unparsed, and whose key is known only now. Makes it joinable, or moves
 * its waiter to an identical job, after which nobody waits for this one. */
void queue_note_key(struct queue *queue, struct ticket *ticket);

/* Takes a waiter off its ticket. If it was the last, the job is abandoned: it is told to stop, and
 * can no longer be joined. */
void queue_leave(struct queue *queue, struct waiter *waiter);

/* Wakes the ticket's waiters, and frees it. Returns its reference to the job, for the caller to
 * release once it has unlocked, since freeing a large job takes time. */
struct job *queue_remove(struct queue *queue, struct ticket *ticket);

#endif
