/* Asks the API a question on a small allowance of memory and work, and aborts unless the reply is
 * sound. The allowance is counted, not timed, so an input always does the same. */
#ifndef TESTS_FUZZ_SUPPORT_REPLY_H
#define TESTS_FUZZ_SUPPORT_REPLY_H

#include <cJSON.h>

#include "api/api.h"
#include "fuzz/support/fuzz.h"

struct reply {
    unsigned status;
    bool cut_short; /* the allowance ran out */
    char *text;
    cJSON *json; /* null for a picture */
};

/* Free the reply with reply_clear(). */
struct reply reply_to(const struct route *route, const char *query, const void *body,
                      size_t length);

/* Unless either was cut short, they are the same bytes. `change` is for the message. */
void reply_require_same(const struct reply *first, const struct reply *second, const char *change);

void reply_clear(struct reply *reply);

/* Cuts "/route?query" in two. Null if there is no such route. */
const struct route *split_target(char *target, const char **query);

#endif
