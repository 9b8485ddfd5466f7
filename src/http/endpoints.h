/* Every path that the server answers: the API's routes, and its own pages. */
#ifndef HTTP_ENDPOINTS_H
#define HTTP_ENDPOINTS_H

#include "observe/metrics.h"

struct request;

struct endpoint {
    const char *path; /* also its label in the metrics */
    bool takes_get, takes_post;
    const struct route *route;              /* for questions */
    bool (*serve)(struct request *request); /* for pages */
    struct endpoint_metrics metrics;
};

struct endpoints {
    size_t count;
    struct endpoint all[MOST_ENDPOINTS];
};

void endpoints_init(struct endpoints *endpoints);

/* Never null: an unknown path gets an endpoint that takes no method. */
struct endpoint *endpoints_find(struct endpoints *endpoints, const char *path);

/* The value of an Allow header. */
const char *endpoint_methods(const struct endpoint *endpoint);

#endif
