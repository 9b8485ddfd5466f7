/* The knight_context that a job's parsers and solvers are given, and the state behind its hooks:
 * whose memory they take, when they must stop, and who may help them. */
#ifndef ENGINE_JOB_CONTEXT_H
#define ENGINE_JOB_CONTEXT_H

#include "engine/budget.h"
#include "engine/helpers.h"
#include "knight/context.h"

struct job_context {
    knight_context hooks;
    struct account account;
    atomic_bool abandoned; /* nobody waits for the answer; any thread may set it */
    int64_t deadline;      /* NEVER, unless the job must stop by itself */
    struct helpers *helpers;
};

/* The hooks point to the struct, so it must not move afterwards. */
void job_context_init(struct job_context *context, struct budget *budget);

/* Lets solvers share their work from now on. Only a job on a worker may. */
void job_context_use_helpers(struct job_context *context, struct helpers *helpers);

#endif
