#include "http/endpoints.h"

#include <assert.h>

#include "http/assets.h"
#include "http/reply.h"

static bool serve_health(struct request *request)
{
    static const char body[] = "{\"status\":\"ok\"}";
    return reply_send(request, (struct reply){.status = 200,
                                              .type = "application/json",
                                              .bytes = body,
                                              .length = sizeof body - 1});
}

static bool serve_readiness(struct request *request)
{
    return request->came_during_drain ? reply_draining(request) : serve_health(request);
}

static bool serve_metrics(struct request *request)
{
    struct buffer page = {0};
    metrics_write(request->service, &page);
    bool sent =
        page.status != KNIGHT_OK
            ? reply_no_memory(request)
            : reply_send(request, (struct reply){.status = 200,
                                                 .type = "text/plain; version=0.0.4; charset=utf-8",
                                                 .bytes = page.bytes,
                                                 .length = page.length,
                                                 .must_copy = true});
    buffer_clear(&page);
    return sent;
}

static bool serve_asset(struct request *request)
{
    return reply_asset(request, asset_find(request->path));
}

static void add(struct endpoints *endpoints, struct endpoint endpoint)
{
    assert(endpoints->count < MOST_ENDPOINTS);
    endpoints->all[endpoints->count++] = endpoint;
}

void endpoints_init(struct endpoints *endpoints)
{
    static const struct endpoint pages[] = {
        {"/healthz", .takes_get = true, .serve = serve_health},
        {"/readyz", .takes_get = true, .serve = serve_readiness},
        {"/metrics", .takes_get = true, .serve = serve_metrics},
        {"/openapi.yaml", .takes_get = true, .serve = serve_asset},
        {"/", .takes_get = true, .serve = serve_asset}, /* and the files that it loads */
        {.path = "other"},
    };
    const struct route *route;
    for (size_t i = 0; (route = api_route_at(i)); i++)
        add(endpoints,
            (struct endpoint){api_route_path(route), .takes_get = !api_route_is_batch(route),
                              .takes_post = true, .route = route});
    for (size_t i = 0; i < sizeof pages / sizeof *pages; i++)
        add(endpoints, pages[i]);
}

struct endpoint *endpoints_find(struct endpoints *endpoints, const char *path)
{
    size_t i = 0;
    while (i < endpoints->count - 1 && strcmp(endpoints->all[i].path, path) != 0)
        i++;
    return i == endpoints->count - 1 && asset_find(path) ? endpoints_find(endpoints, "/")
                                                         : &endpoints->all[i];
}

const char *endpoint_methods(const struct endpoint *endpoint)
{
    if (!endpoint->takes_get)
        return "POST, OPTIONS";
    return endpoint->takes_post ? "GET, HEAD, POST, OPTIONS" : "GET, HEAD, OPTIONS";
}
