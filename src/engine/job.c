#include "engine/job.h"

#include <assert.h>
#include <stdlib.h>

#include "api/route.h"
#include "base/clock.h"
#include "engine/allocator.h"

/* An I/O thread parses a request of up to this size, and solves a question of up to this much work.
 * Either takes about 0.1 ms. */
#define MAX_CHEAP_SIZE (16 * KIB)
#define MAX_CHEAP_WORK 1e5

/* How long a route that answers when it is stopped may take to do so. */
#define TIME_TO_WRAP_UP (2 * SECOND)

/* A shortage of memory is `overloaded`, which invites the sender to try again. If the request would
 * not fit an idle server either, this makes it `too_large` instead. */
static void explain_shortage(struct account *account, struct problem *problem)
{
    if (account->can_never_fit && problem->code == PROBLEM_OVERLOADED)
        refuse(problem, PROBLEM_TOO_LARGE, NULL,
               "This request needs more memory than the %.0f MiB that this server's limit "
               "(--memory-mb) allows one request.",
               (double)budget_max_request(account->budget) / MIB);
    account->can_never_fit = false;
}

/* A question inside the job's own is solved on the spot. It is never queued or joined to an
 * identical job, since a worker must not wait for another. */
static bool answer_item(void *untyped, struct call *item, struct buffer *out)
{
    struct job *job = untyped;
    struct resolution resolution = {.call = item,
                                    .cache = job->resolution.cache,
                                    .account = &job->context.account,
                                    .append_to = out};
    resolve(&resolution, ANY_WORK);
    resolution_clear(&resolution);
    explain_shortage(&job->context.account, &item->problem);
    return item->problem.code == PROBLEM_NONE;
}

struct job *job_create(const struct route *route, struct budget *budget, struct cache *cache)
{
    struct job *job = malloc(sizeof *job);
    struct call *call = malloc(sizeof *call);
    if (!job || !call) {
        free(job);
        free(call);
        return NULL;
    }
    const knight_context *hooks = &job->context.hooks;
    *job = (struct job){
        .references = 1,
        .query = {.context = hooks},
        .body = {.context = hooks},
        .call = call,
        .resolution = {.call = call, .cache = cache, .account = &job->context.account}};
    job_context_init(&job->context, budget);
    call_init(call, route, hooks);
    call->item_answerer = (struct item_answerer){answer_item, job};
    return job;
}

struct job *job_retain(struct job *job)
{
    atomic_fetch_add(&job->references, 1);
    return job;
}

static void clear_request(struct job *job)
{
    call_clear(job->call);
    buffer_clear(&job->query);
    buffer_clear(&job->body);
}

void job_release(struct job *job)
{
    if (!job || atomic_fetch_sub(&job->references, 1) > 1)
        return;
    clear_request(job);
    resolution_clear(&job->resolution);
    account_close(&job->context.account);
    free(job->call);
    free(job);
}

/* Frees all but the answer, which is charged to the account until it has been sent. */
static void finish(struct job *job)
{
    struct account *account = &job->context.account;
    struct resolution *resolution = &job->resolution;
    clear_request(job);
    if (resolution->answer &&
        !account_reserve(account, allocator_footprint(resolution->answer->capacity))) {
        answer_release(resolution->answer);
        resolution->answer = NULL;
        refuse_no_memory(&job->call->problem);
    }
    if (!resolution->answer)
        account_reserve(account, 0); /* drops the solver's reservation */
    explain_shortage(account, &job->call->problem);
    job->stage = JOB_DONE;
}

static void add_input(struct job *job, struct buffer *input, const char *bytes, size_t length)
{
    if (job->stage == JOB_DONE)
        return;
    assert(job->stage == JOB_UNPARSED);
    buffer_add(input, bytes, length);
    if (!check_status(&job->call->problem, input->status))
        finish(job);
}

void job_add_body(struct job *job, const char *bytes, size_t length)
{
    add_input(job, &job->body, bytes, length);
}

void job_set_query(struct job *job, const char *query)
{
    add_input(job, &job->query, query, strlen(query));
}

/* Refuses at once a question that would wait in the queue only to be refused. */
static bool check_could_fit(struct job *job)
{
    struct account *account = &job->context.account;
    account->can_never_fit =
        job->call->cost.bytes + (double)account->used > (double)budget_max_request(account->budget);
    if (account->can_never_fit)
        return refuse_no_memory(&job->call->problem);
    return true;
}

static void parse(struct job *job)
{
    assert(job->stage == JOB_UNPARSED);
    int64_t began = clock_now();
    const char *query = job->query.length > 0 ? buffer_text(&job->query) : "";
    if (route_parse(job->call, query, &job->body) && check_could_fit(job))
        job->stage = JOB_PARSED;
    else
        finish(job);
    job->times.parsing = clock_now() - began;
}

/* Does nothing to a job that parsing has already finished. */
static void resolve_within(struct job *job, double max_work)
{
    if (job->stage != JOB_PARSED)
        return;
    int64_t began = clock_now();
    if (resolve(&job->resolution, max_work))
        finish(job);
    job->times.solving += clock_now() - began;
}

void job_run_while_cheap(struct job *job)
{
    if (job->stage == JOB_UNPARSED && job->body.length + job->query.length <= MAX_CHEAP_SIZE)
        parse(job);
    resolve_within(job, MAX_CHEAP_WORK);
}

void job_parse_and_look_up(struct job *job)
{
    parse(job);
    resolve_within(job, CACHE_ONLY);
}

void job_solve(struct job *job)
{
    assert(job->stage == JOB_PARSED);
    resolve_within(job, ANY_WORK);
}

/* Most jobs need no deadline of their own. Several requests may share one, each with its own time,
 * and it is stopped when the last has left. */
int64_t job_set_deadline(struct job *job, int64_t deadline)
{
    if (!job->call->route->answers_when_stopped)
        return deadline;
    job->context.deadline = deadline;
    return deadline + TIME_TO_WRAP_UP;
}
