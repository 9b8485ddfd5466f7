/* One HTTP request, from its first line to the last byte of its reply. */
#ifndef HTTP_REQUEST_H
#define HTTP_REQUEST_H

#include <microhttpd.h>

#include "http/service.h"

enum method { METHOD_GET, METHOD_POST, METHOD_OPTIONS, METHOD_OTHER }; /* HEAD counts as GET */

/* Why a request stopped waiting for a worker before it had an answer. */
enum interruption { NOT_INTERRUPTED, CLIENT_LEFT, DEADLINE_PASSED, SERVER_STOPPING };

struct request {
    struct service *service;
    struct MHD_Connection *http;
    struct buffer target; /* as it was sent: libmicrohttpd's own reading of it loses %00 */
    int64_t began;

    /* Known once the headers are in. The strings are libmicrohttpd's. */
    struct endpoint *endpoint;
    const char *path, *method_name;
    enum method method;
    bool came_during_drain, is_http_1_1;
    const char *sent_id;
    char made_id[33];

    size_t body_length;
    bool body_unread; /* it was refused by its Content-Length, and may still be coming */

    struct waiter waiter; /* holds the job, on the API's routes */
    bool needs_worker, has_waited;
    int64_t deadline;
    enum interruption interruption;

    unsigned status; /* 0 until a reply is queued */
    size_t reply_length;
};

/* What the connection is to do next. */
enum next_step { KEEP_READING, ASK_AGAIN, WAIT_FOR_WORKER, SEND_REPLY, HANG_UP };

void request_begin(struct request *request, struct service *service, struct MHD_Connection *http,
                   const char *target);
enum next_step request_take_headers(struct request *request, const char *path, const char *method,
                                    const char *version);
enum next_step request_take_body(struct request *request, const char *bytes, size_t length);

/* Once the body is complete, and again after ASK_AGAIN or WAIT_FOR_WORKER. */
enum next_step request_answer(struct request *request);

void request_end(struct request *request);

/* A header's value, or null. */
const char *request_header(const struct request *request, const char *name);

const char *request_id(const struct request *request);

#endif
