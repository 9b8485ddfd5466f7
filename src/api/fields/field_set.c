#include "api/fields/field_set.h"

#include <assert.h>

#include "base/unicode.h"

void field_set_init(struct field_set *set, const char *owner)
{
    set->owner = owner;
    set->count = 0;
    set->given = set->required = 0;
    memset(set->given_at, 0, sizeof set->given_at);
}

void field_set_add_table(struct field_set *set, const struct field *table, void *target)
{
    size_t count = set->count;
    for (const struct field *field = table; field->name; field++, count++) {
        assert(count < MAX_FIELDS);
        set->fields[count] = field;
        set->slots[count] = (char *)target + field->offset;
        if (field->required)
            set->required |= UINT32_C(1) << count;
    }
    set->count = count;
}

static bool is_given(const struct field_set *set, size_t index)
{
    return set->given >> index & 1;
}

/* PHP, jQuery and axios write a list as include[]=a&include[]=b. */
static bool is_list_in_brackets(const struct field *field, const char *name)
{
    return field->type->is_list && text_starts_with(name, field->name) &&
           strcmp(name + strlen(field->name), "[]") == 0;
}

/* The set's count if no field has that name. */
static size_t find_index(const struct field_set *set, const char *name)
{
    for (size_t i = 0; i < set->count; i++) {
        const struct field *field = set->fields[i];
        if (text_equals(field->name, name) || (field->alias && text_equals(field->alias, name)))
            return i;
    }
    for (size_t i = 0; i < set->count; i++)
        if (is_list_in_brackets(set->fields[i], name))
            return i;
    return set->count;
}

const struct field *field_set_find(const struct field_set *set, const char *name)
{
    size_t index = find_index(set, name);
    return index < set->count ? set->fields[index] : NULL;
}

const struct field *field_set_find_paste(const struct field_set *set)
{
    for (size_t i = 0; i < set->count; i++)
        if (set->fields[i]->type->unreadable)
            return set->fields[i];
    return NULL;
}

bool field_set_refuse_unknown(struct call *call, const struct field_set *set, const char *name,
                              enum field_source source)
{
    struct excerpt shown = text_excerpt(name, strlen(name));
    bool was_meant_as_json = source != FROM_JSON && strpbrk(name, "{\"'");
    if (was_meant_as_json)
        return refuse(&call->problem, PROBLEM_UNKNOWN_FIELD, name,
                      "\"%s\" was read as the name of a form field. To send JSON, send an object, "
                      "with { as the first character of the body.",
                      shown.text);
    struct name_list names = {""};
    for (size_t i = 0; i < set->count; i++)
        name_list_add(&names, set->fields[i]->name);
    const char *nearest = suggest_field(set->fields, set->count, name);
    bool may_be_output = source == FROM_JSON && field_set_find(set, "text");
    return refuse(&call->problem, PROBLEM_UNKNOWN_FIELD, name,
                  "%s has no field \"%s\"%s%s%s.%s Its fields are: %s.", set->owner, shown.text,
                  nearest ? "; the nearest is \"" : "", nearest ? nearest : "", nearest ? "\"" : "",
                  strcmp(name, "clues") == 0 ? " Send a puzzle's clues to /tour/solve."
                  : may_be_output
                      ? " If this JSON is a program's output, send it all in the field text."
                      : "",
                  names.text);
}

/* A form writes a list as include=a&include=b. This gathers such values into one JSON array. A
 * value that is an array itself gives its items. */
static bool append_items(struct call *call, struct field_value *list, const cJSON *member)
{
    if (!list->list_end) {
        cJSON *array = pool_take(&call->pool, 1, sizeof *array);
        if (!array)
            return refuse_no_memory(&call->problem);
        *array = (cJSON){.type = cJSON_Array};
        list->json = array;
        list->list_end = &array->child;
    }
    if (json_is_long_list(member))
        member = json_long_list_expand(member, &call->pool, &call->problem);
    if (!member)
        return false;
    cJSON *items = member->child;
    if (member->type != cJSON_Array) {
        items = pool_take(&call->pool, 1, sizeof *items);
        if (!items)
            return refuse_no_memory(&call->problem);
        *items = *member;
        items->next = NULL;
    }
    *list->list_end = items;
    for (size_t count = 0; *list->list_end; count++) {
        if (!check_not_stopped(&call->problem, call->context, count))
            return false;
        list->list_end = &(*list->list_end)->next;
    }
    return true;
}

