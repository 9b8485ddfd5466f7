#include "http/reply.h"

#include <strings.h>
#include <xxhash.h>

#include "base/number_write.h"
#include "http/access_log.h"

/* Adds headers, and remembers if one could not be added. */
struct response {
    struct MHD_Response *http;
    bool failed;
};

static void add_header(struct response *response, const char *name, const char *value)
{
    if (value && MHD_add_response_header(response->http, name, value) != MHD_YES)
        response->failed = true;
}

static const char *allowed_origin(const struct request *request)
{
    const struct origins *allowed = &request->service->settings->cors_origins;
    if (allowed->any)
        return "*";
    const char *origin = request_header(request, "Origin");
    for (size_t i = 0; origin && i < allowed->count; i++)
        if (strcasecmp(origin, allowed->names[i]) == 0)
            return origin;
    return NULL;
}

/* With *, they go on every reply, Origin or not: a shared cache may hand any reply to a page. */
static void add_cors_headers(struct response *response, const struct request *request)
{
    const struct origins *allowed = &request->service->settings->cors_origins;
    if (!allowed->any && allowed->count > 0)
        add_header(response, "Vary", "Origin");
    const char *origin = allowed_origin(request);
    if (!origin)
        return;
    add_header(response, "Access-Control-Allow-Origin", origin);
    add_header(response, "Access-Control-Expose-Headers",
               "Cache-Status, ETag, Retry-After, Server-Timing, X-Request-Id");
}

/* A tag is quoted and holds no quote, so finding it in the list is a weak comparison. */
static bool client_has(const struct request *request, const char *tag)
{
    const char *held = request_header(request, MHD_HTTP_HEADER_IF_NONE_MATCH);
    return held && (strcmp(held, "*") == 0 || strstr(held, tag));
}

static void add_cache_headers(struct response *response, const struct request *request,
                              struct reply *reply)
{
    add_header(response, "Cache-Status", reply->cache_status);
    add_header(response, "Cache-Control", reply->cache_control ? reply->cache_control : "no-store");
    if (!reply->cache_control)
        return;
    char tag[] = "\"0123456789abcdef\"";
    text_write_hex(tag + 1, reply->hash);
    add_header(response, "ETag", tag);
    if (client_has(request, tag))
        reply->status = MHD_HTTP_NOT_MODIFIED; /* libmicrohttpd then leaves the body out */
}

bool reply_send(struct request *request, struct reply reply)
{
    struct response response = {
        .http = MHD_create_response_from_buffer(reply.length, (void *)reply.bytes,
                                                reply.must_copy ? MHD_RESPMEM_MUST_COPY
                                                                : MHD_RESPMEM_PERSISTENT)};
    if (!response.http)
        return false;
    add_header(&response, "Content-Type", reply.type);
    add_cache_headers(&response, request, &reply);
    for (size_t i = 0; i < MOST_OWN_HEADERS; i++)
        add_header(&response, reply.headers[i].name, reply.headers[i].value);
    add_header(&response, "X-Request-Id", request_id(request));
    add_cors_headers(&response, request);
    if (atomic_load(&request->service->draining))
        add_header(&response, "Connection", "close");

    bool queued = !response.failed &&
                  MHD_queue_response(request->http, reply.status, response.http) == MHD_YES;
    MHD_destroy_response(response.http);
    if (queued) {
        request->status = reply.status;
        request->reply_length = reply.status == MHD_HTTP_NOT_MODIFIED ? 0 : reply.length;
        access_log_record(request, reply.status, reply.cache_status);
    }
    return queued;
}

static char *write_timing(char *out, const char *prefix, int64_t duration)
{
    int64_t microseconds = duration / 1000;
    return number_write_double(stpcpy(out, prefix), (double)microseconds / 1000);
}

static const char *cache_status_of(const struct waiter *waiter)
{
    if (waiter->collapsed)
        return "knightd; fwd=miss; collapsed";
    if (waiter->job->cache_outcome == CACHE_HIT)
        return "knightd; hit";
    return waiter->job->cache_outcome == CACHE_MISS ? "knightd; fwd=miss" : "knightd; fwd=bypass";
}

