/* The knight_context that a job's parsers and solvers are given, and the state behind its hooks:
 * whose memory they take, when they must stop, and who may help them. */
#ifndef ENGINE_JOB_CONTEXT_H
#define ENGINE_JOB_CONTEXT_H

#include "engine/budget.h"
#include "engine/helpers.h"
#include "knight/context.h"

/* How long a try may run. See job_try(). */
struct allowance {
    int64_t time;

    /* Counts the time in which the thread was not running too. That saves a system call, but on a
     * busy machine the try may end early. */
    bool is_wall_time;

    /* A question whose estimate is accurate, and above this, is not begun. 0 for no limit. */
    double max_work;
};

/* The state of a try. */
struct trial {
    bool is_running;
    bool is_cut_short;  /* it has run out of time or memory */
    int64_t next_check; /* by clock_now(): the earliest that its time can run out */
    int64_t cpu_limit;  /* by clock_thread_cpu(); 0 if it goes by wall time */
};

struct job_context {
    knight_context hooks;
    struct account account;
    atomic_bool abandoned; /* nobody waits for the answer; any thread may set it */
    int64_t deadline;      /* NEVER, unless the job must stop by itself */
    struct trial trial;    /* all zero outside a try */
    struct helpers *helpers;
};

/* The hooks point to the struct, so it must not move afterwards. */
void job_context_init(struct job_context *context, struct budget *budget, double max_work);

/* Between these two, which one thread must call, the hooks cut the work short once it has used the
 * allowance or needs much memory. */
void job_context_begin_try(struct job_context *context, struct allowance allowance);
void job_context_end_try(struct job_context *context);

/* Lets solvers share their work from now on. Only a job on a worker may. */
void job_context_use_helpers(struct job_context *context, struct helpers *helpers);

#endif
