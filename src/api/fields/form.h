/* Query strings and form bodies, as in n=8&k=3. */
#ifndef API_FIELDS_FORM_H
#define API_FIELDS_FORM_H

#include "api/json/read.h"

/* Reads the pairs into an object of strings that lives in the pool, so that the one field reader
 * serves forms and JSON. Null on a problem. */
const cJSON *form_read(const char *text, size_t length, struct pool *pool, struct problem *problem);

#endif
