/* Query strings, through to the answer. An input is "/route?query". */
#include "fuzz/support/reply.h"

/* Escaping every letter and digit that is not already part of an escape changes nothing. */
static void ask_escaped(const struct route *route, const char *query, const struct reply *plain)
{
    struct buffer escaped = {0};
    for (const char *c = query; *c; c++) {
        bool in_escape = (c > query && c[-1] == '%') || (c > query + 1 && c[-2] == '%');
        if (!in_escape && (text_is_letter(*c) || text_is_digit(*c)))
            buffer_printf(&escaped, "%%%02X", *c);
        else
            buffer_add(&escaped, c, 1);
    }
    struct reply reply = reply_to(route, buffer_text(&escaped), NULL, 0);
    reply_require_same(plain, &reply, "Escaping");
    reply_clear(&reply);
    buffer_clear(&escaped);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *target = fuzz_text(data, size);
    const char *query;
    const struct route *route = split_target(target, &query);
    if (route) {
        struct reply reply = reply_to(route, query, NULL, 0);
        if (reply.status == 200)
            ask_escaped(route, query, &reply);
        reply_clear(&reply);
    }
    free(target);
    return 0;
}
