/* The listening socket, and the probe that --health-check sends to it. */
#ifndef HTTP_LISTENER_H
#define HTTP_LISTENER_H

#include "settings/settings.h"

/* A socket that does not block, or -1. It logs where it listens, or why it cannot. */
int listener_open(const struct settings *settings);

/* Whether a server with these settings answers /healthz. */
bool listener_is_healthy(const struct settings *settings);

#endif
