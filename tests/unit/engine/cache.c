#include "engine/cache.h"

#include <string.h>

#include "support/test.h"

enum { CAPACITY = 64 << 10, LONGEST_ANSWER = 2 * CAPACITY, THREADS = 4 };

static struct cache cache;

static struct cache_key key_of(const int *number)
{
    return cache_key(&cache, (const char *)number, sizeof *number);
}

/* The answer is the number's low byte, `length` times. */
static bool store(int number, size_t length)
{
    char bytes[LONGEST_ANSWER];
    struct answer *answer = answer_copy(memset(bytes, number, length), length);
    bool kept = cache_store(&cache, key_of(&number), answer);
    answer_release(answer);
    return kept;
}

static bool holds(int number)
{
    struct answer *answer = cache_find(&cache, key_of(&number));
    if (!answer)
        return false;
    EXPECT(answer->bytes[0] == (char)number && answer->bytes[answer->length - 1] == (char)number,
           "%d has another question's answer", number);
    answer_release(answer);
    return true;
}

#define CACHE_TEST(name)                                    \
    static void name##_body(void);                          \
    TEST(name)                                              \
    {                                                       \
        cache_init(&cache, CAPACITY, random_bits());        \
        name##_body();                                      \
        cache_clear(&cache);                                \
        ck_assert_uint_eq(cache_counts(&cache).bytes, 0);   \
        ck_assert_uint_eq(cache_counts(&cache).entries, 0); \
    }                                                       \
    static void name##_body(void)

CACHE_TEST(what_was_stored_is_found_and_counted)
{
    ck_assert(!holds(1));
    ck_assert(store(1, 100));
    ck_assert(holds(1));
    ck_assert(!holds(2));
    struct cache_counts counts = cache_counts(&cache);
    ck_assert_uint_eq(counts.hits, 1);
    ck_assert_uint_eq(counts.misses, 2);
    ck_assert_uint_gt(counts.bytes, 100);
}

CACHE_TEST(keys_with_one_hash_are_told_apart)
{
    struct answer *answer = answer_copy("yes", 3);
    cache_store(&cache, (struct cache_key){"abc", 3, 7}, answer);
    answer_release(answer);
    ck_assert_ptr_null(cache_find(&cache, (struct cache_key){"abd", 3, 7}));
    ck_assert_ptr_null(cache_find(&cache, (struct cache_key){"abc", 2, 7}));
}

CACHE_TEST(storing_twice_keeps_one_entry)
{
    store(1, 100);
    size_t bytes = cache_counts(&cache).bytes;
    ck_assert(store(1, 100));
    ck_assert_uint_eq(cache_counts(&cache).bytes, bytes);
}

CACHE_TEST(the_least_recently_used_goes_first)
{
    for (int number = 1; number <= 4; number++)
        store(number, CAPACITY / 5);
    ck_assert(holds(1));
    store(5, CAPACITY / 5);
    ck_assert(!holds(2));
    ck_assert(holds(1) && holds(3) && holds(4) && holds(5));
    ck_assert_uint_eq(cache_counts(&cache).evictions, 1);
}

CACHE_TEST(one_large_answer_cannot_empty_the_cache)
{
    store(1, 100);
    ck_assert(!store(2, CAPACITY / 4));
    ck_assert(!store(3, LONGEST_ANSWER));
    ck_assert(holds(1) && !holds(2) && !holds(3));
}

CACHE_TEST(the_bytes_stay_within_the_capacity)
{
    for (int round = 0; round < test_rounds(5000); round++) {
        int number = (int)random_between(0, 500);
        int64_t longest = random_percent(90) ? 50 : CAPACITY / 5;
        EXPECT(store(number, (size_t)random_between(1, longest)) && holds(number), "%d", number);
        EXPECT(cache_counts(&cache).bytes <= CAPACITY, "over capacity in round %d", round);
    }
    ck_assert_uint_gt(cache_counts(&cache).bytes, CAPACITY / 2);
}

CACHE_TEST(an_answer_in_use_outlives_its_entry)
{
    store('a', 3);
    struct answer *answer = cache_find(&cache, key_of(&(int){'a'}));
    cache_clear(&cache);
    ck_assert_uint_eq(answer->references, 1);
    ck_assert_mem_eq(answer->bytes, "aaa", 3);
    answer_release(answer);
}

enum { LOOKUPS = 10000 };

static void *find_or_store(void *stride)
{
    for (int i = 0; i < LOOKUPS; i++) {
        int number = i * *(int *)stride % 101;
        if (!holds(number))
            store(number, 1000);
    }
    return NULL;
}

CACHE_TEST(threads_share_it)
{
    pthread_t threads[THREADS];
    int strides[THREADS] = {1, 1, 7, 0};
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, find_or_store, &strides[i]);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    struct cache_counts counts = cache_counts(&cache);
    ck_assert_uint_eq(counts.hits + counts.misses, (uint64_t)THREADS * LOOKUPS);
    ck_assert(counts.hits > 0 && counts.evictions > 0);
    ck_assert_uint_le(counts.bytes, CAPACITY);
}
