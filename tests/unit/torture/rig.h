/* The server without its HTTP: a real job, budget, cache and worker. */
#ifndef TESTS_UNIT_TORTURE_RIG_H
#define TESTS_UNIT_TORTURE_RIG_H

#include "engine/engine.h"
#include "unit/torture/fault.h"

struct rig {
    struct engine engine;
};

struct outcome {
    unsigned status;
    struct buffer document; /* the answer or the problem, with a NUL after it */
    size_t steps;           /* from fault_disarm() */
};

void rig_start(struct rig *rig, size_t cache_bytes);
void rig_stop(struct rig *rig);

/* `target` is "/route?query". The job is gone when this returns; clear the outcome's document. */
struct outcome rig_serve(struct rig *rig, const char *target, const struct buffer *body,
                         struct fault fault);

#endif