/* A long list stays as it is while it is the only value, since joining takes its whole tree. */
static bool add_to_list(struct call *call, struct field_value *list, const cJSON *member)
{
    const cJSON *earlier = list->json;
    list->may_repeat = true;
    if (!earlier && json_is_long_list(member)) {
        list->json = member;
        return true;
    }
    if (earlier && json_is_long_list(earlier) && !append_items(call, list, earlier))
        return false;
    return append_items(call, list, member);
}

static bool source_can_hold(enum field_source source, const struct field_type *type)
{
    if (type->json_only)
        return source == FROM_JSON || source == FROM_FORM_WITH_JSON;
    return !type->body_only || source != FROM_QUERY;
}

static bool give_value(struct call *call, struct field_set *set, size_t index, const cJSON *member,
                       enum field_source source)
{
    const struct field *field = set->fields[index];
    struct field_value *value = &set->values[index];
    if (!is_given(set, index))
        *value = (struct field_value){0};
    set->given |= UINT32_C(1) << index;
    set->given_at[field->type->stage] |= UINT32_C(1) << index;
    bool is_list_item = source != FROM_JSON && field->type->is_list;
    bool continues_list = is_list_item && value->may_repeat;
    if (value->json && !continues_list)
        return refuse(&call->problem, PROBLEM_DUPLICATE_FIELD, field->name,
                      "\"%s\" is given twice; give it once.", field->name);
    if (!source_can_hold(source, field->type))
        return refuse(&call->problem, PROBLEM_INVALID_FIELD, field->name,
                      "\"%s\" cannot be sent in a %s; POST it in a JSON object.", field->name,
                      source == FROM_QUERY ? "query" : "form");
    if (is_list_item)
        return add_to_list(call, value, member);
    value->json = member;
    return true;
}

/* A browser sends the box "text" even if it was left blank. Any other blank is refused by its
 * field, since it is as likely to be a shell variable that was never set. */
static bool is_absent(const struct field *field, const cJSON *value, enum field_source source)
{
    return value->type == cJSON_NULL ||
           (source != FROM_JSON && strcmp(field->name, "text") == 0 && *value->valuestring == '\0');
}

bool field_set_match(struct call *call, struct field_set *set, const cJSON *object,
                     enum field_source source)
{
    assert(object->type == cJSON_Object);
    size_t count = 0;
    for (const cJSON *member = object->child; member; member = member->next) {
        if (!check_not_stopped(&call->problem, call->context, count++))
            return false;
        size_t index = find_index(set, member->string);
        if (index == set->count)
            return field_set_refuse_unknown(call, set, member->string, source);
        if (!is_absent(set->fields[index], member, source) &&
            !give_value(call, set, index, member, source))
            return false;
    }
    return true;
}

/* A string, or a copy with its full-width characters in ASCII. Null on a problem. */
static const cJSON *narrowed(struct call *call, const cJSON *string)
{
    const char *text = string->valuestring;
    if (!check_status(&call->problem, unicode_narrow(&text, &call->pool)))
        return NULL;
    if (text == string->valuestring)
        return string;
    cJSON *copy = pool_take(&call->pool, 1, sizeof *copy);
    if (copy)
        *copy = (cJSON){.type = cJSON_String, .valuestring = (char *)text};
    else
        refuse_no_memory(&call->problem);
    return copy;
}

static bool read_value(struct call *call, const struct field *field, const cJSON *value, void *slot)
{
    if (value->type == cJSON_String)
        value = narrowed(call, value);
    else if (json_is_long_list(value) && !field->type->uses_cursor)
        value = json_long_list_expand(value, &call->pool, &call->problem);
    return value && field->type->read(call, field, value, slot);
}

bool field_set_read(struct call *call, const struct field_set *set, enum field_stage stage)
{
    uint32_t missing = stage == AFTER_BOARD ? set->required & ~set->given : 0;

    /* Each turn takes the lowest bit that is left, so the fields come in the tables' order. */
    for (uint32_t left = set->given_at[stage] | missing; left != 0; left &= left - 1) {
        size_t i = (size_t)__builtin_ctz(left);
        const struct field *field = set->fields[i];
        if (!is_given(set, i))
            return refuse(&call->problem, PROBLEM_MISSING_FIELD, field->name,
                          "\"%s\" is missing: give %s.", field->name, field->required);
        if (!read_value(call, field, set->values[i].json, set->slots[i]))
            return false;
    }
    return true;
}
