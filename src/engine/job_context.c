#include "engine/job_context.h"

#include "base/clock.h"

/* A try may use one part in this many of the memory budget. Tries run beside the workers' jobs, and
 * should not take the memory that those need. */
enum { TRY_MEMORY_DIVISOR = 8 };

static bool try_may_grow_by(const struct account *account, size_t size)
{
    size_t limit = account->budget->total / TRY_MEMORY_DIVISOR;
    return account->used <= limit && size <= limit - account->used;
}

/* A try that lacks memory is cut short, and not refused: there may be some when its turn comes. */
static void *resize(void *untyped, void *block, size_t old_size, size_t new_size)
{
    struct job_context *context = untyped;
    struct account *account = &context->account;
    if (!context->try.is_running || new_size <= old_size)
        return account_resize(account, block, old_size, new_size);
    void *grown = NULL;
    if (try_may_grow_by(account, new_size - old_size))
        grown = account_resize(account, block, old_size, new_size);
    if (!grown)
        context->try.is_cut_short = true;
    return grown;
}

/* A thread gets no more CPU time than wall time, so the slow clock is read only when the fast one
 * says that the time could be up. */
static bool has_run_out_of_time(struct try_state *try)
{
    int64_t now = clock_now();
    if (now < try->next_check)
        return false;
    int64_t time_left = try->cpu_limit > 0 ? try->cpu_limit - clock_thread_cpu() : 0;
    try->next_check = now + time_left;
    return time_left <= 0;
}

static bool should_stop(void *untyped)
{
    struct job_context *context = untyped;
    struct try_state *try = &context->try;
    if (try->is_running && has_run_out_of_time(try))
        try->is_cut_short = true;
    if (try->is_cut_short || atomic_load_explicit(&context->abandoned, memory_order_relaxed))
        return true;
    return context->deadline != NEVER && clock_now() > context->deadline;
}

static void share(void *untyped, size_t parts, void (*run)(void *task, size_t part), void *task)
{
    struct job_context *context = untyped;
    helpers_run(context->helpers, parts, run, task);
}

void job_context_init(struct job_context *context, struct budget *budget, double max_work)
{
    *context = (struct job_context){.hooks = {.user = context,
                                              .resize = resize,
                                              .should_stop = should_stop,
                                              .max_work = max_work},
                                    .account = {.budget = budget},
                                    .deadline = NEVER};
}

void job_context_begin_try(struct job_context *context, struct allowance allowance)
{
    context->try = (struct try_state){
        .is_running = true,
        .next_check = clock_now() + allowance.time,
        .cpu_limit = allowance.is_wall_time ? 0 : clock_thread_cpu() + allowance.time};
}

void job_context_end_try(struct job_context *context)
{
    context->try = (struct try_state){0};
}

void job_context_use_helpers(struct job_context *context, struct helpers *helpers)
{
    context->helpers = helpers;
    context->hooks.share = share;
}
