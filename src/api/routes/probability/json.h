/* Prints a struct probability_result as JSON. */
#ifndef API_ROUTES_PROBABILITY_JSON_H
#define API_ROUTES_PROBABILITY_JSON_H

#include "base/buffer.h"

void probability_write_json(struct buffer *out, const void *untyped);

#endif
