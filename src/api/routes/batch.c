/* /batch: many questions in one request. A bad item fails alone. */
#include <assert.h>

#include "api/fields/field_set.h"
#include "api/json/write.h"
#include "api/routes/routes.h"
#include "base/buffer.h"
#include "base/quote.h"

enum { MAX_ITEMS = 100000 };

struct question {
    const cJSON *requests;

    size_t count;
    size_t ids_size; /* the most bytes that echoing all the ids can take */
};

/* Unlike other results, it holds no answers. Those of 100,000 items could not all be kept, so the
 * writer has each item answered when it comes to it. */
struct result {
    const struct call *batch;
};

static const struct field fields[] = {
    {"requests", &FIELD_ARRAY, offsetof(struct question, requests),
     .required = "a list of {\"route\": ..., \"body\": ...}"},
    {0},
};

/* It is found even in an item that is otherwise unsound. Null if there is none. */
static const char *string_member(const cJSON *item_json, const char *name)
{
    if (!cJSON_IsObject(item_json))
        return NULL;
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(item_json, name));
}

static const char *item_id(const cJSON *item_json)
{
    return string_member(item_json, "id");
}

static const struct route *item_route(const cJSON *item_json)
{
    const char *path = string_member(item_json, "route");
    return path ? solver_route_find(path) : NULL;
}

/* The most bytes that echoing an id can take. The id may be null. */
static size_t id_size(const char *id)
{
    return id ? strlen(id) * QUOTE_MAX_GROWTH : 0;
}

/* This takes a pass over the items, which is spared where plainly none has an id. */
static bool measure_ids(struct call *call, struct question *question)
{
    if (!json_may_hold_string(question->requests, "\"id\""))
        return true;
    for (struct json_cursor items = json_first_item(question->requests); json_has_item(items);) {
        struct stack_pool scratch;
        struct pool *pool = stack_pool_init(&scratch, call->context);
        const cJSON *item_json = json_take_shallow_item(&items, pool, &call->problem);
        question->ids_size += id_size(item_id(item_json));
        pool_clear(pool);
        if (!item_json)
            return false;
    }
    return true;
}

static bool prepare(struct call *call, void *untyped)
{
    struct question *question = untyped;
    question->count = json_count(question->requests);
    if (question->count > MAX_ITEMS)
        return refuse(&call->problem, PROBLEM_TOO_LARGE, "requests",
                      "A batch holds at most %d requests, not %zu.", MAX_ITEMS, question->count);
    if (!measure_ids(call, question))
        return false;
    if (question->ids_size > MAX_ANSWER_SIZE / 2) /* the other half is for the entries themselves */
        return refuse(&call->problem, PROBLEM_TOO_LARGE, "requests",
                      "The ids are too long to echo within the limit on an answer.");
    call->cost.work = KNIGHT_MAX_WORK; /* unknown, since the items have not been read yet */
    call->cacheable = false;           /* its items are cached one by one */
    return true;
}

static bool solve(struct call *call, const void *question, void *result)
{
    (void)question;
    *(struct result *)result = (struct result){call};
    return true;
}

/* Each item is a call of its own, whose question comes in this. */
struct envelope {
    const char *route, *id;
    const cJSON *body;
};

#define SLOT(member) .offset = offsetof(struct envelope, member)

static const struct field envelope_fields[] = {
    {"route", &FIELD_STRING, SLOT(route), .required = "a path such as \"/path\""},
    {"body", &FIELD_OBJECT, SLOT(body), .required = "the question, as an object"},
    {"id", &FIELD_STRING, SLOT(id)},
    {0},
};

static bool read_envelope(struct envelope *envelope, struct call *item, const cJSON *item_json)
{
    struct field_set set;
    field_set_init(&set, "A batch's request");
    field_set_add_table(&set, envelope_fields, envelope);
    return field_set_match(item, &set, item_json, FROM_JSON) &&
           field_set_read(item, &set, BEFORE_BOARD) && field_set_read(item, &set, AFTER_BOARD);
}

/* Starts a call for the item, and parses its question. Clear the call after a failure too. Its pool
 * starts in `memory`, which spares most items any allocation. */
static bool parse_item(struct call *item, const struct call *batch, const cJSON *item_json,
                       struct stack_pool *memory)
{
    call_init(item, NULL, batch->context);
    item->is_batch_item = true;
    item->max_memory = batch->max_memory;

    /* A call holds its pool by value, so only the chunk stays in `memory`. */
    item->pool = *stack_pool_init(memory, batch->context);
    if (!cJSON_IsObject(item_json))
        return refuse(&item->problem, PROBLEM_INVALID_FIELD, "requests",
                      "Each request must be an object with \"route\" and \"body\", not %s.",
                      json_describe(item_json).text);
    struct envelope envelope = {0};
    if (!read_envelope(&envelope, item, item_json))
        return false;
    item->route = solver_route_find(envelope.route);
    if (item->route)
        return route_parse_object(item, envelope.body);
    if (strcmp(envelope.route, batch->route->path) == 0)
        return refuse(&item->problem, PROBLEM_INVALID_FIELD, "route", "Batches do not nest.");
    return refuse(&item->problem, PROBLEM_NOT_FOUND, "route", "No question is answered at \"%s\".",
                  text_excerpt(envelope.route, strlen(envelope.route)).text);
}

static bool answer_item(struct call *item, const struct call *batch, struct buffer *out)
{
    const struct batch_hooks *hooks = &batch->batch_hooks;
    return hooks->answer_item ? hooks->answer_item(hooks->user, item, out)
                              : route_answer(item, out);
}

