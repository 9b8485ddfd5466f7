/* The memo cache: answers by question, bounded in bytes, least recently used out first. */
#ifndef ENGINE_CACHE_H
#define ENGINE_CACHE_H

#include <pthread.h>
#include <stdbool.h>

#include "engine/answer.h"

struct cache_key {
    const char *bytes;
    unsigned length, hash;
};

struct cache_counts {
    uint64_t hits, misses, evictions;
    size_t bytes, entries;
};

struct cache {
    size_t capacity;
    uint64_t seed; /* secret, so that nobody can choose questions that collide */
    pthread_mutex_t lock;
    struct cache_entry *table, *by_age;
    struct cache_counts counts;
};

void cache_init(struct cache *cache, size_t capacity, uint64_t seed);
void cache_clear(struct cache *cache);

/* The bytes, under 4 GiB of them, must outlive the key. */
struct cache_key cache_key(const struct cache *cache, const char *bytes, size_t length);

/* A reference for the caller to release, or null. */
struct answer *cache_find(struct cache *cache, struct cache_key key);

/* False if the answer was not kept: one entry may fill at most a quarter of the cache. */
bool cache_store(struct cache *cache, struct cache_key key, struct answer *answer);

struct cache_counts cache_counts(struct cache *cache);

#endif
