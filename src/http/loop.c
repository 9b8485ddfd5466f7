#include "http/loop.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "http/connection.h"

enum { EVENTS_AT_ONCE = 64 };

#define LONGEST_LOOKOUT (MILLISECOND / 20)

struct arrival {
    int socket;
    union socket_address address;
};

static void close_unadopted(struct loop *loop, int socket)
{
    close(socket);
    atomic_fetch_sub(&loop->service->connections, 1);
}

void loop_adopt(struct loop *loop, int socket, union socket_address address)
{
    struct arrival arrival = {socket, address};
    atomic_fetch_add(&loop->service->connections, 1);
    if (write(loop->arrivals[1], &arrival, sizeof arrival) != sizeof arrival)
        close_unadopted(loop, socket);
}

static void take_arrivals(struct loop *loop)
{
    struct arrival arrivals[EVENTS_AT_ONCE];
    ssize_t bytes = read(loop->arrivals[0], arrivals, sizeof arrivals);
    for (ssize_t i = 0; i < bytes / (ssize_t)sizeof *arrivals; i++) {
        union socket_address *address = &arrivals[i].address;
        MHD_add_connection(loop->daemon, arrivals[i].socket, &address->any,
                           address->any.sa_family == AF_INET ? sizeof address->v4
                                                             : sizeof address->v6);
        atomic_fetch_sub(&loop->service->connections, 1); /* the connection now counts itself */
    }
}

/* In milliseconds, rounded up. */
static int time_to_sleep(const struct loop *loop)
{
    int64_t sleep = (loop->next_check - clock_now()) / MILLISECOND + 1;
    MHD_UNSIGNED_LONG_LONG wanted;
    if (sleep > 0 && MHD_get_timeout(loop->daemon, &wanted) == MHD_YES && wanted < (uint64_t)sleep)
        sleep = (int64_t)wanted;
    return sleep > 0 ? (int)sleep : 0;
}

/* When requests come this thick, looking again costs less than going to sleep and being woken.
 * Not while a worker runs: yielding to one would lose the core for a whole time slice. Nor during
 * an upload, which it would only cut into smaller reads. */
static int await_events(struct loop *loop, struct epoll_event *events)
{
    int64_t began = clock_now();
    int count = 0;
    while (loop->is_busy && loop->has_replied &&
           (count = epoll_wait(loop->epoll, events, EVENTS_AT_ONCE, 0)) == 0 &&
           clock_now() - began < LONGEST_LOOKOUT)
        sched_yield();
    if (count <= 0)
        count = epoll_wait(loop->epoll, events, EVENTS_AT_ONCE, time_to_sleep(loop));
    loop->now = clock_now();
    loop->has_replied = false;
    loop->is_busy =
        loop->now - began < LONGEST_LOOKOUT && workers_are_idle(&loop->service->workers);
    return count;
}

static void handle(struct loop *loop, const struct epoll_event *event)
{
    if (event->data.ptr == loop->arrivals) {
        take_arrivals(loop);
    } else if (event->data.ptr == &loop->wake_up) {
        eventfd_t count;
        eventfd_read(loop->wake_up, &count);
        connections_resume_answered(loop);
    } else if (event->data.ptr != loop->daemon) {
        connection_handle_event(event->data.ptr, event->events);
    }
}

static void *run(void *untyped)
{
    struct loop *loop = untyped;
    pthread_setname_np(pthread_self(), "knightd-io");
    while (!atomic_load(&loop->stopping)) {
        struct epoll_event events[EVENTS_AT_ONCE];
        int count = await_events(loop, events);
        for (int i = 0; i < count; i++)
            handle(loop, &events[i]);
        if (loop->now >= loop->next_check)
            connections_check_time(loop);
        MHD_run(loop->daemon);
    }

    /* libmicrohttpd aborts if it is stopped with a connection suspended. A turn can suspend one
     * more, whose body was still coming, so this ends only after two turns that did not. */
    for (int quiet_turns = 0; quiet_turns < 2;) {
        MHD_run(loop->daemon);
        quiet_turns = connections_stop_waiting(loop) ? 0 : quiet_turns + 1;
    }
    return NULL;
}

static bool watch(const struct loop *loop, int descriptor, void *tag)
{
    struct epoll_event event = {.events = EPOLLIN, .data.ptr = tag};
    return epoll_ctl(loop->epoll, EPOLL_CTL_ADD, descriptor, &event) == 0;
}

bool loop_start(struct loop *loop, struct service *service)
{
    *loop = (struct loop){.service = service,
                          .epoll = epoll_create1(EPOLL_CLOEXEC),
                          .wake_up = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
                          .arrivals = {-1, -1},
                          .lock = PTHREAD_MUTEX_INITIALIZER};
    loop->daemon = connections_start_daemon(loop);
    if (!loop->daemon || pipe2(loop->arrivals, O_CLOEXEC) != 0)
        return false;
    int daemon_epoll = MHD_get_daemon_info(loop->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    loop->started = watch(loop, daemon_epoll, loop->daemon) &&
                    watch(loop, loop->wake_up, &loop->wake_up) &&
                    watch(loop, loop->arrivals[0], loop->arrivals) &&
                    pthread_create(&loop->thread, NULL, run, loop) == 0;
    return loop->started;
}

void loop_stop(struct loop *loop)
{
    atomic_store(&loop->stopping, true);
    if (loop->started) {
        eventfd_write(loop->wake_up, 1);
        pthread_join(loop->thread, NULL);
    }
    if (loop->daemon)
        MHD_stop_daemon(loop->daemon);
    connections_close_lingering(loop);
    close(loop->arrivals[0]);
    close(loop->arrivals[1]);
    close(loop->wake_up);
    close(loop->epoll);
}
