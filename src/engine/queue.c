#include "engine/queue.h"

#include <assert.h>
#include <stdlib.h>

#include "engine/thresholds.h"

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

static struct ticket *find_identical(const struct queue *queue, const struct job *job)
{
    struct cache_key key = job->resolution.key;
    struct ticket *found = NULL;
    if (key.bytes)
        HASH_FIND_BYHASHVALUE(hh, queue->by_key, key.bytes, key.length, key.hash, found);
    return found;
}

/* If the table cannot grow, the ticket simply cannot be joined. */
static void make_joinable(struct queue *queue, struct ticket *ticket)
{
    struct cache_key key = ticket->job->resolution.key;
    if (!key.bytes)
        return;
    HASH_ADD_KEYPTR_BYHASHVALUE(hh, queue->by_key, key.bytes, key.length, key.hash, ticket);
    ticket->is_joinable = ticket->hh.tbl != NULL;
}

static void make_unjoinable(struct queue *queue, struct ticket *ticket)
{
    if (ticket->is_joinable)
        HASH_DELETE(hh, queue->by_key, ticket);
    ticket->is_joinable = false;
}

/* Makes the waiter wait for an identical ticket's job, in place of its own. */
static void collapse_into(struct ticket *identical, struct waiter *waiter)
{
    job_release(waiter->job);
    waiter->job = job_retain(identical->job);
    waiter->collapsed = true;
    attach(identical, waiter);
}

bool queue_join_identical(struct queue *queue, struct waiter *waiter)
{
    struct ticket *identical = find_identical(queue, waiter->job);
    if (identical)
        collapse_into(identical, waiter);
    return identical != NULL;
}

bool queue_add(struct queue *queue, struct waiter *waiter)
{
    struct ticket *ticket = malloc(sizeof *ticket);
    if (!ticket)
        return false;
    *ticket = (struct ticket){.job = job_retain(waiter->job),
                              .state = TICKET_UNTRIED,
                              .queued_at = clock_now() - waiter->job->times.queueing};
    ticket->is_tiny = job_estimate(ticket->job) <= MAX_TINY_WORK;
    if (ticket->is_tiny)
        queue->tiny_count++;
    attach(ticket, waiter);
    make_joinable(queue, ticket);
    DL_APPEND(queue->tickets, ticket);
    queue->counts.queued++;
    return true;
}

static void dequeue(struct queue *queue, struct ticket *ticket)
{
    DL_DELETE(queue->tickets, ticket);
    queue->counts.queued--;
}

void queue_mark_running(struct queue *queue, struct ticket *ticket)
{
    assert(ticket->state == TICKET_UNTRIED || ticket->state == TICKET_TRIED);
    dequeue(queue, ticket);
    ticket->state = TICKET_RUNNING;
    queue->counts.running++;
}

void queue_note_key(struct queue *queue, struct ticket *ticket)
{
    struct waiter *waiter = ticket->waiters;
    if (!waiter)
        return;
    assert(!ticket->is_joinable && !waiter->next); /* without a key, nobody could join it */
    struct ticket *identical = find_identical(queue, ticket->job);
    if (identical) {
        detach(waiter);
        collapse_into(identical, waiter);
    } else {
        make_joinable(queue, ticket);
    }
}

void queue_leave(struct queue *queue, struct waiter *waiter)
{
    struct ticket *ticket = waiter->ticket;
    detach(waiter);
    if (!ticket->waiters) {
        atomic_store(&ticket->job->context.abandoned, true);
        make_unjoinable(queue, ticket);
    }
}

struct job *queue_remove(struct queue *queue, struct ticket *ticket)
{
    make_unjoinable(queue, ticket);
    if (ticket->state == TICKET_RUNNING)
        queue->counts.running--;
    else
        dequeue(queue, ticket);
    if (ticket->is_tiny)
        queue->tiny_count--;
    while (ticket->waiters) {
        struct waiter *waiter = ticket->waiters;
        detach(waiter);
        waiter->wake(waiter);
    }
    struct job *job = ticket->job;
    free(ticket);
    return job;
}
