/* An I/O thread: one libmicrohttpd daemon, driven by an epoll loop of our own.
 *
 * The library's own epoll thread stalls when exactly 128 events are ready, its poll thread slows
 * with every idle connection, and its thread pool spreads connections badly. */
#ifndef HTTP_LOOP_H
#define HTTP_LOOP_H

#include "http/request.h"

struct loop {
    struct service *service;
    struct MHD_Daemon *daemon;
    pthread_t thread;
    bool started, is_busy;
    bool has_replied; /* in this turn */
    int epoll, wake_up, arrivals[2];
    atomic_bool stopping;

    struct connection *connections;
    int64_t now;        /* as of this turn, which is near enough for timeouts */
    int64_t next_check; /* no connection runs out of time before this */

    pthread_mutex_t lock;
    struct connection *answered; /* by workers; under the lock */
};

/* After a failure too, loop_stop() cleans up. */
bool loop_start(struct loop *loop, struct service *service);

/* Hands over an accepted socket. Any thread may call it. */
void loop_adopt(struct loop *loop, int socket, union socket_address address);

/* Tells the requests that still wait that the server is stopping, and closes every connection. */
void loop_stop(struct loop *loop);

#endif
