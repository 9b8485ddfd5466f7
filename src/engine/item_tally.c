#include "engine/item_tally.h"

#include <stdlib.h>

/* There are a few routes and a few statuses, so the rows stay few, and a plain search will do. */
void item_tally_add(struct item_tally *tally, const struct route *route, unsigned status)
{
    for (size_t i = 0; i < tally->row_count; i++) {
        if (tally->rows[i].route == route && tally->rows[i].status == status) {
            tally->rows[i].count++;
            return;
        }
    }
    struct item_count *rows = realloc(tally->rows, (tally->row_count + 1) * sizeof *rows);
    if (!rows)
        return;
    tally->rows = rows;
    rows[tally->row_count++] = (struct item_count){route, status, 1};
}

void item_tally_clear(struct item_tally *tally)
{
    free(tally->rows);
    *tally = (struct item_tally){0};
}
