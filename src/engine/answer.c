#include "engine/answer.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "engine/allocator.h"

struct answer *answer_adopt(char *bytes, size_t length, size_t capacity)
{
    assert(length <= capacity);
    struct answer *answer = malloc(sizeof *answer);
    if (answer)
        *answer = (struct answer){.references = 1,
                                  .hash = XXH3_64bits(bytes, length),
                                  .bytes = bytes,
                                  .length = length,
                                  .capacity = capacity};
    return answer;
}

struct answer *answer_copy(const char *bytes, size_t length)
{
    char *copy = allocator_resize(NULL, 0, length);
    if (!copy)
        return NULL;
    memcpy(copy, bytes, length);
    struct answer *answer = answer_adopt(copy, length, length);
    if (!answer)
        allocator_resize(copy, length, 0);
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
    allocator_resize(answer->bytes, answer->capacity, 0);
    free(answer);
}

size_t answer_footprint(const struct answer *answer)
{
    return sizeof *answer + allocator_footprint(answer->capacity);
}
