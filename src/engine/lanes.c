#include "engine/lanes.h"

#include "base/clock.h"

/* A job is expected to be short if its estimate is at most this, about a quarter of a second. Its
 * allowance is twice that, so it is cut short only where the estimate was wrong. */
#define MAX_EXPRESS_WORK 2.5e8
#define EXPRESS_TIME (500 * MILLISECOND)

/* The scout's try is wasted on a job that really is long, so it is kept short. */
#define SCOUT_TIME (50 * MILLISECOND)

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
        if (ticket->state != TICKET_UNTRIED || job_estimate(ticket->job) > MAX_EXPRESS_WORK)
            continue;
        if (!shortest || job_estimate(ticket->job) < job_estimate(shortest->job))
            shortest = ticket;
    }
    return shortest;
}

static bool may_be_short_after_all(const struct ticket *ticket)
{
    return job_estimate(ticket->job) > MAX_EXPRESS_WORK && !ticket->job->call->cost_is_close;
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
    [LANE_EXPRESS] = {"knightd-express", choose_shortest, {.time = EXPRESS_TIME}},
    [LANE_SCOUT] = {"knightd-scout", choose_newest_doubtful, {.time = SCOUT_TIME}},
};
