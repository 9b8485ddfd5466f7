/* A call is one question on its way through the API: its memory, what has been read of it, and
 * what went wrong. This is only the data; route.h has the steps. */
#ifndef API_CALL_H
#define API_CALL_H

#include "api/format.h"
#include "api/problem.h"
#include "base/pool.h"
#include "base/sizes.h"
#include "knight/board.h"

#define MAX_ANSWER_SIZE (128 * MIB)

struct route;
struct call;

/* Answers a question that came inside another, as an item of a batch does. It works like
 * route_answer(), and lets the engine bring its cache and its memory budget to bear. */
struct item_answerer {
    bool (*answer)(void *user, struct call *item, struct buffer *out);
    void *user;
};

struct call {
    const struct route *route;
    const knight_context *context;      /* gives the memory, and says when to stop */
    struct item_answerer item_answerer; /* optional */
    struct pool pool;                   /* holds the JSON tree and the question */
    struct buffer storage; /* holds a pasted tour, whose size is not known in advance */

    /* Known once the request has been parsed. */
    void *question; /* the route's own struct, filled from its table of fields */
    knight_board board;
    const char *sized_by; /* the field that gave the board its size, for messages */
    enum format format;
    knight_cost cost; /* an estimate of what answering will take */
    bool cacheable;

    struct problem problem; /* set by any step that returns false */
};

/* The context may be null; otherwise it must outlive the call. */
void call_init(struct call *call, const struct route *route, const knight_context *context);

/* Frees the question and the board. The route, the format and the problem can still be read. */
void call_clear(struct call *call);

/* Like check_status(), for the status of a buffer that holds an answer. There TOO_LARGE means that
 * the answer would pass MAX_ANSWER_SIZE. */
bool check_answer_status(struct problem *problem, knight_status status);

#endif
