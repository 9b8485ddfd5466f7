#include "api/fields/body.h"

#include "api/fields/form.h"
#include "base/array.h"
#include "base/unicode.h"

enum body_kind { BODY_JSON, BODY_FORM, BODY_BARE };

/* Whether a brace opens a pasted tour, as in {1, 30, ...}, {{1, 30}, ...} or {a1, b3, ...}, and not
 * a JSON object, sound or broken. */
static bool opens_a_tour(const char *brace)
{
    const char *first = text_skip_spaces(brace + 1);
    bool may_be_object = text_is_letter(*first) || strchr("\"'}/", *first);
    if (!may_be_object)
        return true;

    /* It is a tour all the same if it starts with a number, a square or null, perhaps in quotes,
     * and no colon follows anywhere. */
    const char *word = *first == '"' ? first + 1 : first;
    bool is_number_or_square =
        text_is_digit(word[0]) || (text_is_letter(word[0]) && text_is_digit(word[1]));
    bool is_null = strncmp(word, "null", strlen("null")) == 0;
    return (is_number_or_square || is_null) && !strchr(word, ':');
}

/* Whether it is a JSON request behind a comment or in a Markdown fence. Read as a pasted tour, it
 * would lose its other fields in silence, so it goes to the JSON reader to be refused. */
static bool wraps_a_request(const char *text)
{
    enum { BYTES_SEARCHED = 1024 }; /* a wrapper is short, and the tour may be very long */
    static const char *const keys[] = {"\"grid\":", "\"moves\":", "\"text\":"};
    size_t length = strnlen(text, BYTES_SEARCHED);
    for (size_t i = 0; i < ARRAY_COUNT(keys); i++)
        if (memmem(text, length, keys[i], strlen(keys[i])))
            return memchr(text, '{', length) != NULL;
    return false;
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* True for moves=a1+b3 or closed=true&..., but not for board=[[... or a title line such as n=8. */
static bool looks_like_form(const char *text, const char *end)
{
    size_t name_length = strspn(text, "abcdefghijklmnopqrstuvwxyz_");
    if (name_length == 0 || text[name_length] != '=')
        return false;
    size_t line_length = strcspn(text, "\r\n");
    if (starts_with(text, "moves=") || starts_with(text, "text=") || memchr(text, '&', line_length))
        return true;
    bool is_one_line = text + line_length >= end;
    return is_one_line && !strchr("[{(", text[name_length + 1]);
}

/* `start` and `end` leave out the spaces around the body. */
static enum body_kind kind_of_body(const char *start, const char *end, bool may_be_bare)
{
    bool has_brace = *start == '{';
    if (may_be_bare && start < end) {
        bool is_bare = has_brace ? opens_a_tour(start) : !looks_like_form(start, end);
        if (is_bare)
            return wraps_a_request(start) ? BODY_JSON : BODY_BARE;
    }
    return has_brace ? BODY_JSON : BODY_FORM;
}

static bool match_json(struct call *call, struct field_set *fields, struct buffer *body)
{
    const cJSON *object = json_read(body->bytes, body->length, &call->pool, &call->problem);
    return object && field_set_match(call, fields, object, FROM_JSON);
}

static bool match_form(struct call *call, struct field_set *fields, const char *text, size_t length,
                       enum field_source source)
{
    const cJSON *form = form_read(text, length, &call->pool, &call->problem);
    return form && field_set_match(call, fields, form, source);
}

/* Treats the body as if {name: body} had been sent. */
static bool match_bare(struct call *call, struct field_set *fields, const struct buffer *body,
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
    const cJSON object = {.type = cJSON_Object, .child = member};
    return field_set_match(call, fields, &object, FROM_JSON);
}

bool body_match_fields(struct call *call, struct field_set *fields, struct buffer *body,
                       const char *bare_field)
{
    if (body->length == 0)
        return true;
    if (!call->body_is_utf8 && !check_status(&call->problem, unicode_convert_to_utf8(body)))
        return false;
    call->body_is_utf8 = true;
    const char *start = text_skip_spaces(body->bytes), *end = body->bytes + body->length;
    while (end > start && text_is_space(end[-1]))
        end--;
    switch (kind_of_body(start, end, bare_field != NULL)) {
    case BODY_JSON:
        return match_json(call, fields, body);
    case BODY_BARE:
        return match_bare(call, fields, body, bare_field);
    default:
        return match_form(call, fields, start, (size_t)(end - start), FROM_FORM);
    }
}

bool query_match_fields(struct call *call, struct field_set *fields, const char *query)
{
    return *query == '\0' || match_form(call, fields, query, strlen(query), FROM_QUERY);
}
