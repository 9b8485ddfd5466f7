/* Where the memory of requests and answers comes from: malloc for small blocks, and a mapping of
 * its own for each large one.
 *
 * A mapping goes back to the system when it is freed, grows without being copied, and can use huge
 * pages. With malloc alone, requests took longer over HTTP: a 1000x1000 tour by 28%, judging one by
 * 35% (49% as JSON), a path on a 2000x2000 map by 28%, and a batch of 100,000 by 30%. */
#ifndef ENGINE_ALLOCATOR_H
#define ENGINE_ALLOCATOR_H

#include <stddef.h>

/* Like realloc, but told the old size. A new size of 0 frees the block. Null if there is no memory,
 * and the block is then unchanged. */
void *allocator_resize(void *block, size_t old_size, size_t new_size);

/* How much memory a block of this size really takes. */
size_t allocator_footprint(size_t size);

#endif
