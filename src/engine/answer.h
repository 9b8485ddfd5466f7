/* A finished answer. Its bytes never change, so the cache and any number of replies share it. It is
 * freed when its last reference is released. */
#ifndef ENGINE_ANSWER_H
#define ENGINE_ANSWER_H

#include <pthread.h>
#include <stdint.h>

#include "engine/budget.h"

struct answer {
    atomic_size_t references;
    uint64_t hash; /* of the bytes, with no seed, so that replicas give the same ETag */
    char *bytes;
    size_t length, capacity;

    pthread_mutex_t lock;   /* guards what follows */
    size_t readers;         /* the jobs whose replies have yet to be sent from it */
    struct account account; /* holds the bytes in the memory budget while there are any */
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

/* An answer is charged to the memory budget once, from its first reader's coming to its last one's
 * going. The first pays from its own account, and fails if the budget cannot spare the memory.
 * Success ends the reader's earlier reservation. */
bool answer_add_reader(struct answer *answer, struct account *reader);
void answer_remove_reader(struct answer *answer);

/* How much memory it takes. */
size_t answer_footprint(const struct answer *answer);

#endif
