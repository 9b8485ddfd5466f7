/* The routes that put one question to a solver. They are what a batch may hold. */
#ifndef API_ROUTES_SOLVER_ROUTES_H
#define API_ROUTES_SOLVER_ROUTES_H

#include "api/route.h"

extern const struct route *const solver_routes[];
extern const size_t solver_route_count;

/* Null if none has that path. */
const struct route *solver_route_find(const char *path);

#endif
