#include "api/fields/body.h"

#include "api/fields/form.h"

static bool gather_form(struct call *call, struct field_set *fields, const char *text,
                        size_t length, enum field_source source)
{
    const cJSON *form = form_read(text, length, &call->pool, &call->problem);
    return form && fields_gather(call, fields, form, source);
}

bool query_gather(struct call *call, struct field_set *fields, const char *query)
{
    return *query == '\0' || gather_form(call, fields, query, strlen(query), FROM_QUERY);
}

/* As in {1, 30, ...}, {{1, 30}, ...} or {a1, b3, ...}. */
static bool opens_a_tour(const char *brace)
{
    const char *next = text_skip_spaces(brace + 1);
    const char *name = next + (*next == '"');
    if (!text_is_letter(*next) && !strchr("\"'}/", *next))
        return true;
    return (text_is_digit(name[text_is_letter(*name)]) || strncmp(name, "null", 4) == 0) &&
           !strchr(name, ':');
}

/* A JSON request behind a comment or in a Markdown fence. Read as a pasted tour, it would lose its
 * other fields in silence. */
static bool wraps_a_request(const char *text)
{
    static const char *const keys[] = {"\"grid\":", "\"moves\":", "\"text\":"};
    size_t length = strnlen(text, 1024);
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        if (memmem(text, length, keys[i], strlen(keys[i])))
            return memchr(text, '{', length);
    return false;
}

/* As in moves=a1+b3 or closed=true&..., but not board=[[... or a title such as n=8. */
static bool looks_like_form(const char *text, const char *end)
{
    size_t name = strspn(text, "abcdefghijklmnopqrstuvwxyz_"), line = strcspn(text, "\r\n");
    if (name == 0 || text[name] != '=')
        return false;
    if (strncmp(text, "moves=", name + 1) == 0 || strncmp(text, "text=", name + 1) == 0 ||
        memchr(text, '&', line))
        return true;
    return text + line >= end && !strchr("[{(", text[name + 1]);
}

static bool gather_bare(struct call *call, struct field_set *fields, const struct buffer *body,
                        const char *name)
{
    if (strlen(body->bytes) != body->length)
        return refuse(
            &call->problem, PROBLEM_UNREADABLE_TOUR, name,
            "The body is not text: it has a NUL at byte %zu. Save a spreadsheet as CSV first.",
            strlen(body->bytes));
    cJSON *member = pool_take(&call->pool, 1, sizeof *member);
    if (!member)
        return refuse_no_memory(&call->problem);
    *member = (cJSON){.type = cJSON_String, .string = (char *)name, .valuestring = body->bytes};
    return fields_gather(call, fields, &(cJSON){.type = cJSON_Object, .child = member}, FROM_JSON);
}

bool body_gather(struct call *call, struct field_set *fields, struct buffer *body,
                 const char *bare_field)
{
    if (body->length == 0)
        return true;
    if (!text_normalize(body))
        return refuse_no_memory(&call->problem);
    const char *start = text_skip_spaces(body->bytes), *end = body->bytes + body->length;
    while (end > start && text_is_space(end[-1]))
        end--;
    bool is_bare = bare_field && start < end &&
                   (*start == '{' ? opens_a_tour(start) : !looks_like_form(start, end));
    if (is_bare ? wraps_a_request(start) : *start == '{') {
        const cJSON *object = json_read(body->bytes, body->length, &call->pool, &call->problem);
        return object && fields_gather(call, fields, object, FROM_JSON);
    }
    if (is_bare)
        return gather_bare(call, fields, body, bare_field);
    return gather_form(call, fields, start, (size_t)(end - start), FROM_FORM);
}
