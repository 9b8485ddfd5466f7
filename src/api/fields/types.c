/* The plain types of field. Squares are in squares.c, and pieces in board_fields.c. */
#include <inttypes.h>
#include <strings.h>

#include "api/fields/field_set.h"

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

static bool refuse_choice(struct call *call, const struct field *field, const char *word,
                          size_t length)
{
    struct name_list names = {""};
    for (size_t i = 0; field->names[i]; i++)
        name_list_add(&names, field->names[i]);
    return refuse(&call->problem, PROBLEM_INVALID_FIELD, field->name,
                  "\"%s\" takes any of %s, but not \"%s\".", field->name, names.text,
                  text_excerpt(word, length).text);
}

static bool add_choices(struct call *call, const struct field *field, const cJSON *value,
                        unsigned *chosen)
{
    if (!cJSON_IsString(value))
        return refuse_type(call, field, value, "a list of names");
    for (const char *word = value->valuestring; *(word += strspn(word, ", ;"));) {
        size_t length = strcspn(word, ", ;"), i = 0;
        while (field->names[i] &&
               (strncmp(field->names[i], word, length) != 0 || field->names[i][length]))
            i++;
        if (!field->names[i])
            return refuse_choice(call, field, word, length);
        *chosen |= 1U << i;
        word += length;
    }
    return true;
}

static bool read_choices(struct call *call, const struct field *field, const cJSON *value,
                         void *slot)
{
    if (!cJSON_IsArray(value))
        return add_choices(call, field, value, slot);
    for (const cJSON *item = value->child; item; item = item->next)
        if (!add_choices(call, field, item, slot))
            return false;
    return true;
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
const struct field_type FIELD_CHOICES = {.read = read_choices, .is_list = true};
const struct field_type FIELD_TEXT = {.read = read_string, .body_only = true};
