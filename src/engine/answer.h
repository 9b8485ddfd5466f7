/* A finished answer. It never changes, so the cache and any number of replies share it. It is freed
 * when its last reference is released. */
#ifndef ENGINE_ANSWER_H
#define ENGINE_ANSWER_H

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

struct answer {
    atomic_size_t references;
    uint64_t hash; /* of the bytes, with no seed, so that replicas give the same ETag */
    char *bytes;
    size_t length, capacity;
};

/* Takes over a block from allocator_resize(), and returns the first reference. Null if there is no
 * memory, and the block is then still the caller's. */
struct answer *answer_adopt(char *bytes, size_t length, size_t capacity);

/* Returns the first reference, or null if there is no memory. */
struct answer *answer_copy(const char *bytes, size_t length);

/* Adds a reference, and returns it. */
struct answer *answer_retain(struct answer *answer);

/* The answer may be null. */
void answer_release(struct answer *answer);

/* How much memory it takes. */
size_t answer_footprint(const struct answer *answer);

#endif
