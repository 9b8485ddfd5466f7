/* The server's life: start the threads, accept connections, drain, and stop. */
#ifndef HTTP_SERVER_H
#define HTTP_SERVER_H

#include "settings/settings.h"

/* Serves until SIGTERM or SIGINT. False if it could not start, having logged why. api_init() must
 * have been called. */
bool server_run(const struct settings *settings);

#endif
