#include "http/request.h"

#include "base/number_read.h"
#include "http/access_log.h"
#include "http/reply.h"

enum { LONGEST_ID = 128, STATUS_CLIENT_LEFT = 499 };

/* A batch answers by itself at the deadline, with what it has. This long after, it is given up. */
#define BATCH_GRACE (2 * SECOND)

const char *request_header(const struct request *request, const char *name)
{
    return MHD_lookup_connection_value(request->http, MHD_HEADER_KIND, name);
}

const char *request_id(const struct request *request)
{
    return request->sent_id ? request->sent_id : request->made_id;
}

void request_begin(struct request *request, struct service *service, struct MHD_Connection *http,
                   const char *target)
{
    *request = (struct request){.service = service, .http = http, .began = clock_now()};
    buffer_add_text(&request->target, target);
    buffer_text(&request->target);
}

static bool is_sane_id(const char *id)
{
    size_t length = 0;
    while (text_is_letter(id[length]) || text_is_digit(id[length]) ||
           (id[length] && strchr("-_.:/+=@", id[length])))
        length++;
    return length > 0 && length <= LONGEST_ID && id[length] == '\0';
}

static void choose_id(struct request *request)
{
    const char *sent = request_header(request, "X-Request-Id");
    if (sent && is_sane_id(sent)) {
        request->sent_id = sent;
        return;
    }
    struct service *service = request->service;
    text_write_hex(request->made_id, service->id_prefix);
    text_write_hex(request->made_id + 16, atomic_fetch_add(&service->next_id, 1));
}

static enum method method_named(const char *name)
{
    if (strcmp(name, "GET") == 0 || strcmp(name, "HEAD") == 0)
        return METHOD_GET;
    if (strcmp(name, "POST") == 0)
        return METHOD_POST;
    return strcmp(name, "OPTIONS") == 0 ? METHOD_OPTIONS : METHOD_OTHER;
}

static bool method_is_allowed(const struct request *request)
{
    return request->method == METHOD_GET
               ? request->endpoint->takes_get
               : request->method == METHOD_POST && request->endpoint->takes_post;
}

static size_t largest_body(const struct request *request)
{
    return (size_t)request->service->settings->max_body_mb << 20;
}

static enum next_step sent(bool queued)
{
    return queued ? SEND_REPLY : HANG_UP;
}

static enum next_step refuse_body(struct request *request)
{
    struct problem problem;
    refuse(&problem, PROBLEM_BODY_TOO_LARGE, NULL,
           "The body is larger than this server's limit of %zu MiB (--max-body-mb).",
           largest_body(request) >> 20);
    return sent(reply_problem(request, &problem));
}

