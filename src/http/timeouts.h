/* Ends the connections whose phase has taken too long. */
#ifndef HTTP_TIMEOUTS_H
#define HTTP_TIMEOUTS_H

#include "http/connection.h"

/* Also sets the set's `next_check`. */
void timeouts_check(struct connection_set *set);

#endif
