/* Records each request, once, in the metrics and the log. */
#ifndef SERVER_ACCESS_LOG_H
#define SERVER_ACCESS_LOG_H

#include "server/request.h"

/* `cache_status` may be null. */
void access_log_record(const struct request *request, unsigned status, const char *cache_status);

#endif
