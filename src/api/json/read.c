#include "api/json/read.h"

#include <inttypes.h>
#include <stdio.h>

#include "api/json/scan.h"

enum { ALLOCATIONS_BETWEEN_PAUSES = 8192 };

/* cJSON's hooks are global and take no argument, so each thread says here which pool it fills. */
static _Thread_local struct {
    struct pool *pool;
    size_t allocations;
    bool stopped;
} parse;

/* Refusing an allocation is the one way to make cJSON stop. */
static void *take_from_pool(size_t size)
{
    if (++parse.allocations % ALLOCATIONS_BETWEEN_PAUSES == 0)
        parse.stopped = knight_should_stop(parse.pool->area.context);
    return parse.stopped ? NULL : pool_take(parse.pool, 1, size);
}

static void leave_in_pool(void *block)
{
    (void)block;
}

void json_read_init(void)
{
    cJSON_InitHooks(&(cJSON_Hooks){take_from_pool, leave_in_pool});
}

const cJSON *json_read(char *text, size_t length, struct pool *pool, struct problem *problem)
{
    struct json_size size;
    if (!json_scan(text, length, &size, problem))
        return NULL;
    const cJSON *tree = NULL;
    parse.pool = pool;
    parse.allocations = 0;
    parse.stopped = false;
    if (pool_reserve(pool, size.values * sizeof(cJSON) + size.strings * POOL_ALIGNMENT +
                               size.string_bytes))
        tree = cJSON_ParseWithLengthOpts(text, length + 1, NULL, true);
    if (!tree) /* the scan has ruled out every other cause */
        problem_unless_ok(problem, parse.stopped ? KNIGHT_STOPPED : KNIGHT_NO_MEMORY);
    return tree;
}

struct number json_number_in_string(const cJSON *value)
{
    struct number number = {.kind = NUMBER_NONE};
    if (value->type == cJSON_String)
        number = number_read(text_skip_spaces(value->valuestring));
    return number.end && !*text_skip_spaces(number.end) ? number
                                                        : (struct number){.kind = NUMBER_NONE};
}

size_t json_count(const cJSON *array)
{
    return (size_t)cJSON_GetArraySize(array);
}

static const char *kind_of(const cJSON *value)
{
    if (cJSON_IsNumber(value))
        return json_number(value).kind == NUMBER_FRACTION ? "a fraction" : "a number that large";
    if (cJSON_IsBool(value))
        return cJSON_IsTrue(value) ? "true" : "false";
    return cJSON_IsNull(value) ? "null" : "an object";
}

struct description json_describe(const cJSON *value)
{
    struct description out;
    struct number number = json_number(value);
    if (cJSON_IsString(value))
        snprintf(out.text, sizeof out.text, "\"%s\"",
                 text_excerpt(value->valuestring, strlen(value->valuestring)).text);
    else if (cJSON_IsArray(value))
        snprintf(out.text, sizeof out.text, "a list of %zu item%s", json_count(value),
                 json_count(value) == 1 ? "" : "s");
    else if (number.kind == NUMBER_INTEGER && imaxabs(number.value) < NUMBER_HUGE)
        snprintf(out.text, sizeof out.text, "%" PRId64, number.value);
    else
        snprintf(out.text, sizeof out.text, "%s", kind_of(value));
    return out;
}
