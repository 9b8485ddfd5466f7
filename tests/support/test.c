#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum { TIMEOUT_SECONDS = 120 };

static SRunner *runner;

static long from_environment(const char *name, long fallback)
{
    const char *value = getenv(name);
    return value ? strtol(value, NULL, 10) : fallback;
}

int test_rounds(int usual)
{
    return usual * (int)from_environment("TEST_MULTIPLIER", 1);
}

void test_register(const TTest *test)
{
    static Suite *suite;
    static const char *suite_file = "";
    if (!runner)
        runner = srunner_create(NULL);

    /* Several processes can share a suite. Each takes the tests that fall to its shard in turn. */
    static long registered;
    if (registered++ % from_environment("TEST_SHARDS", 1) != from_environment("TEST_SHARD", 0))
        return;
    if (strcmp(suite_file, test->file) != 0) {
        suite_file = test->file;
        suite = suite_create(test->file);
        srunner_add_suite(runner, suite);
    }
    TCase *single = tcase_create(test->name);
    tcase_set_timeout(single, test_rounds(TIMEOUT_SECONDS));
    tcase_add_test(single, test);
    suite_add_tcase(suite, single);
}

int main(void)
{
    random_seed((uint64_t)from_environment("TEST_SEED", 1));
    srunner_run_all(runner, CK_ENV);
    /* Check itself is content when no test ran. */
    int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
