/* /probability: the chance that k random moves never leave the board. */
#ifndef API_ROUTES_PROBABILITY_ROUTE_H
#define API_ROUTES_PROBABILITY_ROUTE_H

#include "api/route.h"

extern const struct route probability_route;

#endif
