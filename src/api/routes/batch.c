/* /batch: many questions in one request. A bad item fails alone. */
#include "api/json/write.h"
#include "api/route.h"

enum {
    MOST_ITEMS = 100000,
    MOST_ESTIMATED = 64, /* a batch this short is read twice, to learn whether it is cheap */
    REFUSAL_ROOM = 256,  /* bytes kept back for each later item, so that it can at least fail */
};

struct question {
    const cJSON *requests;
    size_t count, id_room;
};

struct item {
    const char *route, *id;
    const cJSON *body;
};

static const struct field fields[] = {
    {"requests", &FIELD_ARRAY, offsetof(struct question, requests),
     .required = "a list of {\"route\": ..., \"body\": ...}"},
    {0},
};

static const struct field item_fields[] = {
    {"route", &FIELD_STRING, offsetof(struct item, route), .required = "a path such as \"/path\""},
    {"body", &FIELD_OBJECT, offsetof(struct item, body), .required = "the question, as an object"},
    {"id", &FIELD_STRING, .offset = offsetof(struct item, id)},
    {0},
};

static const char *id_of(const cJSON *request)
{
    return cJSON_IsObject(request)
               ? cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(request, "id"))
               : NULL;
}

static size_t room_for_id(const char *id)
{
    return id ? strlen(id) * strlen("\\u0000") : 0;
}

static bool parse_item(struct call *call, const cJSON *request)
{
    if (!cJSON_IsObject(request))
        return refuse(&call->problem, PROBLEM_INVALID_FIELD, "requests",
                      "Each request must be an object with \"route\" and \"body\", not %s.",
                      json_describe(request).text);
    struct item item = {0};
    struct field_set set;
    fields_begin(&set, "A batch's request");
    fields_offer(&set, item_fields, &item);
    if (!fields_gather(call, &set, request, FROM_JSON) || !fields_read(call, &set, BEFORE_BOARD) ||
        !fields_read(call, &set, AFTER_BOARD))
        return false;
    call->route = api_route(item.route);
    if (!call->route)
        return refuse(&call->problem, PROBLEM_NOT_FOUND, "route",
                      "No question is answered at \"%s\".",
                      text_excerpt(item.route, strlen(item.route)).text);
    if (call->route == &batch_route)
        return refuse(&call->problem, PROBLEM_INVALID_FIELD, "route", "Batches do not nest.");
    return call_parse_object(call, item.body);
}

static double estimate(const struct call *call, const struct question *question)
{
    if (question->count > MOST_ESTIMATED)
        return KNIGHT_MAX_WORK;
    double work = 0;
    for (const cJSON *request = question->requests->child; request; request = request->next) {
        struct call item;
        call_init(&item, NULL, call->context);
        parse_item(&item, request);
        if (!item.problem.code)
            work += item.cost.work;
        else if (item.problem.code == PROBLEM_OVERLOADED) /* it may fit, and be costly, next time */
            work += KNIGHT_MAX_WORK;
        call_clear(&item);
    }
    return work;
}

static bool prepare(struct call *call, void *untyped)
{
    struct question *question = untyped;
    for (const cJSON *request = question->requests->child; request; request = request->next) {
        question->count++;
        question->id_room += room_for_id(id_of(request));
    }
    if (question->count > MOST_ITEMS)
        return refuse(&call->problem, PROBLEM_TOO_LARGE, "requests",
                      "A batch holds at most %d requests, not %zu.", MOST_ITEMS, question->count);
    if (question->id_room > CALL_MAX_ANSWER / 2)
        return refuse(&call->problem, PROBLEM_TOO_LARGE, "requests",
                      "The ids are too long to echo within the limit on an answer.");
    call->cost.work = estimate(call, question);
    return true;
}

static void begin_result(struct buffer *out, const char *id, unsigned status)
{
    json_open(out, NULL, '{');
    if (id)
        json_string(out, "id", id);
    json_integer(out, "status", status);
    json_key(out, "body");
}

static void write_failure(struct buffer *out, const char *id, const struct problem *problem)
{
    begin_result(out, id, problem_status(problem));
    problem_write(problem, out);
    json_close(out, '}');
}

/* Writes an item's result in the room that the buffer's limit gives it. */
static void answer_item(const struct call *batch, const cJSON *request, const char *id,
                        struct buffer *out)
{
    size_t start = out->length;
    struct call item;
    call_init(&item, NULL, batch->context);
    if (knight_should_stop(batch->context)) {
        problem_unless_ok(&item.problem, KNIGHT_STOPPED);
    } else if (parse_item(&item, request)) {
        begin_result(out, id, 200);
        if (batch->solve_item)
            batch->solve_item(batch->context->user, &item, out);
        else
            call_solve(&item, out);
        json_close(out, '}');
    }
    if (item.problem.code) {
        buffer_rewind(out, start);
        write_failure(out, id, &item.problem);
    }
    call_clear(&item);
}

static bool solve(struct call *call, const void *untyped, struct buffer *out)
{
    const struct question *question = untyped;
    size_t limit = out->limit,
           kept_back = question->count * REFUSAL_ROOM + question->id_room + sizeof "]}";
    out->limit = limit - kept_back;
    json_open(out, "results", '[');
    for (const cJSON *request = question->requests->child; request && out->status == KNIGHT_OK;
         request = request->next) {
        const char *id = id_of(request);
        size_t start = out->length;
        answer_item(call, request, id, out);
        out->limit += REFUSAL_ROOM + room_for_id(id);
        if (out->status == KNIGHT_TOO_LARGE) {
            struct problem problem;
            refuse_long_answer(&problem);
            buffer_rewind(out, start);
            write_failure(out, id, &problem);
        }
    }
    out->limit = limit;
    json_close(out, ']');
    return true;
}

const struct route batch_route = {.path = "/batch",
                                  .fields = fields,
                                  .question_size = sizeof(struct question),
                                  .prepare = prepare,
                                  .solve = solve};
