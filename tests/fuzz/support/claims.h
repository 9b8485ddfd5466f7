/* What an answer says, held against the board that it was asked of. */
#ifndef TESTS_FUZZ_SUPPORT_CLAIMS_H
#define TESTS_FUZZ_SUPPORT_CLAIMS_H

#include <cJSON.h>

#include "api/call.h"

/* Aborts if the answer to a solved call is wrong in a way that is cheap to see. */
void check_claims(const struct call *call, const cJSON *answer);

static inline const cJSON *member(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

#endif
