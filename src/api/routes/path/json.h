/* Prints a struct path_result as JSON. */
#ifndef API_ROUTES_PATH_JSON_H
#define API_ROUTES_PATH_JSON_H

#include "base/buffer.h"

void path_write_json(struct buffer *out, const void *untyped);

#endif
