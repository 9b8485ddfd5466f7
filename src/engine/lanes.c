#include "engine/lanes.h"

#include "engine/thresholds.h"

static struct ticket *choose_oldest(const struct queue *queue)
{
    struct ticket *ticket = queue->tickets;
    while (ticket && ticket->state == TICKET_BEING_TRIED)
        ticket = ticket->next;
    return ticket;
}

static struct ticket *choose_shortest(const struct queue *queue)
{
    struct ticket *shortest = NULL;
    for (struct ticket *ticket = queue->tickets; ticket; ticket = ticket->next) {
        if (ticket->state != TICKET_UNTRIED || job_estimate(ticket->job) > MAX_SHORT_WORK)
            continue;
        if (!shortest || job_estimate(ticket->job) < job_estimate(shortest->job))
            shortest = ticket;
    }
    return shortest;
}

static bool may_be_short_after_all(const struct ticket *ticket)
{
    return job_estimate(ticket->job) > MAX_SHORT_WORK && !ticket->job->call->estimate_is_accurate;
}

/* The newest, so that a job which comes after a burst of long ones need not wait for all their
 * tries. The workers start from the other end. */
static struct ticket *choose_newest_doubtful(const struct queue *queue)
{
    struct ticket *newest = NULL;
    for (struct ticket *ticket = queue->tickets; ticket; ticket = ticket->next)
        if (ticket->state == TICKET_UNTRIED && may_be_short_after_all(ticket))
            newest = ticket;
    return newest;
}

const struct lane_rules lane_rules[LANE_COUNT] = {
    [LANE_WORKERS] = {.thread_name = "knightd-worker", .choose = choose_oldest},
    [LANE_EXPRESS] = {"knightd-express", choose_shortest, {.time = EXPRESS_TRY_TIME}},
    [LANE_SCOUT] = {"knightd-scout", choose_newest_doubtful, {.time = SCOUT_TRY_TIME}},
};
