#include "http/daemon.h"

#include "http/handler.h"
#include "observe/log.h"

static void on_connection(void *set, struct MHD_Connection *http, void **connection,
                          enum MHD_ConnectionNotificationCode code)
{
    if (code == MHD_CONNECTION_NOTIFY_STARTED)
        *connection = connection_open(set, http);
    else if (*connection)
        connection_close(*connection);
}

/* This callback is meant for logging, but it is the only one that gets the target as it was sent.
 * What it returns comes back as `*state` below. */
static void *on_request_line(void *unused, const char *target, struct MHD_Connection *http)
{
    (void)unused;
    struct connection *connection =
        MHD_get_connection_info(http, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (!connection || !target)
        return NULL;
    connection_begin_request(connection, http, target);
    return connection;
}

/* Called first when the headers are in, then for each part of the body, and then with no body
 * until a reply has been queued. */
static enum MHD_Result on_request(void *unused, struct MHD_Connection *http, const char *path,
                                  const char *method, const char *version, const char *upload,
                                  size_t *upload_size, void **state)
{
    (void)unused, (void)http;
    struct connection *connection = *state;
    if (!connection)
        return MHD_NO;
    struct request *request = &connection->request;
    enum next_step next;
    if (!request->endpoint) {
        request_read_head(request, path, method, version);
        next = handle_headers(request);
    } else if (*upload_size > 0) {
        next = handle_body_part(request, upload, *upload_size);
        connection_count_upload(connection, *upload_size);
        *upload_size = 0; /* says that all of it was taken */
    } else {
        next = handle_complete_request(request);
    }
    if (next == WAIT_FOR_WORKER)
        connection_wait_for_worker(connection);
    if (next == SEND_REPLY)
        connection_begin_reply(connection);
    return next == HANG_UP ? MHD_NO : MHD_YES;
}

static void on_completed(void *unused, struct MHD_Connection *http, void **state,
                         enum MHD_RequestTerminationCode code)
{
    (void)unused, (void)http, (void)code;
    if (*state)
        connection_end_request(*state);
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

struct MHD_Daemon *daemon_start(struct connection_set *set)
{
    const struct service *service = set->service;
    // clang-format off
    return MHD_start_daemon(
        MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME | MHD_USE_ERROR_LOG,
        0, NULL, NULL, on_request, NULL,
        MHD_OPTION_EXTERNAL_LOGGER, on_library_message, NULL,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, set,
        MHD_OPTION_URI_LOG_CALLBACK, on_request_line, NULL,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, NULL,
        MHD_OPTION_UNESCAPE_CALLBACK, leave_escaped, NULL,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)service->connection_limit,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)service->settings->idle_timeout_s,
        MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1,
        MHD_OPTION_END);
    // clang-format on
}
