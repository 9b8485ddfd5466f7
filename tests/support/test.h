/* A thin layer over Check: tests register themselves, in a suite named after their file. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <check.h>

#include "support/random.h"

void test_register(const TTest *test);

#define TEST(name)                                                   \
    static void name(int unused);                                    \
    __attribute__((constructor)) static void register_##name(void)   \
    {                                                                \
        static const TTest test = {#name, name, __FILE__, __LINE__}; \
        test_register(&test);                                        \
    }                                                                \
    static void name(int unused __attribute__((unused)))

/* Unlike ck_assert, it costs nothing when it holds, so it suits hot loops. */
#define EXPECT(condition, ...) ((condition) ? (void)0 : (void)ck_abort_msg(__VA_ARGS__))

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* The rounds of a property test, times TEST_MULTIPLIER for a long run. */
int test_rounds(int usual);

#endif
