/* What every fuzz target shares. */
#ifndef TESTS_FUZZ_SUPPORT_FUZZ_H
#define TESTS_FUZZ_SUPPORT_FUZZ_H

#include <stdio.h>
#include <stdlib.h>

#include "base/buffer.h"

/* Each target defines it, and libFuzzer calls it once for each input. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Aborts with a message, which makes libFuzzer keep the input. */
#define REQUIRE(condition, ...) \
    ((condition) ? (void)0 : (fprintf(stderr, __VA_ARGS__), fputc('\n', stderr), abort()))

/* The input up to its first NUL, in a block with no room to spare. Free it. */
static inline char *fuzz_text(const uint8_t *data, size_t size)
{
    return strndup((const char *)data, size);
}

#endif
