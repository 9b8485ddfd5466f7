/* One question's way through the API, and all that the server needs to know of it:
 *
 *     call_init -> call_parse -> call_key (for the cache) -> call_solve -> call_clear
 *
 * A step that returns false has filled in `problem`. */
#ifndef API_CALL_H
#define API_CALL_H

#include "api/problem.h"
#include "base/pool.h"
#include "knight/board.h"

#define CALL_MAX_ANSWER ((size_t)128 << 20)

struct route;

struct call {
    const struct route *route;
    const knight_context *context;
    struct pool pool;      /* holds the JSON tree and the question */
    struct buffer storage; /* for a part of the question whose size is not known beforehand */
    knight_board board;
    const char *sized_by; /* the field that gave the board its size, for messages */
    void *question;       /* the route's own struct */
    knight_cost cost;     /* of call_solve() */
    bool cacheable;
    struct problem problem;

    /* Optional: stands in for call_solve() on a batch's items, so that they can use a cache. It
     * is handed the context's `user`. */
    bool (*solve_item)(void *user, struct call *item, struct buffer *answer);
};

/* Call it once, before threads start. */
void api_init(void);

/* Null if no route has that path. */
const struct route *api_route(const char *path);

/* The routes in turn, then null. */
const struct route *api_route_at(size_t index);
const char *api_route_path(const struct route *route);

/* A batch takes only POST, and still answers when it is told to stop. */
bool api_route_is_batch(const struct route *route);

void call_init(struct call *call, const struct route *route, const knight_context *context);

/* Reads a raw query string and a body, either of which may be empty, and estimates the cost. The
 * body may be changed, and must outlive the call. */
bool call_parse(struct call *call, const char *query, struct buffer *body);

/* Appends bytes that are equal for two cacheable calls only if their answers are. */
bool call_key(struct call *call, struct buffer *key);

/* Appends the answer. After a problem, the buffer is as long as it was before. */
bool call_solve(struct call *call, struct buffer *answer);

void call_clear(struct call *call);

#endif
