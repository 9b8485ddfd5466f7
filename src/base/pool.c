#include "base/pool.h"

#include <string.h>

/* The smallest chunk, with the area's overhead, still comes from malloc's per-thread cache. */
enum { SMALLEST_CHUNK = 920, FEW_CHUNKS = 3 * SMALLEST_CHUNK, LARGEST_SPARE = 1 << 20 };

bool pool_reserve(struct pool *pool, size_t size)
{
    if (pool->next && size <= pool->left)
        return true;
    size_t chunk = pool->taken < FEW_CHUNKS      ? SMALLEST_CHUNK
                   : pool->taken < LARGEST_SPARE ? pool->taken
                                                 : LARGEST_SPARE;
    if (chunk < size)
        chunk = size;
    char *start = knight_area_take(&pool->area, chunk, 1);
    if (!start)
        return false;
    pool->next = start;
    pool->left = chunk;
    pool->taken += chunk;
    return true;
}

void *pool_take(struct pool *pool, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX)
        return NULL;
    bytes += -bytes % POOL_ALIGNMENT;
    if (!pool_reserve(pool, bytes))
        return NULL;
    char *items = pool->next;
    pool->next += bytes;
    pool->left -= bytes;
    return items;
}

void *pool_take_zeroed(struct pool *pool, size_t count, size_t size)
{
    void *items = pool_take(pool, count, size);
    return items ? memset(items, 0, count * size) : NULL;
}

void pool_clear(struct pool *pool)
{
    knight_area_clear(&pool->area);
    *pool = (struct pool){.area = pool->area};
}
