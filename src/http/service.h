/* What all of the server's threads share. Each member is either atomic, or constant once the
 * threads have started, or has a lock of its own inside. */
#ifndef HTTP_SERVICE_H
#define HTTP_SERVICE_H

#include "engine/engine.h"
#include "http/connection_limits.h"
#include "http/endpoints.h"
#include "settings/settings.h"

struct service {
    const struct settings *settings;
    struct engine engine;
    struct endpoints endpoints;

    atomic_bool draining;            /* a signal has come, and new questions are refused */
    atomic_size_t accepted_requests; /* begun before the drain, and not yet sent */
    struct connection_limits limits;

    uint64_t id_prefix; /* random, so that replicas make different request ids */
    _Atomic uint64_t next_id;
};

#endif
