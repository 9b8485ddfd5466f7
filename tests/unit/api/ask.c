#include "unit/api/ask.h"

#include <stdio.h>
#include <stdlib.h>

#include "support/markup.h"

__attribute__((constructor)) static void start_api(void)
{
    api_init();
}

static char *with_double_quotes(const char *text)
{
    char *copy = strdup(text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    return copy;
}

struct outcome ask_bytes(const char *target, const char *body, size_t length)
{
    static struct buffer answer;
    static cJSON *tree;
    char path[32];
    size_t path_length = strcspn(target, "?");
    snprintf(path, sizeof path, "%.*s", (int)path_length, target);

    struct buffer bytes = {0};
    struct call call;
    buffer_add(&bytes, body, length);
    buffer_rewind(&answer, 0);
    call_init(&call, api_find_route(path), NULL);
    if (!route_parse(&call, target[path_length] ? target + path_length + 1 : "", &bytes) ||
        !route_answer(&call, &answer))
        problem_write(&call.problem, &answer);
    call_clear(&call);
    buffer_clear(&bytes);

    cJSON_Delete(tree);
    tree = NULL;
    if (format_is_picture(call.format) && !call.problem.code) {
        const char *text = buffer_text(&answer);
        const char *fault = call.format == FORMAT_SVG ? fault_in_svg(text) : fault_in_lines(text);
        EXPECT(!fault, "%s has %s", target, fault);
        return (struct outcome){.status = 200, .text = text};
    }
    tree = cJSON_ParseWithOpts(buffer_text(&answer), NULL, true);
    EXPECT(tree, "the answer is not JSON: %.500s", answer.bytes);
    return (struct outcome){problem_status(&call.problem), answer.bytes, tree};
}

struct outcome ask(const char *target, const char *body)
{
    char *quoted = with_double_quotes(body);
    struct outcome outcome = ask_bytes(target, quoted, strlen(quoted));
    free(quoted);
    return outcome;
}

void expect_example(const struct example *example)
{
    struct outcome outcome = ask(example->target, example->body);
    EXPECT(outcome.status == example->status, "%s %.500s gave %u: %.900s", example->target,
           example->body, outcome.status, outcome.text);
    for (size_t i = 0; i < COUNT(example->holds) && example->holds[i]; i++) {
        char *piece = with_double_quotes(example->holds[i]);
        EXPECT(strstr(outcome.text, piece), "%s %.500s lacks %s: %.900s", example->target,
               example->body, piece, outcome.text);
        free(piece);
    }
}

const cJSON *member(const cJSON *object, const char *name)
{
    const cJSON *found = cJSON_GetObjectItemCaseSensitive(object, name);
    EXPECT(found, "no member %s", name);
    return found;
}

const char *repeated(const char *start, const char *part, int times, const char *end)
{
    static struct buffer text;
    buffer_rewind(&text, 0);
    buffer_add_text(&text, start);
    for (int i = 0; i < times; i++)
        buffer_add_text(&text, part);
    buffer_add_text(&text, end);
    return buffer_text(&text);
}
