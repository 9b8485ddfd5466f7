/* What all of the server's threads share. */
#ifndef HTTP_SERVICE_H
#define HTTP_SERVICE_H

#include "base/clock.h"
#include "engine/scheduler.h"
#include "http/endpoints.h"
#include "settings/settings.h"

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
