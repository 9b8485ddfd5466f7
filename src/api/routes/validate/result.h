/* What /tour/validate has found, for its writers to print. */
#ifndef API_ROUTES_VALIDATE_RESULT_H
#define API_ROUTES_VALIDATE_RESULT_H

#include "api/routes/violation.h"
#include "notation/pasted/placing.h"

/* The tour that was sent. It is a grid, or else `moves`, or else a pasted list. */
struct sent_tour {
    struct grid grid; /* from JSON or pasted */
    const knight_square *moves;
    size_t move_count;
    const struct pasted_tour *pasted; /* null unless it came as text */
    struct placing placing;           /* of a pasted list */
};

struct validate_result {
    struct sent_tour tour;
    bool includes_tour;
    bool classic; /* whether that rule was applied */
    knight_verdict verdict;
    struct wording wording;
};

#endif
