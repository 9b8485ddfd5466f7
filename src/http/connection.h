/* A loop's connections: libmicrohttpd's callbacks, waiting for workers, and how long a client may
 * take. All of it runs on the loop's own thread. */
#ifndef HTTP_CONNECTION_H
#define HTTP_CONNECTION_H

#include "http/loop.h"

/* A daemon with no listener and no thread. Null on failure. */
struct MHD_Daemon *connections_start_daemon(struct loop *loop);

/* The client has stopped sending, or has sent more to a socket that lingers after its close. */
void connection_handle_event(struct connection *connection, uint32_t events);

void connections_resume_answered(struct loop *loop);

/* Ends what has run out of time, and sets the loop's `next_check`. */
void connections_check_time(struct loop *loop);

/* Resumes every connection that waits for a worker. False if there was none. */
bool connections_stop_waiting(struct loop *loop);

void connections_close_lingering(struct loop *loop);

#endif
