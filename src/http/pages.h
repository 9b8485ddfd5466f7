/* The server's own pages: health, readiness, metrics and the built-in files. */
#ifndef HTTP_PAGES_H
#define HTTP_PAGES_H

#include "http/request.h"

/* Queues the page of the request's endpoint. False if nothing could be queued. */
bool page_send(struct request *request);

#endif
