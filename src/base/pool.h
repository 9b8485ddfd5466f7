/* Many small allocations cut from a few large ones, and freed together. */
#ifndef BASE_POOL_H
#define BASE_POOL_H

#include "knight/context.h"

enum { POOL_ALIGNMENT = 8 };

struct pool {
    knight_area area;
    char *next;
    size_t left, taken;
};

/* Makes sure that the next `size` bytes can be taken without fail. */
bool pool_reserve(struct pool *pool, size_t size);

/* Null if there is no memory or the size overflows. */
void *pool_take(struct pool *pool, size_t count, size_t size);
void *pool_take_zeroed(struct pool *pool, size_t count, size_t size);

void pool_clear(struct pool *pool);

#endif
