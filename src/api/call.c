#include "api/call.h"

#include "api/fields/body.h"
#include "api/json/write.h"
#include "api/route.h"
#include "base/number_write.h"

static const struct route *const routes[] = {&probability_route, &path_route, &validate_route,
                                             &tour_route, &batch_route};

void api_init(void)
{
    json_read_init();
    number_write_init();
}

const struct route *api_route_at(size_t index)
{
    return index < sizeof routes / sizeof routes[0] ? routes[index] : NULL;
}

const struct route *api_route(const char *path)
{
    size_t i = 0;
    while (api_route_at(i) && strcmp(routes[i]->path, path) != 0)
        i++;
    return api_route_at(i);
}

const char *api_route_path(const struct route *route)
{
    return route->path;
}

bool api_route_is_batch(const struct route *route)
{
    return route == &batch_route;
}

void call_init(struct call *call, const struct route *route, const knight_context *context)
{
    *call = (struct call){.route = route,
                          .context = context,
                          .pool.area.context = context,
                          .storage.context = context};
}

static bool begin_question(struct call *call, struct field_set *fields, struct board_spec *spec)
{
    call->question = pool_take_zeroed(&call->pool, 1, call->route->question_size);
    if (!call->question)
        return refuse_no_memory(&call->problem);
    *spec = (struct board_spec){0};
    fields_begin(fields, call->route->path);
    fields_offer(fields, call->route->fields, call->question);
    if (!api_route_is_batch(call->route))
        fields_offer(fields, board_fields, spec);
    return true;
}

/* Squares come last, because "a1" means nothing until the board has a size. */
static bool finish_question(struct call *call, struct field_set *fields, struct board_spec *spec)
{
    const struct route *route = call->route;
    return fields_read(call, fields, BEFORE_BOARD) &&
           (!route->measure || route->measure(call, call->question, spec)) &&
           board_make(call, spec) && fields_read(call, fields, AFTER_BOARD) &&
           board_block(call, spec) && route->prepare(call, call->question);
}

bool call_parse(struct call *call, const char *query, struct buffer *body)
{
    struct field_set fields;
    struct board_spec spec;
    return begin_question(call, &fields, &spec) &&
           body_gather(call, &fields, body, call->route->bare_field) &&
           query_gather(call, &fields, query) && finish_question(call, &fields, &spec);
}

bool call_parse_object(struct call *call, const cJSON *object)
{
    struct field_set fields;
    struct board_spec spec;
    return begin_question(call, &fields, &spec) &&
           fields_gather(call, &fields, object, FROM_JSON) && finish_question(call, &fields, &spec);
}

bool refuse_long_answer(struct problem *problem)
{
    return refuse(problem, PROBLEM_TOO_LARGE, NULL, "The answer would pass the limit of %zu MiB.",
                  CALL_MAX_ANSWER >> 20);
}

bool call_key(struct call *call, struct buffer *key)
{
    buffer_add(key, call->route->path, strlen(call->route->path) + 1);
    board_describe(&call->board, key);
    call->route->describe(call->question, key);
    return key->status == KNIGHT_OK || refuse_no_memory(&call->problem);
}

bool call_solve(struct call *call, struct buffer *answer)
{
    size_t start = answer->length;
    if (answer->limit == 0)
        answer->limit = CALL_MAX_ANSWER;
    json_open(answer, NULL, '{');
    bool solved = call->route->solve(call, call->question, answer);
    json_close(answer, '}');
    if (solved && answer->status == KNIGHT_TOO_LARGE)
        solved = refuse_long_answer(&call->problem);
    if (solved && problem_unless_ok(&call->problem, answer->status))
        return true;
    buffer_rewind(answer, start);
    return false;
}

void call_clear(struct call *call)
{
    knight_board_clear(&call->board);
    pool_clear(&call->pool);
    buffer_clear(&call->storage);
    call->question = NULL;
}
