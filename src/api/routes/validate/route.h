/* /tour/validate: whether a tour is one, and if not, its first fault. */
#ifndef API_ROUTES_VALIDATE_ROUTE_H
#define API_ROUTES_VALIDATE_ROUTE_H

#include "api/route.h"

extern const struct route validate_route;

#endif
