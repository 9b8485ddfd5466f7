/* Counts of requests, and the Prometheus page. Labels come from fixed lists, never from input. */
#ifndef OBSERVE_METRICS_H
#define OBSERVE_METRICS_H

#include <stdatomic.h>

#include "base/buffer.h"

enum { MOST_ENDPOINTS = 16, MOST_STATUSES = 12, DURATION_BUCKETS = 12 };

struct endpoint_metrics {
    _Atomic uint64_t by_status[MOST_STATUSES];
    _Atomic uint64_t by_duration[DURATION_BUCKETS];
    _Atomic uint64_t total_time;
};

struct service;

void metrics_count(struct endpoint_metrics *metrics, unsigned status, int64_t duration);
void metrics_write(struct service *service, struct buffer *out);

#endif
