/* Records each request, once, in the metrics and the log. */
#ifndef HTTP_ACCESS_LOG_H
#define HTTP_ACCESS_LOG_H

#include "http/request.h"

/* `cache_status` may be null. */
void access_log_record(const struct request *request, unsigned status, const char *cache_status);

#endif
