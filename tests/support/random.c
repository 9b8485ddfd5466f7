#include "support/random.h"

#include <xxhash.h>

static uint64_t current_seed, counter;

void random_seed(uint64_t seed)
{
    current_seed = seed;
    counter = 0;
}

uint64_t random_bits(void)
{
    counter++;
    return XXH3_64bits_withSeed(&counter, sizeof counter, current_seed);
}

int64_t random_between(int64_t least, int64_t most)
{
    return least + (int64_t)(random_bits() % (uint64_t)(most - least + 1));
}

bool random_percent(int chance)
{
    return random_between(0, 99) < chance;
}
