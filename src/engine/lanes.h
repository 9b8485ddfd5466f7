/* Which queued job a thread takes, and for how long. There are three lanes of threads:
 *
 *     workers  take the oldest job, and run it to its end. So no long job starves.
 *     express  tries the job with the smallest estimate, of those that are expected to be short.
 *     scout    tries the newest job whose estimate is large but loose, as that of a search is.
 *
 * The last two take jobs only while every worker is busy, and the system then shares the CPUs among
 * all three. So a short job gets about half of a CPU at once, and no long one has to pause. A job
 * gets one try here at most. If that is cut short, it waits for a worker in its old place. */
#ifndef ENGINE_LANES_H
#define ENGINE_LANES_H

#include "engine/queue.h"

enum lane_kind { LANE_WORKERS, LANE_EXPRESS, LANE_SCOUT, LANE_COUNT };

struct lane_rules {
    const char *thread_name;

    /* The ticket to take next, or null. The scheduler's lock must be held. */
    struct ticket *(*choose)(const struct queue *queue);

    struct allowance allowance; /* for a try; the workers have none */
};

extern const struct lane_rules lane_rules[LANE_COUNT];

#endif
