/* /batch: many questions in one request. A bad item fails alone. */
#ifndef API_ROUTES_BATCH_ROUTE_H
#define API_ROUTES_BATCH_ROUTE_H

#include "api/route.h"

extern const struct route batch_route;

#endif
