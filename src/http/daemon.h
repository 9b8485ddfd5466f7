/* The glue to libmicrohttpd: its options, and its callbacks. */
#ifndef HTTP_DAEMON_H
#define HTTP_DAEMON_H

#include "http/connection.h"

/* A daemon with no listener and no thread of its own, whose connections join the set. Null on
 * failure. */
struct MHD_Daemon *daemon_start(struct connection_set *set);

#endif
