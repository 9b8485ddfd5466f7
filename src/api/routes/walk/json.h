#ifndef API_ROUTES_WALK_JSON_H
#define API_ROUTES_WALK_JSON_H

#include "base/buffer.h"

/* Prints a struct walk_result. */
void walk_write_json(struct buffer *out, const void *untyped);

#endif
