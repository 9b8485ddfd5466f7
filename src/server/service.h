/* What all of the server's threads share. */
#ifndef SERVER_SERVICE_H
#define SERVER_SERVICE_H

#include "server/clock.h"
#include "server/endpoints.h"
#include "server/settings.h"
#include "server/workers.h"

struct service {
    const struct settings *settings;
    struct job_resources resources;
    struct workers workers;
    struct endpoints endpoints;

    atomic_bool draining;
    atomic_size_t accepted_requests; /* begun before the drain, and not yet sent */
    atomic_size_t connections;
    size_t connection_limit;

    uint64_t id_prefix; /* random, so that replicas make different request ids */
    _Atomic uint64_t next_id;
};

#endif
