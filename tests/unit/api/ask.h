/* Asks the API a question, with no server between. To keep the tests legible, ' stands for " in
 * the bodies and in what is expected of the answers. */
#ifndef TESTS_UNIT_API_ASK_H
#define TESTS_UNIT_API_ASK_H

#include <cJSON.h>

#include "api/api.h"
#include "support/test.h"

/* Valid until the next question. */
struct outcome {
    unsigned status;
    const char *text;
    const cJSON *json; /* null for a picture */
};

/* `target` is a path with or without a query. The bytes go as they are. */
struct outcome ask_bytes(const char *target, const char *body, size_t length);

struct outcome ask(const char *target, const char *body);

struct example {
    const char *target, *body;
    unsigned status;
    const char *holds[4]; /* pieces of the answer's text */
};

void expect_example(const struct example *example);

#define EXPECT_EXAMPLES(...)                             \
    do {                                                 \
        const struct example examples[] = {__VA_ARGS__}; \
        for (size_t i = 0; i < COUNT(examples); i++)     \
            expect_example(&examples[i]);                \
    } while (0)

#define INVALID(field) 400, "'code':'invalid_field','field':'" field "'"
#define MISSING(field) 400, "'code':'missing_field','field':'" field "'"
#define TOO_LARGE(field) 422, "'code':'too_large','field':'" field "'"

const cJSON *member(const cJSON *object, const char *name);

/* A long body, valid until the next call. */
const char *repeated(const char *start, const char *part, int times, const char *end);

#endif
