/* Query strings and form bodies, as in n=8&k=3. */
#ifndef API_FIELDS_FORM_H
#define API_FIELDS_FORM_H

#include "api/json/read.h"

/* Reads the pairs into a JSON object of strings, so that forms and JSON can share the code that
 * reads fields. The object lives in the pool. Null on a problem. */
const cJSON *form_read(const char *text, size_t length, struct pool *pool, struct problem *problem);

#endif
