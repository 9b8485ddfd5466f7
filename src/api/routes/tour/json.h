/* Prints a struct tour_result as JSON. */
#ifndef API_ROUTES_TOUR_JSON_H
#define API_ROUTES_TOUR_JSON_H

#include "base/buffer.h"

void tour_write_json(struct buffer *out, const void *untyped);

#endif
