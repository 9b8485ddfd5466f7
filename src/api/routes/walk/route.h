/* /walk: the piece that chooses evenly among its legal moves, and so never leaves the board. */
#ifndef API_ROUTES_WALK_ROUTE_H
#define API_ROUTES_WALK_ROUTE_H

#include "api/route.h"

extern const struct route walk_route;

#endif
