/* JSON text to a cJSON tree, and the tree's leaves to C values. */
#ifndef API_JSON_READ_H
#define API_JSON_READ_H

#include <cJSON.h>

#include "api/problem.h"
#include "base/number_read.h"
#include "base/pool.h"

/* Points cJSON's allocator at the pools. Call it once, before threads start. */
void json_read_init(void);

/* `text` has a NUL at `length`, and may be changed. The tree lives in the pool. Null on a problem.
 */
const cJSON *json_read(char *text, size_t length, struct pool *pool, struct problem *problem);

struct number json_number_in_string(const cJSON *value);

/* A number, or a string that holds one and nothing else. */
static inline struct number json_number(const cJSON *value)
{
    return value->type == cJSON_Number ? number_from_double(value->valuedouble)
                                       : json_number_in_string(value);
}

size_t json_count(const cJSON *array);

/* A few words on a value, to follow "not" in a message: 7, "7x", a list of 3 items. */
struct description {
    char text[sizeof(struct excerpt) + 2];
};

struct description json_describe(const cJSON *value);

#endif
