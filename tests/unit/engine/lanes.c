/* Which queued job each lane takes. */
#include "engine/lanes.h"

#include "support/test.h"

#define UNPARSED (-1.0)

enum { NONE = -1, MOST_JOBS = 8 };

struct row {
    double estimate;
    enum ticket_state state;
    bool is_close;
};

/* The rows are in the order of their coming. Gives the index of the one that the lane takes. */
static long choice_of(enum lane_kind lane, const struct row *rows, size_t count)
{
    static struct call calls[MOST_JOBS];
    static struct job jobs[MOST_JOBS];
    static struct ticket tickets[MOST_JOBS];
    struct queue queue = {0};
    for (size_t i = 0; i < count; i++) {
        calls[i].cost.work = rows[i].estimate;
        calls[i].estimate_is_accurate = rows[i].is_close;
        jobs[i].call = &calls[i];
        jobs[i].stage = rows[i].estimate == UNPARSED ? JOB_UNPARSED : JOB_PARSED;
        tickets[i] = (struct ticket){.job = &jobs[i], .state = rows[i].state};
        DL_APPEND(queue.tickets, &tickets[i]);
    }
    struct ticket *chosen = lane_rules[lane].choose(&queue);
    return chosen ? chosen - tickets : NONE;
}

TEST(each_lane_has_its_own_choice)
{
    const struct row rows[] = {
        {3e9}, {9e7}, {2e7}, {2e7}, {UNPARSED}, {5e7}, {3e9, .is_close = true}};
    ck_assert_int_eq(choice_of(LANE_WORKERS, rows, COUNT(rows)), 0);
    ck_assert_int_eq(choice_of(LANE_EXPRESS, rows, COUNT(rows)), 2);
    ck_assert_int_eq(choice_of(LANE_SCOUT, rows, COUNT(rows)), 4);
}

TEST(a_job_is_tried_once_and_by_one_thread)
{
    const struct row rows[] = {{3e9, TICKET_BEING_TRIED},
                               {2e7, TICKET_BEING_TRIED},
                               {3e9, TICKET_TRIED},
                               {2e7, TICKET_TRIED}};
    ck_assert_int_eq(choice_of(LANE_WORKERS, rows, COUNT(rows)), 2);
    ck_assert_int_eq(choice_of(LANE_WORKERS, rows, 2), NONE);
    ck_assert_int_eq(choice_of(LANE_EXPRESS, rows, COUNT(rows)), NONE);
    ck_assert_int_eq(choice_of(LANE_SCOUT, rows, COUNT(rows)), NONE);
}

TEST(long_jobs_never_take_the_express_lane)
{
    const struct row rows[] = {{3e9}, {UNPARSED}};
    ck_assert_int_eq(choice_of(LANE_EXPRESS, rows, COUNT(rows)), NONE);
}
