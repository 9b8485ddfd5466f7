#include "engine/job.h"

#include "base/clock.h"

enum {
    CHEAP_BODY = 16384,   /* bytes: about 0.1 ms to parse */
    CHEAP_WORK = 100000,  /* about 0.1 ms to solve */
    WORTH_STORING = 1000, /* less work than this costs less than the cache does */
};

static void *resize_for_job(void *job, void *block, size_t old_size, size_t new_size)
{
    return account_resize(&((struct job *)job)->account, block, old_size, new_size);
}

static bool job_should_stop(void *untyped)
{
    struct job *job = untyped;
    return atomic_load_explicit(&job->abandoned, memory_order_relaxed) ||
           (job->deadline != NEVER && clock_now() > job->deadline);
}

/* Tells a request that could never fit from one that does not fit now. */
static void explain_shortage(struct job *job, struct problem *problem)
{
    if (job->account.outgrown && problem->code == PROBLEM_OVERLOADED)
        refuse(problem, PROBLEM_TOO_LARGE, NULL,
               "This request needs more memory than the %.0f MiB that this server's limit "
               "(--memory-mb) allows one request.",
               (double)budget_largest_request(&job->resources->budget) / (1 << 20));
    job->account.outgrown = false;
}

static void clear_question(struct job *job)
{
    call_clear(job->call);
    buffer_clear(&job->query);
    buffer_clear(&job->body);
}

/* Frees all but the answer, which stays on the account until it has been sent. */
static void finish(struct job *job)
{
    clear_question(job);
    if (job->answer && !account_reserve(&job->account, memory_footprint(job->answer->capacity))) {
        answer_release(job->answer);
        job->answer = NULL;
        refuse_no_memory(&job->call->problem);
    }
    if (!job->answer)
        account_reserve(&job->account, 0);
    explain_shortage(job, &job->call->problem);
    job->stage = JOB_DONE;
}

void job_fail_for_memory(struct job *job)
{
    refuse_no_memory(&job->call->problem);
    finish(job);
}

static bool is_worth_sharing(const struct call *call)
{
    return call->cacheable && call->cost.work >= WORTH_STORING;
}

static bool reserve_for(struct job *job, struct call *call)
{
    return account_reserve(&job->account, (size_t)call->cost.bytes) ||
           refuse_no_memory(&call->problem);
}

static bool solve_through_cache(struct job *job, struct call *item, struct cache_key key,
                                struct buffer *out)
{
    struct cache *cache = &job->resources->cache;
    size_t start = out->length;
    struct answer *answer = cache_find(cache, key);
    if (answer) {
        buffer_add(out, answer->bytes, answer->length);
        if (out->status == KNIGHT_NO_MEMORY) /* the item fails, just as if it had been solved */
            refuse_no_memory(&item->problem);
    } else if (reserve_for(job, item) && call_solve(item, out)) {
        answer = answer_copy(out->bytes + start, out->length - start);
        if (answer)
            cache_store(cache, key, answer);
    }
    answer_release(answer);
    return !item->problem.code;
}

/* A batch's items read the cache or compute: a worker never waits for another job. */
static bool solve_item(void *untyped, struct call *item, struct buffer *out)
{
    struct job *job = untyped;
    struct cache *cache = &job->resources->cache;
    struct buffer key = {.context = &job->context};
    bool solved;
    if (!is_worth_sharing(item))
        solved = call_solve(item, out);
    else if (cache->capacity == 0)
        solved = reserve_for(job, item) && call_solve(item, out);
    else
        solved = call_key(item, &key) &&
                 solve_through_cache(job, item, cache_key(cache, key.bytes, key.length), out);
    buffer_clear(&key);
    explain_shortage(job, &item->problem);
    return solved;
}

struct job *job_create(struct job_resources *resources, const struct route *route)
{
    struct job *job = malloc(sizeof *job);
    struct call *call = malloc(sizeof *call);
    if (!job || !call) {
        free(job);
        free(call);
        return NULL;
    }
    *job = (struct job){
        .call = call,
        .references = 1,
        .resources = resources,
        .account = {.budget = &resources->budget},
        .context = {.user = job, .resize = resize_for_job, .should_stop = job_should_stop},
        .query = {.context = &job->context},
        .body = {.context = &job->context},
        .key_bytes = {.context = &job->context},
        .deadline = NEVER};
    call_init(job->call, route, &job->context);
    job->call->solve_item = solve_item;
    return job;
}

struct job *job_retain(struct job *job)
{
    atomic_fetch_add(&job->references, 1);
    return job;
}

void job_release(struct job *job)
{
    if (!job || atomic_fetch_sub(&job->references, 1) > 1)
        return;
    clear_question(job);
    buffer_clear(&job->key_bytes);
    answer_release(job->answer);
    account_close(&job->account);
    free(job->call);
    free(job);
}

void job_run_while_cheap(struct job *job)
{
    if (job->stage == JOB_UNPARSED && job->body.length + job->query.length <= CHEAP_BODY)
        job_parse(job);
    if (job->stage == JOB_PARSED && job->call->cost.work <= CHEAP_WORK)
        job_solve(job);
}

static bool look_in_cache(struct job *job)
{
    struct cache *cache = &job->resources->cache;
    if (!call_key(job->call, &job->key_bytes))
        return false;
    job->key = cache_key(cache, job->key_bytes.bytes, job->key_bytes.length);
    if (cache->capacity > 0) {
        job->answer = cache_find(cache, job->key);
        job->cache_outcome = job->answer ? CACHE_HIT : CACHE_MISS;
    }
    return true;
}

/* Refuses at once what would only wait in the queue to be refused. */
static bool could_fit(struct job *job)
{
    job->account.outgrown = job->call->cost.bytes + (double)job->account.used >
                            (double)budget_largest_request(&job->resources->budget);
    return !job->account.outgrown || refuse_no_memory(&job->call->problem);
}

void job_parse(struct job *job)
{
    int64_t began = clock_now();
    const char *query = job->query.length > 0 ? buffer_text(&job->query) : "";
    job->stage = JOB_PARSED;
    if (job->query.status != KNIGHT_OK)
        job_fail_for_memory(job);
    else if (!call_parse(job->call, query, &job->body) || !could_fit(job) ||
             (is_worth_sharing(job->call) && !look_in_cache(job)) || job->answer)
        finish(job);
    job->parse_time = clock_now() - began;
}

static void keep_answer(struct job *job, struct buffer *out)
{
    if (job->cache_outcome == CACHE_MISS || out->capacity > CHEAP_BODY)
        buffer_shrink(out);
    job->answer = answer_adopt(out->bytes, out->length, out->capacity);
    if (!job->answer) {
        refuse_no_memory(&job->call->problem);
        return;
    }
    account_disown(&job->account, out->capacity);
    *out = (struct buffer){0};
    if (job->cache_outcome == CACHE_MISS &&
        !cache_store(&job->resources->cache, job->key, job->answer))
        job->cache_outcome = CACHE_BYPASS;
}

void job_solve(struct job *job)
{
    int64_t began = clock_now();
    struct buffer out = {.context = &job->context};
    if (reserve_for(job, job->call) && call_solve(job->call, &out))
        keep_answer(job, &out);
    buffer_clear(&out);
    finish(job);
    job->solve_time = clock_now() - began;
}
