#include "observe/metrics.h"

#include <inttypes.h>

#include "http/service.h"
#include "knight/knight.h"

/* 499 is nginx's name for a client that left. The last stands for any that is not listed. */
static const unsigned statuses[MOST_STATUSES] = {200, 204, 304, 400, 404, 405,
                                                 413, 422, 499, 503, 504, 500};

/* In seconds; one more bucket holds the rest. */
static const double bucket_ends[DURATION_BUCKETS - 1] = {
    0.0001, 0.00025, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1, 2.5, 10};

void metrics_count(struct endpoint_metrics *metrics, unsigned status, int64_t duration)
{
    size_t row = 0, bucket = 0;
    while (row < MOST_STATUSES - 1 && statuses[row] != status)
        row++;
    while (bucket < DURATION_BUCKETS - 1 && (double)duration > bucket_ends[bucket] * SECOND)
        bucket++;
    atomic_fetch_add_explicit(&metrics->by_status[row], 1, memory_order_relaxed);
    atomic_fetch_add_explicit(&metrics->by_duration[bucket], 1, memory_order_relaxed);
    atomic_fetch_add_explicit(&metrics->total_time, (uint64_t)duration, memory_order_relaxed);
}

static void write_heading(struct buffer *out, const char *name, const char *type, const char *help)
{
    buffer_printf(out, "# HELP knightd_%s %s\n# TYPE knightd_%s %s\n", name, help, name, type);
}

static void write_statuses(struct buffer *out, const struct endpoint *endpoint)
{
    for (size_t row = 0; row < MOST_STATUSES; row++) {
        uint64_t count = atomic_load(&endpoint->metrics.by_status[row]);
        if (count > 0 || row == 0)
            buffer_printf(out, "knightd_requests_total{route=\"%s\",status=\"%u\"} %" PRIu64 "\n",
                          endpoint->path, statuses[row], count);
    }
}

static void write_durations(struct buffer *out, const struct endpoint *endpoint)
{
    const char *name = "knightd_request_duration_seconds", *route = endpoint->path;
    uint64_t count = 0;
    for (size_t bucket = 0; bucket < DURATION_BUCKETS; bucket++) {
        char end[16] = "+Inf";
        if (bucket < DURATION_BUCKETS - 1)
            snprintf(end, sizeof end, "%g", bucket_ends[bucket]);
        count += atomic_load(&endpoint->metrics.by_duration[bucket]);
        buffer_printf(out, "%s_bucket{route=\"%s\",le=\"%s\"} %" PRIu64 "\n", name, route, end,
                      count);
    }
    buffer_printf(out, "%s_sum{route=\"%s\"} %.9f\n%s_count{route=\"%s\"} %" PRIu64 "\n", name,
                  route, (double)atomic_load(&endpoint->metrics.total_time) / SECOND, name, route,
                  count);
}

static void write_totals(struct service *service, struct buffer *out)
{
    struct cache_counts cache = cache_counts(&service->resources.cache);
    struct worker_counts jobs = workers_counts(&service->workers);
    const struct {
        const char *name, *help;
        uint64_t value;
    } totals[] = {
        {"cache_hits_total", "Questions found in the cache.", cache.hits},
        {"cache_misses_total", "Questions looked for in the cache and not found.", cache.misses},
        {"cache_evictions_total", "Answers dropped to make room.", cache.evictions},
        {"cache_bytes", "Memory that the cache holds.", cache.bytes},
        {"cache_entries", "Answers in the cache.", cache.entries},
        {"jobs_running", "Jobs that workers are running.", jobs.running},
        {"jobs_queued", "Jobs that wait for a worker.", jobs.queued},
        {"memory_bytes", "Memory that requests hold.",
         atomic_load(&service->resources.budget.held)},
        {"connections", "Open client connections.", atomic_load(&service->connections)},
        {"log_dropped_lines_total", "Lines lost to a stalled log.", log_dropped_lines()},
    };
    for (size_t i = 0; i < sizeof totals / sizeof *totals; i++) {
        const char *name = totals[i].name;
        write_heading(out, name, strstr(name, "_total") ? "counter" : "gauge", totals[i].help);
        buffer_printf(out, "knightd_%s %" PRIu64 "\n", name, totals[i].value);
    }
}

void metrics_write(struct service *service, struct buffer *out)
{
    const struct endpoints *endpoints = &service->endpoints;
    write_heading(out, "build_info", "gauge", "The running version.");
    buffer_add_text(out, "knightd_build_info{version=\"" KNIGHT_VERSION "\"} 1\n");
    write_heading(out, "requests_total", "counter", "Requests, by route and status.");
    for (size_t i = 0; i < endpoints->count; i++)
        write_statuses(out, &endpoints->all[i]);
    write_heading(out, "request_duration_seconds", "histogram", "Time from request line to reply.");
    for (size_t i = 0; i < endpoints->count; i++)
        write_durations(out, &endpoints->all[i]);
    write_totals(service, out);
}
