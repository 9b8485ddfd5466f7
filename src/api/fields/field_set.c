#include "api/fields/field_set.h"

#include <assert.h>

void fields_begin(struct field_set *set, const char *route)
{
    set->route = route;
    set->count = 0;
}

void fields_offer(struct field_set *set, const struct field *table, void *target)
{
    for (const struct field *field = table; field->name; field++) {
        assert(set->count < MOST_FIELDS);
        set->offered[set->count++] =
            (struct offered_field){.field = field, .slot = (char *)target + field->offset};
    }
}

static bool is_named(const char *name, const char *wanted)
{
    return name && name[0] == wanted[0] && strcmp(name, wanted) == 0;
}

static struct offered_field *find_field(struct field_set *set, const char *name)
{
    for (size_t i = 0; i < set->count; i++)
        if (is_named(set->offered[i].field->name, name) ||
            is_named(set->offered[i].field->alias, name))
            return &set->offered[i];
    return NULL;
}

static bool refuse_unknown(struct call *call, const struct field_set *set, const char *name,
                           enum field_source source)
{
    struct excerpt shown = text_excerpt(name, strlen(name));
    if (source != FROM_JSON && strpbrk(name, "{\"'"))
        return refuse(&call->problem, PROBLEM_UNKNOWN_FIELD, name,
                      "\"%s\" was read as the name of a form field. To send JSON, send an object, "
                      "with { as the first character of the body.",
                      shown.text);
    const char *nearest = NULL;
    size_t least_distance = SIZE_MAX;
    struct name_list names = {""};
    for (size_t i = 0; i < set->count; i++) {
        const char *candidate = set->offered[i].field->name;
        size_t distance = text_edit_distance(name, candidate);
        if (!nearest || distance < least_distance) {
            nearest = candidate;
            least_distance = distance;
        }
        name_list_add(&names, candidate);
    }
    return refuse(&call->problem, PROBLEM_UNKNOWN_FIELD, name,
                  "%s has no field \"%s\"; the nearest is \"%s\". Its fields are: %s.", set->route,
                  shown.text, nearest, names.text);
}

/* Collects a form's values for a list in an array, so that its key may repeat. */
static bool add_repeat(struct call *call, struct offered_field *offered, const cJSON *member)
{
    cJSON *nodes = pool_take(&call->pool, offered->value ? 1 : 2, sizeof *nodes);
    if (!nodes)
        return refuse_no_memory(&call->problem);
    nodes[0] = (cJSON){.type = cJSON_String, .valuestring = member->valuestring};
    if (offered->value) {
        offered->last_repeat->next = nodes;
    } else {
        nodes[1] = (cJSON){.type = cJSON_Array, .child = nodes};
        offered->value = &nodes[1];
    }
    offered->last_repeat = nodes;
    return true;
}

bool fields_gather(struct call *call, struct field_set *set, const cJSON *object,
                   enum field_source source)
{
    for (const cJSON *member = object->child; member; member = member->next) {
        struct offered_field *offered = find_field(set, member->string);
        if (!offered)
            return refuse_unknown(call, set, member->string, source);
        if (member->type == cJSON_NULL)
            continue;
        const struct field *field = offered->field;
        bool may_repeat = source != FROM_JSON && field->type->is_list;
        if (offered->value && !(may_repeat && offered->last_repeat))
            return refuse(&call->problem, PROBLEM_DUPLICATE_FIELD, field->name,
                          "\"%s\" is given twice; give it once.", field->name);
        if ((source != FROM_JSON && field->type->json_only) ||
            (source == FROM_QUERY && field->type->body_only))
            return refuse(&call->problem, PROBLEM_INVALID_FIELD, field->name,
                          "\"%s\" cannot be sent in a %s; POST it in a JSON object.", field->name,
                          source == FROM_QUERY ? "query" : "form");
        if (!may_repeat)
            offered->value = member;
        else if (!add_repeat(call, offered, member))
            return false;
    }
    return true;
}

bool fields_read(struct call *call, const struct field_set *set, enum field_stage stage)
{
    for (size_t i = 0; i < set->count; i++) {
        const struct offered_field *offered = &set->offered[i];
        const struct field *field = offered->field;
        if (!offered->value && field->required && stage == AFTER_BOARD)
            return refuse(&call->problem, PROBLEM_MISSING_FIELD, field->name,
                          "\"%s\" is missing: give %s.", field->name, field->required);
        if (offered->value && field->type->stage == stage &&
            !field->type->read(call, field, offered->value, offered->slot))
            return false;
    }
    return true;
}
