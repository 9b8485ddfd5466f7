#include "api/call.h"

struct replaced_byte {
    char *place;
    char value;
    struct replaced_byte *earlier;
};

void call_init(struct call *call, const struct route *route, const knight_context *context)
{
    *call = (struct call){.route = route,
                          .context = context,
                          .pool.area.context = context,
                          .storage.context = context,
                          .format = FORMAT_JSON};
}

void call_clear(struct call *call)
{
    knight_board_clear(&call->board);
    pool_clear(&call->pool);
    buffer_clear(&call->storage);
    call->question = NULL;
    call->problem.tours = NULL;
    call->replaced_bytes = NULL;
}

bool call_end_text(struct call *call, char *end)
{
    struct replaced_byte *record = pool_take(&call->pool, 1, sizeof *record);
    if (!record)
        return refuse_no_memory(&call->problem);
    *record = (struct replaced_byte){.place = end, .value = *end, .earlier = call->replaced_bytes};
    call->replaced_bytes = record;
    *end = '\0';
    return true;
}

void call_restart(struct call *call)
{
    const struct batch_hooks batch_hooks = call->batch_hooks;
    const struct argument *arguments = call->arguments;
    const size_t max_memory = call->max_memory;
    for (const struct replaced_byte *byte = call->replaced_bytes; byte; byte = byte->earlier)
        *byte->place = byte->value;
    call_clear(call);
    call_init(call, call->route, call->context);
    call->batch_hooks = batch_hooks;
    call->arguments = arguments;
    call->max_memory = max_memory;
}

bool check_answer_status(struct problem *problem, knight_status status)
{
    if (status == KNIGHT_TOO_LARGE)
        return refuse(problem, PROBLEM_TOO_LARGE, NULL,
                      "The answer would pass the limit of %zu MiB.", MAX_ANSWER_SIZE / MIB);
    return check_status(problem, status);
}
