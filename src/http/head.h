/* The faults in a request's head, its first line and headers, that libmicrohttpd lets through. */
#ifndef HTTP_HEAD_H
#define HTTP_HEAD_H

#include "http/request.h"

/* Refuses headers that leave in doubt where the body ends. A proxy before us might settle that
 * differently, and take part of one client's request for another's (RFC 9112, section 6.3). */
bool head_check_framing(const struct request *request, struct problem *problem);

/* libmicrohttpd keeps the head in a pool of 32 KiB, with a record for each header and cookie and a
 * second copy of the cookies. It refuses a head that does not fit. But if one only just fits, there
 * is no room to build the reply's headers, and the library closes the connection in silence.
 *
 * This tells whether the head is large enough for that to be possible. */
bool head_may_crowd_out_reply(const struct request *request);

/* The problem for a head that left no room for a reply. It blames a long target, or else the
 * headers. */
void head_refuse_size(const struct request *request, struct problem *problem);

#endif