enum next_step request_take_headers(struct request *request, const char *path, const char *method,
                                    const char *version)
{
    struct service *service = request->service;
    request->endpoint = endpoints_find(&service->endpoints, path);
    request->path = path;
    request->method_name = method;
    request->method = method_named(method);
    request->is_http_1_1 = strcmp(version, MHD_HTTP_VERSION_1_1) == 0;
    choose_id(request);

    /* Counted first, so that the drain cannot end between the check and the count. */
    atomic_fetch_add(&service->accepted_requests, 1);
    request->came_during_drain = atomic_load(&service->draining);
    if (request->came_during_drain)
        atomic_fetch_sub(&service->accepted_requests, 1);

    /* Any other refusal waits for the body, because an early reply ends the connection. */
    const char *declared = request_header(request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    if (declared && number_read(declared).value > (int64_t)largest_body(request)) {
        request->body_unread = true;
        return refuse_body(request);
    }
    if (request->endpoint->route && method_is_allowed(request) && !request->came_during_drain &&
        request->target.status == KNIGHT_OK)
        request->waiter.job = job_create(&service->resources, request->endpoint->route);
    return KEEP_READING;
}

static void drop_job(struct request *request)
{
    job_release(request->waiter.job);
    request->waiter.job = NULL;
}

/* Memory is taken as the bytes come, and not on the word of Content-Length. */
enum next_step request_take_body(struct request *request, const char *bytes, size_t length)
{
    request->body_length += length;
    if (request->body_length > largest_body(request)) {
        /* libmicrohttpd cannot reply in the middle of a chunked body, so some more is let by. */
        drop_job(request);
        return request->body_length > 2 * largest_body(request) + (64 << 20) ? HANG_UP
                                                                             : KEEP_READING;
    }
    struct job *job = request->waiter.job;
    if (job && job->stage != JOB_DONE) {
        buffer_add(&job->body, bytes, length);
        if (job->body.status != KNIGHT_OK)
            job_fail_for_memory(job);
    }
    return KEEP_READING;
}

static enum next_step hand_to_workers(struct request *request)
{
    struct service *service = request->service;
    request->deadline = clock_now() + service->settings->timeout_ms * MILLISECOND;
    if (api_route_is_batch(request->endpoint->route)) {
        request->waiter.job->deadline = request->deadline;
        request->deadline += BATCH_GRACE;
    }
    request->has_waited = workers_submit(&service->workers, &request->waiter);
    if (request->has_waited)
        return WAIT_FOR_WORKER;
    drop_job(request);
    struct problem problem;
    refuse(&problem, PROBLEM_OVERLOADED, NULL,
           "Every worker is busy and the queue is full. Try again shortly.");
    return sent(reply_problem(request, &problem));
}

static enum next_step answer_question(struct request *request)
{
    struct job *job = request->waiter.job;
    if (!job)
        return sent(request->came_during_drain ? reply_draining(request)
                                               : reply_no_memory(request));
    const char *query = strchr(request->target.bytes, '?');
    if (query && job->stage == JOB_UNPARSED)
        buffer_add_text(&job->query, query + 1);
    job_run_while_cheap(job);
    if (job->stage == JOB_DONE)
        return sent(reply_job(request));

    /* Waiting starts on the next turn. Suspended on the turn that read its last byte, a connection
     * resumes by reading, and is closed unanswered if its client has finished sending. */
    request->needs_worker = true;
    return ASK_AGAIN;
}

static enum next_step answer_after_waiting(struct request *request)
{
    if (request->interruption == NOT_INTERRUPTED)
        return sent(reply_job(request));
    drop_job(request);
    if (request->interruption == CLIENT_LEFT)
        return HANG_UP;
    if (request->interruption == SERVER_STOPPING)
        return sent(reply_draining(request));
    struct problem problem;
    problem_unless_ok(&problem, KNIGHT_STOPPED);
    return sent(reply_problem(request, &problem));
}

static enum next_step refuse_route(struct request *request)
{
    struct problem problem;
    const struct endpoint *endpoint = request->endpoint;
    if (endpoint->takes_get || endpoint->takes_post)
        refuse(&problem, PROBLEM_METHOD_NOT_ALLOWED, NULL, "%s takes %s, not %s.", endpoint->path,
               endpoint_methods(endpoint),
               text_excerpt(request->method_name, strlen(request->method_name)).text);
    else
        refuse(&problem, PROBLEM_NOT_FOUND, NULL,
               "There is nothing at %s. /openapi.yaml lists the routes.",
               text_excerpt(request->path, strlen(request->path)).text);
    return sent(reply_problem(request, &problem));
}

enum next_step request_answer(struct request *request)
{
    if (request->has_waited)
        return answer_after_waiting(request);
    if (request->needs_worker)
        return hand_to_workers(request);
    if (request->body_length > largest_body(request))
        return refuse_body(request);
    if (request->method == METHOD_OPTIONS) /* on any path, so that a page can read a 404 */
        return sent(reply_options(request));
    if (!method_is_allowed(request))
        return refuse_route(request);
    return request->endpoint->route ? answer_question(request)
                                    : sent(request->endpoint->serve(request));
}

void request_end(struct request *request)
{
    if (request->endpoint && request->status == 0)
        access_log_record(request, STATUS_CLIENT_LEFT, NULL);
    drop_job(request);
    buffer_clear(&request->target);
    if (request->endpoint && !request->came_during_drain)
        atomic_fetch_sub(&request->service->accepted_requests, 1);
    request->endpoint = NULL;
}
