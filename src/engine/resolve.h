/* Takes a parsed question through the cache and the solver. Whole requests and the items of a batch
 * both come this way. */
#ifndef ENGINE_RESOLVE_H
#define ENGINE_RESOLVE_H

#include <math.h>

#include "api/call.h"
#include "engine/budget.h"
#include "engine/cache.h"

enum cache_outcome { CACHE_BYPASS, CACHE_MISS, CACHE_HIT };

/* One question's progress. Set the first four members, and zero the rest. */
struct resolution {
    struct call *call;
    struct cache *cache;
    struct account *account; /* the one that the call's context charges */

    /* Null for a whole request, whose bytes end up in `answer`. For an item it is the batch's own
     * buffer, so that a large answer need not be held twice. */
    struct buffer *append_to;

    bool has_looked_in_cache;
    struct buffer key_bytes;
    struct cache_key key; /* has no bytes if the answer is not worth caching */
    enum cache_outcome cache_outcome;

    struct answer *answer; /* a reference, or null */
};

/* For `max_work`: solve nothing, or anything. */
#define CACHE_ONLY (-1.0)
#define ANY_WORK INFINITY

/* Looks in the cache. If the answer is not there, solves the question and stores the answer.
 *
 * A question whose estimate is above `max_work` is left unsolved, and the result is false. Call
 * again, on any thread, when there is time for it. After true it has been answered, or else the
 * call has a problem. */
bool resolve(struct resolution *resolution, double max_work);

/* Frees the key, and releases the answer. */
void resolution_clear(struct resolution *resolution);

#endif
