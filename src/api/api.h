/* The API as a whole: its start-up, and its list of routes. */
#ifndef API_API_H
#define API_API_H

#include "api/route.h"

/* Call it once, before threads start. */
void api_init(void);

size_t api_route_count(void);
const struct route *api_route_at(size_t index);

/* For asking questions with no HTTP server, as the tests and fuzzers do. Null if no route has that
 * path. */
const struct route *api_find_route(const char *path);

#endif
