/* How many of a batch's items had each route and status. It is kept with the job, and not put
 * straight into the metrics, because a batch that is cut short starts again. */
#ifndef ENGINE_ITEM_TALLY_H
#define ENGINE_ITEM_TALLY_H

#include "api/call.h"

struct item_count {
    const struct route *route; /* null for items that name none */
    unsigned status;
    size_t count;
};

/* Start it zeroed. */
struct item_tally {
    struct item_count *rows;
    size_t row_count;
};

/* If there is no memory for a new row, the item goes uncounted. */
void item_tally_add(struct item_tally *tally, const struct route *route, unsigned status);

/* Frees the rows. The tally can then be used again. */
void item_tally_clear(struct item_tally *tally);

#endif
