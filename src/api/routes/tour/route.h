/* /tour: builds a tour, or says why there is none. */
#ifndef API_ROUTES_TOUR_ROUTE_H
#define API_ROUTES_TOUR_ROUTE_H

#include "api/route.h"

extern const struct route tour_route;

#endif
