/* A job takes one question from bytes to an answer, by way of the cache, on one memory account.
 * It knows nothing of HTTP or of which thread runs it. */
#ifndef ENGINE_JOB_H
#define ENGINE_JOB_H

#include "api/call.h"
#include "base/hash_table.h"
#include "engine/budget.h"
#include "engine/cache.h"

/* What jobs share. */
struct job_resources {
    struct budget budget;
    struct cache cache;
};

enum cache_outcome { CACHE_BYPASS, CACHE_MISS, CACHE_HIT };

enum job_stage { JOB_UNPARSED, JOB_PARSED, JOB_DONE };

struct job {
    atomic_size_t references;
    struct job_resources *resources;
    struct account account;
    knight_context context;

    enum job_stage stage;
    struct buffer query, body, key_bytes;
    struct cache_key key; /* has no bytes where the answer is not to be shared */
    struct call *call;    /* apart, as two blocks this small come from malloc's per-thread cache */

    atomic_bool abandoned;
    int64_t deadline; /* NEVER but for a batch: other jobs stop when their last waiter leaves */

    /* Once done: the answer, or null and the call's problem. */
    struct answer *answer;
    enum cache_outcome cache_outcome;
    int64_t parse_time, queue_time, solve_time;

    /* The rest belongs to the workers, under their lock. */
    struct workers *workers;
    struct waiter *waiters;
    struct job *prev, *next;
    UT_hash_handle hh;
    bool queued, listed;
    int64_t queued_at;
};

/* Null if memory is out. */
struct job *job_create(struct job_resources *resources, const struct route *route);

struct job *job_retain(struct job *job);
void job_release(struct job *job);

/* Ends the job as overloaded, or too_large if it could never fit. */
void job_fail_for_memory(struct job *job);

/* Takes those next steps that are short enough for an I/O thread. */
void job_run_while_cheap(struct job *job);

/* Reads the question and looks in the cache, either of which may finish the job. */
void job_parse(struct job *job);

void job_solve(struct job *job);

#endif
