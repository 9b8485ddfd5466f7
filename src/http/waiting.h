/* How a request waits for its job: suspended, handed to the engine, and resumed when the job is
 * done or the wait is interrupted. These run on the connection's I/O thread. */
#ifndef HTTP_WAITING_H
#define HTTP_WAITING_H

#include "http/connection.h"

/* Suspends the connection. The engine gets its job in waiting_submit_jobs(). */
void waiting_begin(struct connection *connection);

/* Hands jobs to the engine, but not for long: some may be left for the loop's next turn. */
void waiting_submit_jobs(struct connection_set *set);

void waiting_resume_answered(struct connection_set *set);

/* Resumes a waiting connection without an answer, unless one has just come. */
void waiting_interrupt(struct connection *connection, enum interruption why);

/* epoll has reported that a waiting client has left, or has finished sending. */
void waiting_handle_end_of_input(struct connection *connection, uint32_t events);

/* Resumes every connection that waits. False if there was none. */
bool waiting_stop_all(struct connection_set *set);

#endif
