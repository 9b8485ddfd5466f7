/* Lets idle workers help with one large question: a parallel loop over the parts of a task.
 *
 * It is apart from the scheduler's queue because a solver posts thousands of tasks a second, each
 * too short to wait for a sleeping thread.
 *
 * The owner of a task claims parts from the front, and helpers from the back, so that each keeps
 * the same rows in its CPU cache from one task to the next. The owner needs no help: it waits only
 * for parts that a helper has already begun.
 *
 * The items of a batch may take seconds each, and post such tasks themselves. So they are shared in
 * a second way, as a long task, which helpers may join and leave while it runs. */
#ifndef ENGINE_HELPERS_H
#define ENGINE_HELPERS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A long task has this many seats, one for each thread. Its owner has seat 0. */
enum { HELPERS_MAX_SEATS = 16 };

/* One thread's work on a long task. True if more threads would be of no use; false if it left
 * because it had lost its seat. */
typedef bool long_work(void *task, size_t seat);

/* Start it zeroed but for `recruit` and `user`. It needs no lock. */
struct helpers {
    /* Asks for one more idle thread to call helpers_join(). */
    void (*recruit)(void *user);
    void *user;

    atomic_size_t count;     /* threads that are in helpers_join() */
    atomic_size_t max_count; /* the cores that no job needs; the scheduler keeps it up to date */

    /* The current task, of which there is one at a time. */
    atomic_bool has_owner;
    void (*run)(void *task, size_t part);
    void *task;
    _Atomic uint64_t
        unclaimed; /* a range of parts: the first in the high half, the end in the low */
    atomic_size_t unfinished;

    /* The current long task, of which there is also one at a time. */
    struct {
        atomic_bool has_owner, is_open;
        long_work *work;
        void *task;
        atomic_uint taken_seats; /* a bit for each that a helper has */
    } long_task;
};

/* Calls run(task, part) for each part below `parts`, and returns when all have finished. While
 * another thread's task is under way, the caller does all the parts itself. */
void helpers_run(struct helpers *helpers, size_t parts, void (*run)(void *task, size_t part),
                 void *task);

/* Whether a long task that began now could get help. */
bool helpers_can_run_long(struct helpers *helpers);

/* Calls work(task, 0), has helpers call it too until one call returns true, and returns when all
 * have. While another thread's long task is under way, the caller works alone. */
void helpers_run_long(struct helpers *helpers, long_work *work, void *task);

/* Work on a long task must ask this often, and return soon after a no: a job needs the core. */
static inline bool helpers_may_keep_seat(struct helpers *helpers, size_t seat)
{
    return seat <= atomic_load(&helpers->max_count);
}

/* Whether a long task could use one more helper. */
bool helpers_have_free_seat(struct helpers *helpers);

/* Helps until the tasks stop coming, or there are more helpers than `max_count`. */
void helpers_join(struct helpers *helpers);

#endif
