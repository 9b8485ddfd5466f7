#include "api/problem.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

#include "api/json/write.h"

static const struct kind {
    const char *type, *code;
    unsigned status;
    const char *title;
} kinds[] = {[PROBLEM_NONE] = {.status = 200},
#define AS_KIND(name, code, status, title) \
    [PROBLEM_##name] = {"urn:knightd:problem:" code, code, status, title},
             PROBLEMS(AS_KIND)
#undef AS_KIND
};

/* A message quotes what was sent, and is shown on terminals, where a control character is a
 * command. Those past ASCII take two bytes. */
static void hide_controls(char *text)
{
    for (unsigned char *at = (unsigned char *)text; *at; at++) {
        if (at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0)
            at[0] = at[1] = '?';
        else if (*at < ' ' || *at == 0x7F)
            *at = text_is_space((char)*at) ? ' ' : '?';
    }
}

bool refuse(struct problem *problem, enum problem_code code, const char *field, const char *format,
            ...)
{
    assert(code != PROBLEM_NONE);
    problem->code = code;
    problem->field = field ? text_excerpt(field, strlen(field)) : (struct excerpt){{0}};
    problem->line = 0;
    problem->advice = (struct advice){0};
    problem->tours = NULL;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem->detail, sizeof problem->detail, format, arguments);
    va_end(arguments);
    hide_controls(problem->detail);
    return false;
}

bool refuse_at_line(struct problem *problem, enum problem_code code, const char *field, size_t line,
                    const char *detail)
{
    refuse(problem, code, field, "%s", detail);
    problem->line = line;
    return false;
}

bool problem_advise(struct problem *problem, enum cure cure)
{
    advice_add(&problem->advice, problem->detail, sizeof problem->detail, cure);
    return false;
}

bool refuse_no_memory(struct problem *problem)
{
    return refuse(problem, PROBLEM_OVERLOADED, NULL,
                  "There is not enough free memory for this request now. Try again shortly.");
}

bool check_status(struct problem *problem, knight_status status)
{
    switch (status) {
    case KNIGHT_OK:
        return true;
    case KNIGHT_NO_MEMORY:
        return refuse_no_memory(problem);
    case KNIGHT_STOPPED:
        return refuse(problem, PROBLEM_DEADLINE_EXCEEDED, NULL,
                      "The answer was not found within the server's time limit. Ask a smaller "
                      "question, or try again when the server is less busy.");
    default: /* a route should have refused this first, with a better message */
        return refuse(problem,
                      status == KNIGHT_TOO_LARGE ? PROBLEM_TOO_LARGE : PROBLEM_INVALID_FIELD, NULL,
                      "The solver refused: %s.", knight_status_text(status));
    }
}

bool refuse_notation(struct problem *problem, enum problem_code code, const char *field,
                     const struct notation_error *error)
{
    assert(error->status != KNIGHT_OK);
    if (error->status == KNIGHT_INVALID) {
        refuse_at_line(problem, code, field, error->line, error->message);
        problem->advice = error->advice;
        return false;
    }
    if (error->status == KNIGHT_TOO_LARGE)
        return refuse(problem, PROBLEM_TOO_LARGE, field, "%s", error->message);
    return check_status(problem, error->status);
}

unsigned problem_status(const struct problem *problem)
{
    return kinds[problem->code].status;
}

void message_write_json(struct buffer *out, const char *key, const char *message,
                        struct advice advice)
{
    json_string(out, key, message);
    if (!advice.cures)
        return;
    char cause[MESSAGE_SIZE];
    snprintf(cause, sizeof cause, "%.*s", (int)advice.cause_length, message);
    json_open(out, "advice", '{');
    json_string(out, "cause", cause);
    json_open(out, "cures", '[');
    for (enum cure cure = 0; cure < CURE_COUNT; cure++)
        if (advice.cures >> cure & 1)
            json_string(out, NULL, cure_code(cure));
    json_close(out, ']');
    json_close(out, '}');
}

void problem_write(const struct problem *problem, struct buffer *out)
{
    assert(problem->code != PROBLEM_NONE);
    const struct kind *kind = &kinds[problem->code];
    json_open(out, NULL, '{');
    json_string(out, "type", kind->type);
    json_string(out, "title", kind->title);
    json_integer(out, "status", kind->status);
    message_write_json(out, "detail", problem->detail, problem->advice);
    json_string(out, "code", kind->code);
    if (problem->field.text[0])
        json_string(out, "field", problem->field.text);
    if (problem->line > 0)
        json_integer(out, "line", (int64_t)problem->line);
    if (problem->tours) {
        json_key(out, "tours");
        buffer_add_text(out, problem->tours);
    }
    json_close(out, '}');
}