bool reply_job(struct request *request)
{
    const struct job *job = request->waiter.job;
    if (!job->answer)
        return reply_problem(request, &job->call->problem);
    char timing[4 * NUMBER_ROOM], *end = write_timing(timing, "parse;dur=", job->parse_time);
    if (request->has_waited)
        end = write_timing(end, ", queue;dur=", job->queue_time);
    if (job->cache_outcome != CACHE_HIT)
        end = write_timing(end, ", solve;dur=", job->solve_time);
    *end = '\0';

    /* A cache knows a GET by its URL, which says nothing of a body. */
    bool storable = request->method == METHOD_GET && request->body_length == 0;
    return reply_send(request,
                      (struct reply){.status = MHD_HTTP_OK,
                                     .type = "application/json",
                                     .bytes = job->answer->bytes,
                                     .length = job->answer->length,
                                     .cache_control = storable ? "public, max-age=86400" : NULL,
                                     .hash = job->answer->hash,
                                     .cache_status = cache_status_of(&request->waiter),
                                     .headers = {{"Server-Timing", timing}}});
}

/* Keeps a problem's document on the stack, since the problem may be that memory is out. */
static void *use_given_space(void *space, void *block, size_t old_size, size_t new_size)
{
    (void)block, (void)old_size, (void)new_size;
    return space;
}

bool reply_problem(struct request *request, const struct problem *problem)
{
    enum { LONGEST_ESCAPE = sizeof "\\u0000" };
    char space[sizeof *problem * LONGEST_ESCAPE];
    struct buffer document = {.context =
                                  &(knight_context){.user = space, .resize = use_given_space},
                              .limit = sizeof space - 1};
    problem_write(problem, &document);
    bool wrong_method = problem->code == PROBLEM_METHOD_NOT_ALLOWED;
    return reply_send(
        request,
        (struct reply){
            .status = problem_status(problem),
            .type = "application/problem+json",
            .bytes = document.bytes,
            .length = document.length,
            .must_copy = true,
            .headers = {{"Allow", wrong_method ? endpoint_methods(request->endpoint) : NULL},
                        {"Retry-After", problem->code == PROBLEM_OVERLOADED ? "1" : NULL}}});
}

bool reply_no_memory(struct request *request)
{
    struct problem problem;
    refuse_no_memory(&problem);
    return reply_problem(request, &problem);
}

bool reply_draining(struct request *request)
{
    struct problem problem;
    refuse(&problem, PROBLEM_OVERLOADED, NULL, "This server is shutting down. Try again shortly.");
    return reply_problem(request, &problem);
}

bool reply_options(struct request *request)
{
    const struct endpoint *endpoint = request->endpoint;
    struct reply reply = {.status = MHD_HTTP_NO_CONTENT};
    if (endpoint->takes_get || endpoint->takes_post)
        reply.headers[0] = (struct header){"Allow", endpoint_methods(endpoint)};
    if (allowed_origin(request)) {
        reply.headers[1] =
            (struct header){"Access-Control-Allow-Methods", "GET, HEAD, POST, OPTIONS"};
        reply.headers[2] =
            (struct header){"Access-Control-Allow-Headers",
                            "Authorization, Content-Type, If-None-Match, X-Request-Id, *"};
        reply.headers[3] = (struct header){"Access-Control-Max-Age", "86400"};
    }
    return reply_send(request, reply);
}

bool reply_asset(struct request *request, const struct asset *asset)
{
    static const char policy[] =
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'";
    size_t length = (size_t)(asset->end - asset->start);
    return reply_send(request, (struct reply){.status = MHD_HTTP_OK,
                                              .type = asset->type,
                                              .bytes = asset->start,
                                              .length = length,
                                              .cache_control = "no-cache",
                                              .hash = XXH3_64bits(asset->start, length),
                                              .headers = {{"X-Content-Type-Options", "nosniff"},
                                                          {"Content-Security-Policy", policy},
                                                          {"Referrer-Policy", "no-referrer"}}});
}
