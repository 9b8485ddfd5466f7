/* How many connections there may be. They need descriptors, and memory that --memory-mb does not
 * cover: libmicrohttpd's pool, and the kernel's copy of what is being sent. */
#ifndef HTTP_CONNECTION_LIMITS_H
#define HTTP_CONNECTION_LIMITS_H

#include <stdatomic.h>
#include <stdbool.h>

#include "base/sizes.h"

/* Any thread may use it; it needs no lock. */
struct connection_limits {
    size_t max_connections;
    atomic_size_t connections;
    atomic_size_t large_senders; /* those that are sending more than MAX_UNSENT_SIZE */
};

/* A socket takes no more from us while it holds this much that it has not sent. Left to itself, it
 * would take megabytes for a client that does not read. */
#define MAX_UNSENT_SIZE (32 * KIB)

/* Raises the process's limit on descriptors as far as is useful and allowed. `own_descriptors` are
 * needed for other things than connections. */
void connection_limits_init(struct connection_limits *limits, size_t own_descriptors);

/* While they are, no client is accepted, and slow ones have to make way. */
bool connection_limits_reached(struct connection_limits *limits);

#endif
