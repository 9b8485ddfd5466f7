/* The plain types of field. Squares are in squares.c, and pieces in board_fields.c. */
#include <inttypes.h>
#include <strings.h>

#include "api/fields.h"

static bool read_integer(struct call *call, const struct field *field, const cJSON *value,
                         void *slot)
{
    struct number number = json_number(value);
    if (number.kind != NUMBER_INTEGER || number.value < field->least)
        return refuse(&call->problem, PROBLEM_INVALID_FIELD, field->name,
                      "\"%s\" must be a whole number, %" PRId64 " or more, not %s.", field->name,
                      field->least, json_describe(value).text);
    if (number.value > field->most)
        return refuse(&call->problem, PROBLEM_TOO_LARGE, field->name,
                      "\"%s\" can be at most %" PRId64 ", not %s.", field->name, field->most,
                      json_describe(value).text);
    *(struct integer_slot *)slot = (struct integer_slot){true, number.value};
    return true;
}

static bool is_spelled(const cJSON *value, const char *word, const char *digit)
{
    return cJSON_IsString(value) &&
           (strcasecmp(value->valuestring, word) == 0 || strcmp(value->valuestring, digit) == 0);
}

static bool read_bool(struct call *call, const struct field *field, const cJSON *value, void *slot)
{
    bool yes = cJSON_IsTrue(value) || is_spelled(value, "true", "1");
    if (!yes && !cJSON_IsFalse(value) && !is_spelled(value, "false", "0"))
        return refuse(&call->problem, PROBLEM_INVALID_FIELD, field->name,
                      "\"%s\" must be true or false, not %s.", field->name,
                      json_describe(value).text);
    *(struct bool_slot *)slot = (struct bool_slot){true, yes};
    return true;
}

static bool refuse_type(struct call *call, const struct field *field, const cJSON *value,
                        const char *wanted)
{
    return refuse(&call->problem, PROBLEM_INVALID_FIELD, field->name, "\"%s\" must be %s, not %s.",
                  field->name, wanted, json_describe(value).text);
}

static bool read_string(struct call *call, const struct field *field, const cJSON *value,
                        void *slot)
{
    *(const char **)slot = value->valuestring;
    return cJSON_IsString(value) || refuse_type(call, field, value, "a string");
}

static bool read_object(struct call *call, const struct field *field, const cJSON *value,
                        void *slot)
{
    *(const cJSON **)slot = value;
    return cJSON_IsObject(value) || refuse_type(call, field, value, "an object");
}

static bool read_array(struct call *call, const struct field *field, const cJSON *value, void *slot)
{
    *(const cJSON **)slot = value;
    return cJSON_IsArray(value) || refuse_type(call, field, value, "a list");
}

const struct field_type FIELD_INTEGER = {.read = read_integer};
const struct field_type FIELD_BOOL = {.read = read_bool};
const struct field_type FIELD_ARRAY = {.read = read_array, .json_only = true};
const struct field_type FIELD_STRING = {.read = read_string};
const struct field_type FIELD_OBJECT = {.read = read_object, .json_only = true};
