#include "api/call.h"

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
}

void call_restart(struct call *call)
{
    const struct batch_hooks batch_hooks = call->batch_hooks;
    const bool body_is_utf8 = call->body_is_utf8;
    call_clear(call);
    call_init(call, call->route, call->context);
    call->batch_hooks = batch_hooks;
    call->body_is_utf8 = body_is_utf8;
}

bool check_answer_status(struct problem *problem, knight_status status)
{
    if (status == KNIGHT_TOO_LARGE)
        return refuse(problem, PROBLEM_TOO_LARGE, NULL,
                      "The answer would pass the limit of %zu MiB.", MAX_ANSWER_SIZE / MIB);
    return check_status(problem, status);
}
