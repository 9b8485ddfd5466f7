#include "system/support/scratch.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/test.h"

struct block {
    struct block *next;
    max_align_t bytes[];
};

static struct block *blocks;

__attribute__((destructor)) static void free_blocks(void)
{
    while (blocks) {
        struct block *next = blocks->next;
        free(blocks);
        blocks = next;
    }
}

void *scratch_take(size_t size)
{
    struct block *block = calloc(1, sizeof *block + size);
    EXPECT(block, "no memory for %zu bytes", size);
    block->next = blocks;
    blocks = block;
    return block->bytes;
}

char *format(const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    size_t size = (size_t)vsnprintf(NULL, 0, pattern, arguments) + 1;
    va_end(arguments);
    char *text = scratch_take(size);
    va_start(arguments, pattern);
    vsnprintf(text, size, pattern, arguments);
    va_end(arguments);
    return text;
}

char *repeat(const char *text, size_t times)
{
    size_t total = strlen(text) * times;
    char *all = scratch_take(total + 1);
    for (size_t done = times ? (size_t)(stpcpy(all, text) - all) : 0; done < total; done *= 2)
        memcpy(all + done, all, done < total - done ? done : total - done);
    return all;
}

int occurrences(const char *text, const char *part)
{
    int count = 0;
    size_t length = strlen(part);
    for (; *text; text++)
        count += *text == *part && strncmp(text, part, length) == 0;
    return count;
}
