#include "http/connection.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <utlist.h>

#include "base/clock.h"
#include "http/handler.h"

/* libmicrohttpd's timeout counts only silence, which a client can dodge by sending a byte now and
 * then. So each phase as a whole has the idle timeout too, plus the time that its bytes would take
 * at this rate. */
#define MIN_BYTES_PER_SECOND 65536

/* Timeouts are whole seconds, so they are looked for only this often. A question's deadline is
 * kept exactly. */
#define CHECK_INTERVAL (250 * MILLISECOND)

/* When there is no room for more connections, this takes the place of the idle timeout, so that
 * silent and slow clients make way for new ones. */
#define IDLE_TIMEOUT_WHEN_FULL SECOND

/* Closing a socket with unread input resets the connection, and the client may then lose our reply.
 * So after an early reply, the rest of the request is read and discarded, for up to this long. */
#define LINGER_TIME (5 * SECOND)

/* Submitting a job can take over a millisecond. A turn of the loop submits no more after this long,
 * so that a crowd of costly questions does not hold back the cheap ones. */
#define SUBMITTING_TIME_PER_TURN (500 * MICROSECOND)

/* libmicrohttpd reads the sockets. We ask epoll only to tell us, once, when the input ends. */
#define END_OF_INPUT (EPOLLRDHUP | EPOLLONESHOT)

static int64_t idle_timeout(const struct connection_set *set)
{
    return set->service->settings->idle_timeout_s * SECOND;
}

static int64_t time_to_transfer(size_t bytes)
{
    return (int64_t)bytes * (SECOND / MIN_BYTES_PER_SECOND);
}

static void enter_phase_until(struct connection *connection, enum phase phase, int64_t deadline)
{
    connection->phase = phase;
    connection->deadline = deadline;
    if (deadline < connection->set->next_check)
        connection->set->next_check = deadline;
}

static void enter_phase(struct connection *connection, enum phase phase)
{
    const struct connection_set *set = connection->set;
    enter_phase_until(connection, phase, set->now + idle_timeout(set));
}

static bool watch(struct connection *connection, int operation, uint32_t events)
{
    struct epoll_event event = {.events = events, .data.ptr = connection};
    return epoll_ctl(connection->set->epoll, operation, connection->socket, &event) == 0;
}