/* Enough for an entry that says "the answer would pass the limit", not counting its id. */
enum { REFUSAL_SIZE = 256 };

enum { STATUS_OK = 200 };

static void begin_entry(struct buffer *out, const char *id, unsigned status)
{
    json_open(out, NULL, '{');
    if (id)
        json_string(out, "id", id);
    json_integer(out, "status", status);
    json_key(out, "body");
}

/* Takes back what was written from `start` on, and writes the problem there instead. Returns its
 * status. */
static unsigned replace_with_problem(struct buffer *out, size_t start, const char *id,
                                     const struct problem *problem)
{
    buffer_rewind(out, start);
    begin_entry(out, id, problem_status(problem));
    problem_write(problem, out);
    json_close(out, '}');
    return problem_status(problem);
}

static void explain_shortage(const struct call *batch, struct problem *problem)
{
    const struct batch_hooks *hooks = &batch->batch_hooks;
    if (hooks->explain_shortage)
        hooks->explain_shortage(hooks->user, problem);
}

/* Returns the entry's status. */
static unsigned parse_and_answer(struct buffer *out, const struct call *batch,
                                 const cJSON *item_json, const char *id)
{
    size_t start = out->length;
    struct call item;
    struct stack_pool memory;
    bool is_written = parse_item(&item, batch, item_json, &memory);
    if (is_written) {
        begin_entry(out, id, STATUS_OK);
        is_written = answer_item(&item, batch, out);
        json_close(out, '}');
    }

    /* A problem's `tours` go with the call. If they do not fit, this item fails alone. */
    if (item.problem.tours) {
        replace_with_problem(out, start, id, &item.problem);
        is_written = check_answer_status(&item.problem, out->status);
    }
    call_clear(&item);
    explain_shortage(batch, &item.problem);
    return is_written ? problem_status(&item.problem)
                      : replace_with_problem(out, start, id, &item.problem);
}

/* Answers the item, or if `failure` is not null gives it that problem. */
static void write_item(struct buffer *out, const struct call *batch, const cJSON *item_json,
                       const struct problem *failure)
{
    const char *id = item_id(item_json);
    size_t start = out->length;
    unsigned status = failure ? replace_with_problem(out, start, id, failure)
                              : parse_and_answer(out, batch, item_json, id);
    out->limit += REFUSAL_SIZE + id_size(id);
    if (out->status == KNIGHT_TOO_LARGE) {
        struct problem too_long;
        check_answer_status(&too_long, out->status);
        status = replace_with_problem(out, start, id, &too_long);
    }
    const struct batch_hooks *hooks = &batch->batch_hooks;
    if (hooks->count_item)
        hooks->count_item(hooks->user, item_route(item_json), status);
}

/* For an item that could not be read, for lack of time or memory. Its entry still needs its id, so
 * that much of it is read, with a context that does not stop. Writing 100,000 of these takes a
 * while, so the whole batch fails if nobody would read them. */
static void write_unread_item(struct buffer *out, const struct call *batch,
                              struct json_cursor *items, struct problem *failure)
{
    const struct batch_hooks *hooks = &batch->batch_hooks;
    if (hooks->wants_partial_answer && !hooks->wants_partial_answer(hooks->user)) {
        out->status = KNIGHT_STOPPED;
        return;
    }
    explain_shortage(batch, failure);
    knight_context unstoppable = batch->context ? *batch->context : (knight_context){0};
    unstoppable.should_stop = NULL;
    struct stack_pool scratch;
    struct pool *pool = stack_pool_init(&scratch, &unstoppable);
    struct problem no_memory;
    const cJSON *item_json = json_take_shallow_item(items, pool, &no_memory);
    if (item_json)
        write_item(out, batch, item_json, failure);
    else
        out->status = KNIGHT_NO_MEMORY;
    pool_clear(pool);
}

/* Only one item at a time has a tree. Those of 100,000 together would take 90 MB. */
static void write_next_item(struct buffer *out, const struct call *batch, struct json_cursor *items)
{
    struct stack_pool scratch;
    struct pool *pool = stack_pool_init(&scratch, batch->context);
    struct problem failure;
    const cJSON *item_json = NULL;
    if (knight_should_stop(batch->context))
        check_status(&failure, KNIGHT_STOPPED);
    else
        item_json = json_take_item(items, pool, &failure);
    if (item_json)
        write_item(out, batch, item_json, NULL);
    pool_clear(pool);
    if (!item_json)
        write_unread_item(out, batch, items, &failure);
}

/* Every item must get an entry, even when earlier ones have filled the answer. So the buffer's
 * limit is first lowered by the size of a refusal for each item. An item gets its share back only
 * after its own turn, and uses it if its entry did not fit. */
static void write_json(struct buffer *out, const void *untyped)
{
    const struct call *batch = ((const struct result *)untyped)->batch;
    const struct question *question = batch->question;
    size_t limit = out->limit;
    size_t held_back = question->count * REFUSAL_SIZE + question->ids_size + sizeof "]}";
    assert(held_back < limit);
    out->limit = limit - held_back;
    json_open(out, NULL, '{');
    json_open(out, "results", '[');
    struct json_cursor items = json_first_item(question->requests);
    while (json_has_item(items) && out->status == KNIGHT_OK)
        write_next_item(out, batch, &items);
    out->limit = limit;
    json_close(out, ']');
    json_close(out, '}');
}

const struct route batch_route = {
    .path = "/batch",
    .fields = fields,
    .question_size = sizeof(struct question),
    .result_size = sizeof(struct result),
    .answers_when_stopped = true,
    .prepare = prepare,
    .solve = solve,
    .write_json = write_json,
};
