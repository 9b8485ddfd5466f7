/* What to offer instead of a question to /probability that would take too much work. */
#ifndef API_ROUTES_PROBABILITY_OFFER_H
#define API_ROUTES_PROBABILITY_OFFER_H

#include "api/call.h"
#include "api/routes/probability/cost.h"

/* A rough figure for the work of probability_refuse_work(), which makes some twenty estimates. */
#define PROBABILITY_REFUSAL_WORK 3e5

/* Refuses a query whose total work is past the limit, and names a k and a board that would fit.
 * Returns false. The problem is deadline_exceeded instead if the call is told to stop. */
bool probability_refuse_work(struct call *call, const struct probability_query *query, double work);

#endif
