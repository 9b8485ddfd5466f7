/* A finished answer. It never changes, so the cache and any number of replies share it. */
#ifndef ENGINE_ANSWER_H
#define ENGINE_ANSWER_H

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

struct answer {
    atomic_size_t references;
    uint64_t hash; /* unseeded, so that replicas give the same ETag */
    char *bytes;
    size_t length, capacity;
};

/* Takes over a block from memory_resize(). Null, with the block untouched, if memory is out. */
struct answer *answer_adopt(char *bytes, size_t length, size_t capacity);

/* Null if memory is out. */
struct answer *answer_copy(const char *bytes, size_t length);

struct answer *answer_retain(struct answer *answer);
void answer_release(struct answer *answer);

size_t answer_footprint(const struct answer *answer);

#endif
