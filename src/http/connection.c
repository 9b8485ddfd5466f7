#include "http/connection.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

/* libmicrohttpd's timeout counts only silence, which a client can dodge by dripping. So each phase
 * as a whole has the idle timeout too, plus the time that its bytes take at this rate. */
#define SLOWEST_BYTES_PER_SECOND 65536
#define CHECK_INTERVAL (250 * MILLISECOND)
#define CROWDED_IDLE_TIME SECOND
#define LINGER_TIME (5 * SECOND)
#define END_OF_INPUT (EPOLLRDHUP | EPOLLONESHOT)

enum phase {
    IDLE,     /* between requests */
    ACTIVE,   /* reading a request or sending a reply */
    WAITING,  /* suspended, for a worker */
    LINGERING /* closed, but reading what the client still sends: a reset could lose the reply */
};

struct connection {
    struct loop *loop;
    int socket;
    enum phase phase;
    int64_t due;      /* when the phase runs out of time */
    bool input_ended; /* the client has left, or has only finished sending */
    struct request request;
    struct connection *prev, *next, *next_answered;
};

static int64_t idle_timeout(const struct loop *loop)
{
    return loop->service->settings->idle_timeout_s * SECOND;
}

static int64_t after_idle_timeout(const struct loop *loop)
{
    return loop->now + idle_timeout(loop);
}

static int64_t time_for(size_t bytes)
{
    return (int64_t)bytes * (SECOND / SLOWEST_BYTES_PER_SECOND);
}

static void enter(struct connection *connection, enum phase phase, int64_t due)
{
    connection->phase = phase;
    connection->due = due;
    if (due < connection->loop->next_check)
        connection->loop->next_check = due;
}

static bool watch(struct connection *connection, int operation, uint32_t events)
{
    struct epoll_event event = {.events = events, .data.ptr = connection};
    return epoll_ctl(connection->loop->epoll, operation, connection->socket, &event) == 0;
}

/* The one function here that runs on a worker. */
static void announce_answer(struct waiter *waiter)
{
    struct connection *connection =
        (struct connection *)((char *)waiter - offsetof(struct connection, request.waiter));
    struct loop *loop = connection->loop;
    pthread_mutex_lock(&loop->lock);
    LL_PREPEND2(loop->answered, connection, next_answered);
    eventfd_write(loop->wake_up, 1); /* under the lock, or the loop might have stopped by now */
    pthread_mutex_unlock(&loop->lock);
}

/* A suspended connection never times out, and libmicrohttpd does not see its client leave. */
static void suspend(struct connection *connection)
{
    MHD_suspend_connection(connection->request.http);
    watch(connection, EPOLL_CTL_MOD, END_OF_INPUT);
    enter(connection, WAITING, connection->request.deadline);
}

static void resume(struct connection *connection)
{
    enter(connection, ACTIVE, after_idle_timeout(connection->loop));
    MHD_resume_connection(connection->request.http);
}

static void interrupt(struct connection *connection, enum interruption why)
{
    if (workers_leave(&connection->loop->service->workers, &connection->request.waiter)) {
        connection->request.interruption = why;
        resume(connection);
    }
}

void connections_resume_answered(struct loop *loop)
{
    pthread_mutex_lock(&loop->lock);
    struct connection *answered = loop->answered;
    loop->answered = NULL;
    pthread_mutex_unlock(&loop->lock);
    for (; answered; answered = answered->next_answered)
        resume(answered);
}

bool connections_stop_waiting(struct loop *loop)
{
    bool found = false;
    for (struct connection *connection = loop->connections; connection;
         connection = connection->next) {
        if (connection->phase == WAITING) {
            interrupt(connection, SERVER_STOPPING);
            found = true;
        }
    }
    connections_resume_answered(loop);
    return found;
}

static void destroy(struct connection *connection)
{
    struct loop *loop = connection->loop;
    if (connection->phase == LINGERING) {
        watch(connection, EPOLL_CTL_DEL, 0);
        close(connection->socket);
    }
    DL_DELETE(loop->connections, connection);
    atomic_fetch_sub(&loop->service->connections, 1);
    free(connection);
}

void connections_close_lingering(struct loop *loop)
{
    struct connection *connection, *next;
    DL_FOREACH_SAFE (loop->connections, connection, next)
        destroy(connection);
}

/* A client that has only finished sending looks like one that has left. An interim reply tells
 * them apart: the first ignores it, and the second answers with a reset. */
static bool probe_half_close(struct connection *connection)
{
    static const char interim[] = "HTTP/1.1 100 Continue\r\n\r\n";
    return connection->request.is_http_1_1 && watch(connection, EPOLL_CTL_MOD, EPOLLONESHOT) &&
           send(connection->socket, interim, sizeof interim - 1, MSG_NOSIGNAL) ==
               sizeof interim - 1;
}

void connection_handle_event(struct connection *connection, uint32_t events)
{
    connection->input_ended = true;
    if (connection->phase == WAITING) {
        if ((events & (EPOLLHUP | EPOLLERR)) || !probe_half_close(connection))
            interrupt(connection, CLIENT_LEFT);
    } else if (connection->phase == LINGERING) {
        char unwanted[65536];
        ssize_t got = recv(connection->socket, unwanted, sizeof unwanted, MSG_DONTWAIT);
        if (got == 0 || (got < 0 && errno != EAGAIN))
            destroy(connection);
    }
}

/* libmicrohttpd misses an end of input that comes together with the last bytes, and would wait out
 * the idle timeout for more. This makes the socket report it again, and discards nothing. */