struct connection *connection_open(struct connection_set *set, struct MHD_Connection *http)
{
    struct connection *connection = calloc(1, sizeof *connection);
    if (!connection)
        return NULL;
    connection->set = set;
    connection->socket =
        MHD_get_connection_info(http, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    enter_phase(connection, PHASE_IDLE);
    watch(connection, EPOLL_CTL_ADD, END_OF_INPUT);
    DL_APPEND(set->all, connection);
    atomic_fetch_add(&set->service->room.connections, 1);
    return connection;
}

static void destroy(struct connection *connection)
{
    struct connection_set *set = connection->set;
    if (connection->phase == PHASE_LINGERING) { /* any other socket is libmicrohttpd's to close */
        watch(connection, EPOLL_CTL_DEL, 0);
        close(connection->socket);
    }
    DL_DELETE(set->all, connection);
    atomic_fetch_sub(&set->service->room.connections, 1);
    free(connection);
}

/* libmicrohttpd is about to close its descriptor, so a copy keeps the socket open. */
static bool start_lingering(struct connection *connection)
{
    connection->socket = fcntl(connection->socket, F_DUPFD_CLOEXEC, 0);
    enter_phase_until(connection, PHASE_LINGERING, connection->set->now + LINGER_TIME);
    return watch(connection, EPOLL_CTL_ADD, EPOLLIN);
}

/* The library refuses a first line that is too long without telling us, and leaves the rest of it
 * in the socket. */
static bool has_unread_input(const struct connection *connection)
{
    int bytes = 0;
    return connection->request.input_unread ||
           (ioctl(connection->socket, FIONREAD, &bytes) == 0 && bytes > 0);
}

static void end_request(struct connection *connection)
{
    handle_end(&connection->request);
    if (connection->is_sending_much)
        atomic_fetch_sub(&connection->set->service->room.large_senders, 1);
    connection->is_sending_much = false;
}

void connection_close(struct connection *connection)
{
    end_request(connection);
    watch(connection, EPOLL_CTL_DEL, 0);
    if (connection->has_hung_up || !has_unread_input(connection) || !start_lingering(connection))
        destroy(connection);
}

void connection_set_clear(struct connection_set *set)
{
    struct connection *connection, *next;
    DL_FOREACH_SAFE (set->all, connection, next)
        destroy(connection);
}

/* The one function here that runs on a worker. */
static void wake_from_worker(struct waiter *waiter)
{
    struct connection *connection =
        (struct connection *)((char *)waiter - offsetof(struct connection, request.waiter));
    struct connection_set *set = connection->set;

    /* The eventfd is written under the lock too. Once the lock is released, the loop may finish
     * with this connection, stop, and close the eventfd. */
    pthread_mutex_lock(&set->lock);
    LL_PREPEND2(set->answered, connection, next_answered);
    eventfd_write(set->wake_up, 1);
    pthread_mutex_unlock(&set->lock);
}

void connection_begin_request(struct connection *connection, struct MHD_Connection *http,
                              const char *target)
{
    request_init(&connection->request, connection->set->service, http, target);
    connection->request.waiter.wake = wake_from_worker;
    enter_phase(connection, PHASE_READING);
}

void connection_count_upload(struct connection *connection, size_t bytes)
{
    connection->deadline += time_to_transfer(bytes);
}

void connection_begin_reply(struct connection *connection)
{
    enter_phase(connection, PHASE_SENDING);
    connection->deadline += time_to_transfer(connection->request.reply_length);
    connection->is_sending_much = connection->request.reply_length > MAX_UNSENT_SIZE;
    if (connection->is_sending_much)
        atomic_fetch_add(&connection->set->service->room.large_senders, 1);
}

/* Left to itself, the kernel would keep the unsent bytes long after the socket is closed. */
void connection_abort_reply(struct connection *connection)
{
    const struct linger discard_on_close = {.l_onoff = 1, .l_linger = 0};
    setsockopt(connection->socket, SOL_SOCKET, SO_LINGER, &discard_on_close,
               sizeof discard_on_close);
}

void connection_end_request(struct connection *connection)
{
    end_request(connection);
    connection->set->has_replied = true;
    enter_phase(connection, PHASE_IDLE);
}

/* libmicrohttpd neither times a suspended connection nor sees its client leave, so we do both. */
void connection_wait_for_worker(struct connection *connection)
{
    assert(connection->phase == PHASE_READING);
    MHD_suspend_connection(connection->request.http);
    watch(connection, EPOLL_CTL_MOD, END_OF_INPUT);
    enter_phase_until(connection, PHASE_WAITING, connection->request.deadline);
    DL_APPEND2(connection->set->unsubmitted, connection, prev_unsubmitted, next_unsubmitted);
}

static void resume(struct connection *connection)
{
    assert(connection->phase == PHASE_WAITING);
    enter_phase(connection, PHASE_READING);
    MHD_resume_connection(connection->request.http);
}

static void remove_from_unsubmitted(struct connection *connection)
{
    DL_DELETE2(connection->set->unsubmitted, connection, prev_unsubmitted, next_unsubmitted);
    connection->prev_unsubmitted = NULL;
}

void connection_set_submit_jobs(struct connection_set *set)
{
    if (!set->unsubmitted)
        return;
    int64_t until = clock_now() + SUBMITTING_TIME_PER_TURN;
    do {
        struct connection *connection = set->unsubmitted;
        remove_from_unsubmitted(connection);
        if (!engine_submit(&set->service->engine, &connection->request.waiter))
            resume(connection);
    } while (set->unsubmitted && clock_now() < until);
}

/* If a worker has already woken the request, this does nothing: connection_set_resume_answered()
 * will resume it. */
static void interrupt(struct connection *connection, enum interruption why)
{
    struct scheduler *scheduler = &connection->set->service->engine.scheduler;
    if (connection->prev_unsubmitted)
        remove_from_unsubmitted(connection);
    else if (!scheduler_leave(scheduler, &connection->request.waiter))
        return;
    connection->request.interruption = why;
    resume(connection);
}

void connection_set_resume_answered(struct connection_set *set)
{
    pthread_mutex_lock(&set->lock);
    struct connection *answered = set->answered;
    set->answered = NULL;
    pthread_mutex_unlock(&set->lock);
    for (; answered; answered = answered->next_answered)
        resume(answered);
}

bool connection_set_stop_waiting(struct connection_set *set)
{
    bool found = false;
    for (struct connection *connection = set->all; connection; connection = connection->next) {
        if (connection->phase == PHASE_WAITING) {
            interrupt(connection, SERVER_STOPPING);
            found = true;
        }
    }
    connection_set_resume_answered(set);
    return found;
}

/* A client that has only finished sending looks just like one that has left. An interim reply tells
 * them apart: the first ignores it, and the second answers with a reset, which epoll always
 * reports. False if it could not be sent.
 *
 * HTTP/1.0 has no interim replies, so such a client is taken to be waiting still. */
static bool probe_half_close(struct connection *connection)
{
    static const char interim[] = "HTTP/1.1 100 Continue\r\n\r\n";
    const size_t length = sizeof interim - 1;
    if (!watch(connection, EPOLL_CTL_MOD, EPOLLONESHOT))
        return false;
    return !connection->request.is_http_1_1 ||
           send(connection->socket, interim, length, MSG_NOSIGNAL) == (ssize_t)length;
}

static void discard_input(struct connection *connection)
{
    char unwanted[64 * KIB];
    ssize_t count = recv(connection->socket, unwanted, sizeof unwanted, MSG_DONTWAIT);
    if (count == 0 || (count < 0 && errno != EAGAIN))
        destroy(connection);
}

void connection_handle_event(struct connection *connection, uint32_t events)
{
    connection->input_ended = true;
    if (connection->phase == PHASE_WAITING) {
        bool was_reset = (events & (EPOLLHUP | EPOLLERR)) != 0;
        if (was_reset || !probe_half_close(connection))
            interrupt(connection, CLIENT_LEFT);
    } else if (connection->phase == PHASE_LINGERING) {
        discard_input(connection);
    }
}

/* libmicrohttpd misses an end of input that comes together with the last bytes, and would wait out
 * the idle timeout for more. This makes the socket report it again, and discards nothing. */
static void repeat_end_of_input(const struct connection *connection)
{
    bool library_is_reading = connection->phase == PHASE_IDLE || connection->phase == PHASE_READING;
    if (connection->input_ended && library_is_reading)
        shutdown(connection->socket, SHUT_RD);
}

static void time_out(struct connection *connection)
{
    if (connection->phase == PHASE_WAITING)
        interrupt(connection, DEADLINE_PASSED);
    else if (connection->phase == PHASE_LINGERING)
        destroy(connection);
    else
        shutdown(connection->socket, SHUT_RDWR); /* libmicrohttpd notices, and cleans up */
}

/* Only the kernel knows, since libmicrohttpd does not report its progress. */
static int64_t time_since_last_send(const struct connection *connection)
{
    struct tcp_info info = {0};
    getsockopt(connection->socket, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    return info.tcpi_last_data_sent * MILLISECOND;
}

static bool must_make_way(const struct connection *connection)
{
    const struct connection_set *set = connection->set;
    if (connection->phase == PHASE_SENDING)
        return time_since_last_send(connection) >= IDLE_TIMEOUT_WHEN_FULL;
    if (connection->phase == PHASE_IDLE || connection->phase == PHASE_READING)
        return connection->deadline - idle_timeout(set) + IDLE_TIMEOUT_WHEN_FULL <= set->now;
    return false;
}

void connection_set_check_times(struct connection_set *set)
{
    bool is_full = room_is_full(&set->service->room);
    set->next_check = set->now + CHECK_INTERVAL;
    struct connection *connection, *next;
    DL_FOREACH_SAFE (set->all, connection, next) {
        repeat_end_of_input(connection);
        if (connection->deadline <= set->now || (is_full && must_make_way(connection)))
            time_out(connection);
        else if (connection->phase == PHASE_WAITING && connection->deadline < set->next_check)
            set->next_check = connection->deadline;
    }
}
