/* The memo cache: answers by question. It is bounded in bytes, and when it is full, the least
 * recently used answer goes first. Any thread may use it. */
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
    size_t capacity; /* in bytes; 0 turns the cache off */
    uint64_t seed;   /* secret, so that nobody can choose questions whose hashes collide */

    pthread_mutex_t lock;       /* guards what follows */
    struct cache_entry *table;  /* a hash table of the entries */
    struct cache_entry *by_age; /* a list of them, the least recently used first */
    struct cache_counts counts;
};

void cache_init(struct cache *cache, size_t capacity, uint64_t seed);

/* Drops every entry. No other thread may be using the cache. */
void cache_clear(struct cache *cache);

/* The bytes, under 4 GiB of them, must outlive the key. */
struct cache_key cache_key(const struct cache *cache, const char *bytes, size_t length);

/* A reference for the caller to release, or null. */
struct answer *cache_find(struct cache *cache, struct cache_key key);

/* The most that one answer and its key may take. */
size_t cache_max_entry_size(const struct cache *cache);

/* Copies the key, and takes a reference of its own to the answer. False if the answer is too large
 * to keep, or there is no memory. */
bool cache_store(struct cache *cache, struct cache_key key, struct answer *answer);

struct cache_counts cache_counts(struct cache *cache);

#endif
