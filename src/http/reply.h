/* Queues replies, with the headers that they all carry. Each function returns false if nothing
 * could be queued, in which case the connection is closed. */
#ifndef HTTP_REPLY_H
#define HTTP_REPLY_H

#include "http/assets.h"
#include "http/request.h"

struct header {
    const char *name, *value;
};

enum { MOST_OWN_HEADERS = 4 };

struct reply {
    unsigned status;
    const char *type;
    const char *bytes;
    size_t length;
    bool must_copy; /* else the bytes outlive the request */

    const char *cache_control; /* if set, so is `hash`, for the ETag; else nothing may store it */
    uint64_t hash;
    const char *cache_status;
    struct header headers[MOST_OWN_HEADERS]; /* those with no value are left out */
};

bool reply_send(struct request *request, struct reply reply);

/* The answer or the problem of the request's finished job. */
bool reply_job(struct request *request);

bool reply_problem(struct request *request, const struct problem *problem);
bool reply_no_memory(struct request *request);
bool reply_draining(struct request *request);
bool reply_options(struct request *request);
bool reply_asset(struct request *request, const struct asset *asset);

#endif
