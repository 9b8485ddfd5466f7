#include "http/connection_limits.h"

#include <sys/resource.h>

/* All connections together may take this much memory. */
#define MAX_MEMORY (512 * MIB)

/* libmicrohttpd's default. A larger pool holds larger heads, but cost 27% of the request rate. */
#define POOL_SIZE (32 * KIB)
#define MAX_CONNECTIONS (MAX_MEMORY / POOL_SIZE)

/* What the kernel holds for a client that does not read. It fills its last packet, of up to 64 KiB,
 * before it looks at MAX_UNSENT_SIZE, and keeps a little that has been sent. */
#define SOCKET_BUFFER_SIZE (128 * KIB)

void connection_limits_init(struct connection_limits *limits, size_t own_descriptors)
{
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    rlim_t limit = MAX_CONNECTIONS + own_descriptors;
    if (limit > files.rlim_max)
        limit = files.rlim_max;
    if (setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit, files.rlim_max}) != 0)
        limit = files.rlim_cur;

    /* Under a very low limit, connections still get half. */
    bool is_very_low = limit <= 2 * own_descriptors;
    *limits = (struct connection_limits){.max_connections =
                                             is_very_low ? limit / 2 : limit - own_descriptors};
}

bool connection_limits_reached(struct connection_limits *limits)
{
    size_t connections = atomic_load(&limits->connections);
    size_t memory =
        connections * POOL_SIZE + atomic_load(&limits->large_senders) * SOCKET_BUFFER_SIZE;
    return connections >= limits->max_connections || memory >= MAX_MEMORY;
}
