#include "engine/answer.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "engine/budget.h"

struct answer *answer_adopt(char *bytes, size_t length, size_t capacity)
{
    struct answer *answer = malloc(sizeof *answer);
    if (answer)
        *answer = (struct answer){1, XXH3_64bits(bytes, length), bytes, length, capacity};
    return answer;
}

struct answer *answer_copy(const char *bytes, size_t length)
{
    char *copy = memory_resize(NULL, 0, length);
    if (!copy)
        return NULL;
    struct answer *answer = answer_adopt(memcpy(copy, bytes, length), length, length);
    if (!answer)
        memory_resize(copy, length, 0);
    return answer;
}

struct answer *answer_retain(struct answer *answer)
{
    atomic_fetch_add(&answer->references, 1);
    return answer;
}

void answer_release(struct answer *answer)
{
    if (!answer || atomic_fetch_sub(&answer->references, 1) > 1)
        return;
    memory_resize(answer->bytes, answer->capacity, 0);
    free(answer);
}

size_t answer_footprint(const struct answer *answer)
{
    return sizeof *answer + memory_footprint(answer->capacity);
}
