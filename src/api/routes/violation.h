/* Explains a fault in a tour or a path, in the sender's own numbering and notation. */
#ifndef API_ROUTES_VIOLATION_H
#define API_ROUTES_VIOLATION_H

#include "api/fields/grid.h"
#include "api/fields/squares.h"

/* How the tour was written. */
struct wording {
    const knight_board *board;
    enum notation notation;
    const int32_t *cells; /* of a grid; null for a list */
    bool is_path;
};

struct explanation {
    char text[400];
};

struct explanation violation_explain(const knight_verdict *verdict, const struct wording *wording);

/* Writes the member "violation": null, or the fault with its explanation. */
void violation_write(struct buffer *out, const knight_verdict *verdict,
                     const struct wording *wording);

#endif
