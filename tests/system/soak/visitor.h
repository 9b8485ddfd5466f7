/* A client that plays cards from the deck, usually well, and now and then slowly or rudely. */
#ifndef TESTS_SYSTEM_SOAK_VISITOR_H
#define TESTS_SYSTEM_SOAK_VISITOR_H

/* The server's --max-body-mb. */
enum { BODY_LIMIT_MIB = 2 };

/* Checks this many replies. The requests that it abandons on the way come on top. */
void visit(long replies);

#endif
