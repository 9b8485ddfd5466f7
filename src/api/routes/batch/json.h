/* Prints a struct batch_result as JSON. */
#ifndef API_ROUTES_BATCH_JSON_H
#define API_ROUTES_BATCH_JSON_H

#include "base/buffer.h"

void batch_write_json(struct buffer *out, const void *untyped);

#endif
