/* The connections of one I/O thread: how long a client may take over each phase, and how a request
 * waits for a worker. Everything here runs on that thread, but for the waking of a request. */
#ifndef HTTP_CONNECTION_H
#define HTTP_CONNECTION_H

#include "http/request.h"

enum phase {
    PHASE_IDLE,     /* between requests */
    PHASE_READING,  /* from a request's first line until it has a reply, or must wait for one */
    PHASE_WAITING,  /* suspended, until a worker has the answer */
    PHASE_SENDING,  /* the reply */
    PHASE_LINGERING /* finished with, but still reading what the client sends */
};

struct connection {
    struct connection_set *set;
    int socket;
    enum phase phase;
    int64_t deadline;     /* for the phase */
    bool input_ended;     /* the client has left, or has only finished sending */
    bool has_hung_up;     /* we have, and want no more of its input */
    bool is_sending_much; /* it counts among the service's `large_senders` */
    struct request request;
    struct connection *prev, *next, *next_answered;
    struct connection *prev_unsubmitted, *next_unsubmitted; /* the first is null off that list */
};

struct connection_set {
    struct service *service;
    int epoll;   /* reports on each socket, with its struct connection as the data */
    int wake_up; /* an eventfd, with which other threads wake this one */

    struct connection *all;
    struct connection *unsubmitted; /* those that wait, but whose jobs the engine has yet to get */
    int64_t now;            /* as of this turn of the loop, which is near enough for timeouts */
    int64_t next_check;     /* when connection_set_check_times() is due */
    bool has_replied;       /* some request was completed in this turn */
    bool reply_did_not_fit; /* said of the request that the library is just ending */

    pthread_mutex_t lock;        /* guards `answered` alone */
    struct connection *answered; /* those that workers have woken */
};

/* These follow a connection through its life, as libmicrohttpd reports it. */

/* Null if there is no memory. */
struct connection *connection_open(struct connection_set *set, struct MHD_Connection *http);
void connection_begin_request(struct connection *connection, struct MHD_Connection *http,
                              const char *target);
void connection_count_upload(struct connection *connection, size_t bytes);
void connection_wait_for_worker(struct connection *connection);
void connection_begin_reply(struct connection *connection);
void connection_abort_reply(struct connection *connection);
void connection_end_request(struct connection *connection);

/* Frees the connection, now or after it has lingered. */
void connection_close(struct connection *connection);

/* These are for the loop. */

/* The client has stopped sending, or has sent more to a lingering socket. */
void connection_handle_event(struct connection *connection, uint32_t events);

/* Hands waiting requests to the engine, in order, but not for long: some may be left for later. */
void connection_set_submit_jobs(struct connection_set *set);

void connection_set_resume_answered(struct connection_set *set);

/* Ends whatever has run out of time, and sets `next_check`. */
void connection_set_check_times(struct connection_set *set);

/* Resumes every connection that waits for a worker. False if there was none. */
bool connection_set_stop_waiting(struct connection_set *set);

/* Frees those that still linger after the daemon has stopped. */
void connection_set_clear(struct connection_set *set);

#endif
