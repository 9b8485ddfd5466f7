/* Records each request, once, in the metrics and the log. */
#ifndef HTTP_ACCESS_LOG_H
#define HTTP_ACCESS_LOG_H

#include "http/request.h"

/* A request that has no status is recorded as one whose client has left. */
void access_log_record(struct request *request);

/* Counts the items of a batch that has been answered. */
void access_log_count_items(const struct request *request, const struct item_tally *items);

#endif
