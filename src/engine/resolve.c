#include "engine/resolve.h"

#include <assert.h>

#include "api/route.h"

/* Less work than this, about a microsecond, costs less than a trip to the cache does. */
enum { MIN_WORK_TO_SHARE = 1000 };

/* An answer that is not cached is soon freed, so unused room in its buffer is given back only if
 * the buffer is larger than this. */
#define MAX_UNTRIMMED_SIZE (16 * KIB)

/* The key is made even when the cache is off, because the scheduler finds identical jobs by it. */
static bool look_in_cache(struct resolution *resolution)
{
    struct call *call = resolution->call;
    if (!call->cacheable || call->cost.work < MIN_WORK_TO_SHARE)
        return true;
    struct buffer *bytes = &resolution->key_bytes;
    bytes->context = call->context;
    if (!route_key(call, bytes))
        return false;
    resolution->key = cache_key(resolution->cache, bytes->bytes, bytes->length);
    if (resolution->cache->capacity > 0) {
        resolution->answer = cache_find(resolution->cache, resolution->key);
        resolution->cache_outcome = resolution->answer ? CACHE_HIT : CACHE_MISS;
    }
    return true;
}

/* Makes an answer of the buffer's bytes, with no copy, and empties the buffer. */
static struct answer *adopt_bytes(struct resolution *resolution, struct buffer *out)
{
    if (resolution->cache_outcome == CACHE_MISS || out->capacity > MAX_UNTRIMMED_SIZE)
        buffer_shrink(out);
    struct answer *answer = answer_adopt(out->bytes, out->length, out->capacity);
    if (!answer) {
        refuse_no_memory(&resolution->call->problem);
        return NULL;
    }
    account_disown(resolution->account, out->capacity);
    *out = (struct buffer){0};
    return answer;
}

/* Reserving the estimate first refuses a question that will not fit before any work is done. */
static struct answer *solve(struct resolution *resolution)
{
    struct call *call = resolution->call;
    if (!account_reserve(resolution->account, (size_t)call->cost.bytes)) {
        refuse_no_memory(&call->problem);
        return NULL;
    }
    struct buffer out = {.context = call->context, .limit = resolution->max_length};
    struct answer *answer = route_answer(call, &out) ? adopt_bytes(resolution, &out) : NULL;
    buffer_clear(&out);
    return answer;
}

bool resolve(struct resolution *resolution, double max_work)
{
    assert(!resolution->answer && resolution->max_length > 0);
    if (!resolution->has_looked_in_cache) {
        resolution->has_looked_in_cache = true;
        if (!look_in_cache(resolution) || resolution->answer)
            return true;
    }
    if (resolution->call->cost.work > max_work)
        return false;
    resolution->answer = solve(resolution);
    if (resolution->answer && resolution->cache_outcome == CACHE_MISS &&
        !cache_store(resolution->cache, resolution->key, resolution->answer))
        resolution->cache_outcome = CACHE_BYPASS;
    return true;
}

void resolution_clear(struct resolution *resolution)
{
    buffer_clear(&resolution->key_bytes);
    resolution->key = (struct cache_key){0};
    answer_release(resolution->answer);
    resolution->answer = NULL;
}
