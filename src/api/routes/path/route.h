/* /path: a shortest path between two squares. */
#ifndef API_ROUTES_PATH_ROUTE_H
#define API_ROUTES_PATH_ROUTE_H

#include "api/route.h"

extern const struct route path_route;

#endif
