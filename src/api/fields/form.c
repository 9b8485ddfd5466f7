#include "api/fields/form.h"

#include "api/json/scan.h"

/* Undoes + and %XX. A stray % stays as it is, as in browsers. False if the text holds a NUL. */
static bool decode(char *out, const char *text, const char *end)
{
    for (; text < end; text++) {
        char c = (char)(*text == '+' ? ' ' : *text);
        if (c == '%' && end - text > 2 && text_hex_digit(text[1]) >= 0 &&
            text_hex_digit(text[2]) >= 0) {
            c = (char)(text_hex_digit(text[1]) * 16 + text_hex_digit(text[2]));
            text += 2;
        }
        *out++ = c;
        if (c == '\0')
            return false;
    }
    *out = '\0';
    return true;
}

static cJSON *read_pair(const char *text, const char *end, struct pool *pool,
                        struct problem *problem)
{
    /* The node, then its name and its value, each with a NUL. Decoding never lengthens them. */
    cJSON *pair = pool_take(pool, 1, sizeof *pair + (size_t)(end - text) + 2);
    if (!pair) {
        refuse_no_memory(problem);
        return NULL;
    }
    const char *equals = memchr(text, '=', (size_t)(end - text));
    const char *name_end = equals ? equals : end;
    char *name = (char *)(pair + 1), *value = name + (name_end - text) + 1;
    *pair = (cJSON){.type = cJSON_String, .string = name, .valuestring = value};
    if (!decode(name, text, name_end))
        refuse(problem, PROBLEM_UNKNOWN_FIELD, name, "A field's name holds a NUL character.");
    else if (!decode(value, equals ? equals + 1 : end, end))
        refuse(problem, PROBLEM_INVALID_FIELD, name, "The field's value holds a NUL character.");
    else
        return pair;
    return NULL;
}

const cJSON *form_read(const char *text, size_t length, struct pool *pool, struct problem *problem)
{
    cJSON *form = pool_take(pool, 1, sizeof *form);
    if (!form) {
        refuse_no_memory(problem);
        return NULL;
    }
    *form = (cJSON){.type = cJSON_Object};
    cJSON **link = &form->child;
    size_t pairs = 0;
    for (size_t start = 0, stop; start < length; start = stop + 1) {
        const char *ampersand = memchr(text + start, '&', length - start);
        stop = ampersand ? (size_t)(ampersand - text) : length;
        if (stop == start)
            continue;
        if (++pairs > JSON_MAX_VALUES) {
            refuse(problem, PROBLEM_TOO_LARGE, NULL,
                   "The form holds more than the limit of %d values.", JSON_MAX_VALUES);
            return NULL;
        }
        if (!check_not_stopped(problem, pool->area.context, pairs))
            return NULL;
        cJSON *pair = read_pair(text + start, text + stop, pool, problem);
        if (!pair)
            return NULL;
        if (strcmp(pair->string, "_") != 0) { /* jQuery adds _=<time> to get past caches */
            *link = pair;
            link = &pair->next;
        }
    }
    return form;
}
