/* Prints a struct validate_result as JSON. */
#ifndef API_ROUTES_VALIDATE_JSON_H
#define API_ROUTES_VALIDATE_JSON_H

#include "base/buffer.h"

void validate_write_json(struct buffer *out, const void *untyped);

#endif
