#include "http/server.h"

#include <errno.h>
#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/cpus.h"
#include "http/listener.h"
#include "http/loop.h"

enum {
    MOST_LOOPS = 16,
    MOST_CONNECTIONS = 16384, /* libmicrohttpd gives each 32 KiB, outside the memory budget */
    SPARE_DESCRIPTORS = 16 + 6 * MOST_LOOPS,
    RETRY_MS = 5,
};

struct server {
    struct service service;
    int listener, signals;
    size_t loop_count, next_loop;
    struct loop loops[MOST_LOOPS];
};

static size_t raise_connection_limit(void)
{
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    rlim_t wanted = MOST_CONNECTIONS + SPARE_DESCRIPTORS;
    wanted = files.rlim_max < wanted ? files.rlim_max : wanted;
    if (setrlimit(RLIMIT_NOFILE, &(struct rlimit){wanted, files.rlim_max}) != 0)
        wanted = files.rlim_cur;
    return wanted > (rlim_t)2 * SPARE_DESCRIPTORS ? wanted - SPARE_DESCRIPTORS : wanted / 2;
}

/* Before any thread starts, so that every thread inherits the mask. */
static int take_over_signals(void)
{
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGINT);
    pthread_sigmask(SIG_BLOCK, &stops, NULL);
    signal(SIGPIPE, SIG_IGN);
    return signalfd(-1, &stops, SFD_CLOEXEC);
}

static bool start_threads(struct server *server)
{
    struct service *service = &server->service;
    const struct settings *settings = service->settings;
    uint64_t secrets[2] = {0};
    bool started =
        workers_start(&service->workers, (size_t)settings->workers, (size_t)settings->queue) &&
        getrandom(secrets, sizeof secrets, 0) == sizeof secrets;
    service->id_prefix = secrets[0];
    service->resources.budget.total = (size_t)settings->memory_mb << 20;
    cache_init(&service->resources.cache, (size_t)settings->cache_mb << 20, secrets[1]);
    endpoints_init(&service->endpoints);
    service->connection_limit = raise_connection_limit();
    for (int64_t cpus = cpus_allowed(); started && cpus > 0 && server->loop_count < MOST_LOOPS;
         cpus--)
        started = loop_start(&server->loops[server->loop_count++], service);
    if (!started)
        log_message(LOG_ERROR, "cannot start the threads: %s", strerror(errno));
    return started;
}

static void stop_threads(struct server *server)
{
    for (size_t i = 0; i < server->loop_count; i++)
        loop_stop(&server->loops[i]);
    workers_stop(&server->service.workers);
    cache_clear(&server->service.resources.cache);
}

/* Deals connections to the loops in turn. False if there is no room for more just now. */
static bool accept_connection(struct server *server)
{
    if (atomic_load(&server->service.connections) >= server->service.connection_limit)
        return false;
    union socket_address address = {0};
    int client = accept4(server->listener, &address.any, &(socklen_t){sizeof address},
                         SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (client < 0)
        return errno == EAGAIN || errno == ECONNABORTED;
    loop_adopt(&server->loops[server->next_loop++ % server->loop_count], client, address);
    return true;
}

/* Accepts for up to `timeout_ms`, or with -1 until something happens. True if a signal came. */
static bool accept_or_signal(struct server *server, int timeout_ms)
{
    struct pollfd events[] = {{server->signals, POLLIN, 0}, {server->listener, POLLIN, 0}};
    poll(events, 2, timeout_ms);
    if (events[1].revents && !accept_connection(server))
        poll(events, 1, RETRY_MS);
    struct signalfd_siginfo unused;
    return events[0].revents && read(server->signals, &unused, sizeof unused) > 0;
}

/* The listener stays open meanwhile, so that probes and new clients get a 503 and not a hang. */
static void drain(struct server *server)
{
    struct service *service = &server->service;
    int64_t deadline = clock_now() + service->settings->drain_s * SECOND;
    atomic_store(&service->draining, true);
    log_message(LOG_INFO, "stopping once accepted work is done");
    while (atomic_load(&service->accepted_requests) > 0) {
        if (clock_now() >= deadline || accept_or_signal(server, RETRY_MS)) {
            log_message(LOG_WARN, "stopping with %zu requests unfinished",
                        atomic_load(&service->accepted_requests));
            return;
        }
    }
}

static bool serve(struct server *server)
{
    server->listener = listener_open(server->service.settings);
    if (server->listener < 0)
        return false;
    bool started = start_threads(server);
    while (started && !accept_or_signal(server, -1))
        continue;
    if (started)
        drain(server);
    close(server->listener);
    stop_threads(server);
    return started;
}

bool server_run(const struct settings *settings)
{
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, 256 << 10); /* or glibc raises it, and keeps large blocks for ever */
#endif
    api_init();
    struct server server = {.service.settings = settings, .signals = take_over_signals()};
    if (server.signals < 0 ||
        !log_start((enum log_level)settings->log_level, (enum log_format)settings->log_format)) {
        perror("knightd: cannot start");
        return false;
    }
    bool served = serve(&server);
    log_stop();
    close(server.signals);
    return served;
}