static void repeat_end_of_input(const struct connection *connection)
{
    if (connection->input_ended && (connection->phase == IDLE || connection->phase == ACTIVE))
        shutdown(connection->socket, SHUT_RD);
}

void connections_check_time(struct loop *loop)
{
    int64_t now = loop->now;
    bool crowded = atomic_load(&loop->service->connections) >= loop->service->connection_limit;
    loop->next_check = now + CHECK_INTERVAL;
    struct connection *connection, *next;
    DL_FOREACH_SAFE (loop->connections, connection, next) {
        repeat_end_of_input(connection);
        int64_t due = connection->due;
        if (crowded && connection->phase == IDLE) /* make room for clients that have work */
            due += CROWDED_IDLE_TIME - idle_timeout(loop);
        if (due > now && connection->phase == WAITING && due < loop->next_check)
            loop->next_check = due;
        if (due > now)
            continue;
        if (connection->phase == WAITING)
            interrupt(connection, DEADLINE_PASSED);
        else if (connection->phase == LINGERING)
            destroy(connection);
        else
            shutdown(connection->socket, SHUT_RDWR); /* libmicrohttpd notices, and cleans up */
    }
}

static struct connection *open_connection(struct loop *loop, struct MHD_Connection *http)
{
    struct connection *connection = calloc(1, sizeof *connection);
    if (!connection)
        return NULL;
    connection->loop = loop;
    connection->socket =
        MHD_get_connection_info(http, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    enter(connection, IDLE, after_idle_timeout(loop));
    watch(connection, EPOLL_CTL_ADD, END_OF_INPUT);
    DL_APPEND(loop->connections, connection);
    atomic_fetch_add(&loop->service->connections, 1);
    return connection;
}

static void close_connection(struct connection *connection)
{
    request_end(&connection->request);
    watch(connection, EPOLL_CTL_DEL, 0);
    if (connection->request.body_unread) {
        connection->socket = fcntl(connection->socket, F_DUPFD_CLOEXEC, 0);
        enter(connection, LINGERING, connection->loop->now + LINGER_TIME);
    }
    if (connection->phase != LINGERING || !watch(connection, EPOLL_CTL_ADD, EPOLLIN))
        destroy(connection);
}

static void on_connection(void *loop, struct MHD_Connection *http, void **connection,
                          enum MHD_ConnectionNotificationCode code)
{
    if (code == MHD_CONNECTION_NOTIFY_STARTED)
        *connection = open_connection(loop, http);
    else if (*connection)
        close_connection(*connection);
}

static void *on_request_line(void *untyped, const char *target, struct MHD_Connection *http)
{
    struct loop *loop = untyped;
    struct connection *connection =
        MHD_get_connection_info(http, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (!connection || !target)
        return NULL;
    request_begin(&connection->request, loop->service, http, target);
    connection->request.waiter.wake = announce_answer;
    enter(connection, ACTIVE, after_idle_timeout(loop));
    return connection;
}

static enum MHD_Result on_request(void *loop, struct MHD_Connection *http, const char *path,
                                  const char *method, const char *version, const char *upload,
                                  size_t *upload_size, void **state)
{
    (void)http;
    struct connection *connection = *state;
    if (!connection)
        return MHD_NO;
    struct request *request = &connection->request;
    enum next_step next;
    if (!request->endpoint) {
        next = request_take_headers(request, path, method, version);
    } else if (*upload_size > 0) {
        next = request_take_body(request, upload, *upload_size);
        connection->due += time_for(*upload_size);
        *upload_size = 0;
    } else {
        next = request_answer(request);
    }
    if (next == WAIT_FOR_WORKER)
        suspend(connection);
    if (next == SEND_REPLY)
        enter(connection, ACTIVE, after_idle_timeout(loop) + time_for(request->reply_length));
    return next == HANG_UP ? MHD_NO : MHD_YES;
}

static void on_completed(void *loop, struct MHD_Connection *http, void **state,
                         enum MHD_RequestTerminationCode code)
{
    (void)http, (void)code;
    struct connection *connection = *state;
    if (!connection)
        return;
    request_end(&connection->request);
    connection->loop->has_replied = true;
    enter(connection, IDLE, after_idle_timeout(loop));
}

/* The API decodes the query itself, and a path with %00 in it must not pass for a shorter one. */
static size_t leave_escaped(void *unused, struct MHD_Connection *http, char *text)
{
    (void)unused, (void)http;
    return strlen(text);
}

__attribute__((format(printf, 2, 0))) static void
on_library_message(void *unused, const char *format, va_list arguments)
{
    (void)unused;
    char message[256];
    vsnprintf(message, sizeof message, format, arguments);
    log_message(LOG_DEBUG, "libmicrohttpd: %.*s", (int)strcspn(message, "\n"), message);
}

struct MHD_Daemon *connections_start_daemon(struct loop *loop)
{
    const struct service *service = loop->service;
    // clang-format off
    return MHD_start_daemon(
        MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME | MHD_USE_ERROR_LOG,
        0, NULL, NULL, on_request, loop,
        MHD_OPTION_EXTERNAL_LOGGER, on_library_message, NULL,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, loop,
        MHD_OPTION_URI_LOG_CALLBACK, on_request_line, loop,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, loop,
        MHD_OPTION_UNESCAPE_CALLBACK, leave_escaped, NULL,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)service->connection_limit,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)service->settings->idle_timeout_s,
        MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1,
        MHD_OPTION_END);
    // clang-format on
}
