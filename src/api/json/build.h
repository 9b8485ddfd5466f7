/* Builds the tree of one item of a long list, from text that has passed json_scan().
 *
 * The tree is the one that cJSON would make, but for `valueint` and `prev`, which are not set.
 * Since the text is known to be sound, brackets, integers and strings without escapes need no
 * parser, and only other values go through cJSON. With cJSON for them all, a batch takes half as
 * long again. */
#ifndef API_JSON_BUILD_H
#define API_JSON_BUILD_H

#include "api/json/tree.h"

/* Builds the value at `*text` in the pool, and moves `*text` past it. Null on a problem. Arrays and
 * objects that are inside `max_depth` others are left empty. */
cJSON *json_build(const char **text, int max_depth, struct pool *pool, struct problem *problem);

/* Between the tokens of sound JSON, only spaces have so low a code. The text must go on after them,
 * as it does inside a list. */
static inline const char *json_skip_spaces(const char *at)
{
    while (*at <= ' ')
        at++;
    return at;
}

/* Returns the end of the array or object that opens there, and counts the commas between its own
 * members. Null if it is told to stop. */
const char *json_skip_members(const char *opening, size_t *comma_count,
                              const knight_context *context, struct problem *problem);

/* Reads an integer of up to `max_digits` digits, and returns its end. Null for any other value. */
static inline const char *json_read_digits(const char *at, int max_digits, int64_t *out)
{
    bool is_negative = *at == '-';
    const char *first = is_negative ? at + 1 : at;
    uint64_t value = 0; /* unsigned, so that too many digits do no harm */
    for (at = first; text_is_digit(*at); at++)
        value = value * 10 + (uint64_t)(*at - '0');
    if (at == first || at - first > max_digits || *at == '.' || *at == 'e' || *at == 'E')
        return NULL;
    *out = is_negative ? -(int64_t)value : (int64_t)value;
    return at;
}

#endif
