/* Seeded random numbers. Each test runs in a process of its own, so each starts from the seed. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

void random_seed(uint64_t seed);
uint64_t random_bits(void);

/* Both ends included. */
int64_t random_between(int64_t least, int64_t most);

bool random_percent(int chance);

#define RANDOM_ITEM(array) ((array)[random_bits() % (sizeof(array) / sizeof((array)[0]))])

#endif
