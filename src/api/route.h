/* A route is one row of a table. GET, POST, the cache and the errors all follow from it. */
#ifndef API_ROUTE_H
#define API_ROUTE_H

#include "api/fields/board.h"

struct route {
    const char *path;
    const struct field *fields; /* besides the board's; they fill a zeroed question */
    size_t question_size;
    const char *bare_field; /* optional: takes a body that is neither JSON nor a form */

    /* Optional. Runs before the board is made, for fields that imply its size. */
    bool (*measure)(struct call *call, void *question, struct board_spec *spec);

    /* Checks the fields against each other, and sets the call's `cost` and `cacheable`. */
    bool (*prepare)(struct call *call, void *question);

    /* For cacheable calls: appends what, besides the board, decides the answer. */
    void (*describe)(const void *question, struct buffer *key);

    /* Writes the members of the answer. */
    bool (*solve)(struct call *call, const void *question, struct buffer *out);
};

extern const struct route probability_route, path_route, validate_route, tour_route, batch_route;

/* call_parse() for a question that is already a tree. */
bool call_parse_object(struct call *call, const cJSON *object);

bool refuse_long_answer(struct problem *problem);

#endif
