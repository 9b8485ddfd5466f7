/* Lets idle workers help with one large question: a parallel loop over the parts of a task.
 *
 * It is apart from the scheduler's queue because a solver posts thousands of tasks a second, each
 * too short to wait for a sleeping thread. On two cores, /probability took 57% longer without it
 * for n = 1000 and k = 1e9, and 50% longer for k = 1000 from the middle of that board.
 *
 * The owner of a task claims parts from the front, and helpers from the back, so that each keeps
 * the same rows in its CPU cache from one task to the next. The owner needs no help: it waits only
 * for parts that a helper has already begun. */
#ifndef ENGINE_HELPERS_H
#define ENGINE_HELPERS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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
};

/* Calls run(task, part) for each part below `parts`, and returns when all have finished. While
 * another thread's task is under way, the caller does all the parts itself. */
void helpers_run(struct helpers *helpers, size_t parts, void (*run)(void *task, size_t part),
                 void *task);

/* Helps until the tasks stop coming, or there are more helpers than `max_count`. */
void helpers_join(struct helpers *helpers);

#endif
