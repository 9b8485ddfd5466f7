/* The glue to libmicrohttpd: its options, and its callbacks. */
#include "http/connection.h"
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

/* libmicrohttpd is about to make a record of each query key, in a pool that some 400 of them fill.
 * We never read those records, and it has no option to do without them. So this empties the query
 * in its read buffer, which is what `target` points into. */
static void hide_query_from_library(const char *target)
{
    char *question_mark = strchr(target, '?');
    if (question_mark)
        question_mark[1] = '\0';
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
    hide_query_from_library(target);
    return connection;
}

/* There was no memory for the connection's record, so its request lives on the stack for as long as
 * it takes to refuse it. */
static void refuse_unrecorded(struct connection_set *set, struct MHD_Connection *http,
                              const char *path, const char *method, const char *version)
{
    struct request request;
    request_init(&request, set->service, http, path);
    request_read_head(&request, path, method, version);
    handle_no_memory(&request,
                     MHD_get_connection_info(http, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
}

/* Called first when the headers are in, then for each part of the body, and then with no body
 * until a reply has been queued. */
static enum MHD_Result on_request(void *set, struct MHD_Connection *http, const char *path,
                                  const char *method, const char *version, const char *upload,
                                  size_t *upload_size, void **state)
{
    struct connection *connection = *state;
    if (!connection) {
        refuse_unrecorded(set, http, path, method, version);
        return MHD_NO;
    }
    struct request *request = &connection->request;
    enum next_step next;
    if (!request->endpoint) {
        request_read_head(request, path, method, version);
        next = handle_headers(request);
    } else if (*upload_size > 0) {
        next = handle_body_part(request, upload, *upload_size);
        connection_allow_time_for(connection, *upload_size);
        *upload_size = 0; /* says that all of it was taken */
    } else {
        next = handle_complete_request(request);
    }
    if (next == WAIT_FOR_WORKER)
        waiting_begin(connection);
    if (next == SEND_REPLY)
        connection_begin_reply(connection);
    connection->is_unwanted = next == HANG_UP;
    return connection->is_unwanted ? MHD_NO : MHD_YES;
}

/* Deals with a request that has ended in any other way than by its reply being sent. */
static void note_failure(struct connection *connection, struct MHD_Connection *http)
{
    if (connection->set->reply_did_not_fit) {
        handle_reply_did_not_fit(&connection->request, connection->socket);
    } else if (connection->phase == PHASE_SENDING) {
        connection_abort_reply(connection);
    } else {
        const union MHD_ConnectionInfo *library_reply =
            MHD_get_connection_info(http, MHD_CONNECTION_INFO_HTTP_STATUS);
        if (library_reply)
            handle_library_refusal(&connection->request, library_reply->http_status);
    }
}

static void on_completed(void *untyped_set, struct MHD_Connection *http, void **state,
                         enum MHD_RequestTerminationCode code)
{
    struct connection_set *set = untyped_set;
    struct connection *connection = *state;
    if (connection) {
        if (code != MHD_REQUEST_TERMINATED_COMPLETED_OK)
            note_failure(connection, http);
        connection_end_request(connection);
    }
    set->reply_did_not_fit = false;
}

/* The API decodes the query itself, since libmicrohttpd's look-up ignores case and stops at %00.
 * And a path with %00 in it must not pass for a shorter one. */
static size_t leave_escaped(void *unused, struct MHD_Connection *http, char *text)
{
    (void)unused, (void)http;
    return strlen(text);
}

/* A message is the only sign that the library is about to close a connection for want of room for
 * the reply's headers (see head_may_crowd_out_reply()). It calls on_completed() next. */
__attribute__((format(printf, 2, 0))) static void
on_library_message(void *untyped_set, const char *format, va_list arguments)
{
    struct connection_set *set = untyped_set;
    char message[256];
    vsnprintf(message, sizeof message, format, arguments);
    if (strstr(message, "failed to create response header"))
        set->reply_did_not_fit = true;
    log_message(LOG_DEBUG, "libmicrohttpd: %.*s", (int)strcspn(message, "\n"), message);
}

struct MHD_Daemon *daemon_start(struct connection_set *set)
{
    const struct service *service = set->service;
    // clang-format off
    return MHD_start_daemon(
        MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME | MHD_USE_ERROR_LOG,
        0, NULL, NULL, on_request, set,
        MHD_OPTION_EXTERNAL_LOGGER, on_library_message, set,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, set,
        MHD_OPTION_URI_LOG_CALLBACK, on_request_line, NULL,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, set,
        MHD_OPTION_UNESCAPE_CALLBACK, leave_escaped, NULL,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)service->limits.max_connections,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)service->settings->idle_timeout_s,
        MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1,
        MHD_OPTION_END);
    // clang-format on
}
