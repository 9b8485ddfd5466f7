#include "support/markup.h"

#include <stdbool.h>
#include <string.h>

enum { MAX_DEPTH = 4 };

static const char name_characters[] = "abcdefghijklmnopqrstuvwxyzB-";

const char *fault_in_lines(const char *text)
{
    for (const char *at = text; *at; at++)
        if ((unsigned char)*at < ' ' && *at != '\n')
            return "a control character";
    return *text && text[strlen(text) - 1] == '\n' ? NULL : "no line end at the end";
}

static bool skip(const char **at, const char *prefix)
{
    bool matches = strncmp(*at, prefix, strlen(prefix)) == 0;
    *at += matches ? strlen(prefix) : 0;
    return matches;
}

/* Null if it is none of those that a picture may have. */
static const char *read_element_name(const char **at)
{
    static const char *const names[] = {"svg", "title", "g", "rect", "circle", "path", "text"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strspn(*at, name_characters) == strlen(names[i]) && skip(at, names[i]))
            return names[i];
    return NULL;
}

static const char *read_attributes(const char **at)
{
    while (skip(at, " ")) {
        *at += strspn(*at, name_characters);
        if (!skip(at, "=") || (**at != '"' && **at != '\''))
            return "a broken attribute";
        const char *value = *at + 1, *end = strchr(value, **at);
        if (!end)
            return "a value with no end";
        size_t length = (size_t)(end - value);
        if (memchr(value, '<', length) || memchr(value, '&', length))
            return "markup in a value";
        if (memmem(value, length, "nan", 3) || memmem(value, length, "inf", 3))
            return "a number that is not finite";
        *at = end + 1;
    }
    return NULL;
}

static const char *read_element(const char **at, int depth)
{
    const char *name = skip(at, "<") ? read_element_name(at) : NULL;
    if (!name || depth > MAX_DEPTH)
        return "an element that should not be there";
    const char *fault = read_attributes(at);
    if (fault || skip(at, "/>"))
        return fault;
    if (!skip(at, ">"))
        return "a broken tag";
    while (!fault) {
        *at += strcspn(*at, "<>&");
        if (skip(at, "</"))
            return skip(at, name) && skip(at, ">") ? NULL : "the wrong closing tag";
        if (!skip(at, "&lt;") && !skip(at, "&gt;") && !skip(at, "&amp;"))
            fault = read_element(at, depth + 1);
    }
    return fault;
}

const char *fault_in_svg(const char *text)
{
    const char *fault = fault_in_lines(text);
    if (!fault)
        fault = read_element(&text, 1);
    return fault || strcmp(text, "\n") == 0 ? fault : "more after the root";
}
