/* Memory that lasts as long as the test's process does, so that tests need not free anything. */
#ifndef TESTS_HTTP_SCRATCH_H
#define TESTS_HTTP_SCRATCH_H

#include <stddef.h>

/* Zeroed, and never null. */
void *scratch_take(size_t size);

char *format(const char *pattern, ...) __attribute__((format(printf, 1, 2)));

char *repeat(const char *text, size_t times);

int occurrences(const char *text, const char *part);

#endif
