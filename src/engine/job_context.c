#include "engine/job_context.h"

#include "base/clock.h"

static void *resize(void *untyped, void *block, size_t old_size, size_t new_size)
{
    struct job_context *context = untyped;
    return account_resize(&context->account, block, old_size, new_size);
}

static bool should_stop(void *untyped)
{
    struct job_context *context = untyped;
    if (atomic_load_explicit(&context->abandoned, memory_order_relaxed))
        return true;
    return context->deadline != NEVER && clock_now() > context->deadline;
}

static void share(void *untyped, size_t parts, void (*run)(void *task, size_t part), void *task)
{
    struct job_context *context = untyped;
    helpers_run(context->helpers, parts, run, task);
}

void job_context_init(struct job_context *context, struct budget *budget)
{
    *context = (struct job_context){
        .hooks = {.user = context, .resize = resize, .should_stop = should_stop},
        .account = {.budget = budget},
        .deadline = NEVER};
}

void job_context_use_helpers(struct job_context *context, struct helpers *helpers)
{
    context->helpers = helpers;
    context->hooks.share = share;
}
