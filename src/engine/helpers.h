/* Lets idle workers help with one large question.
 *
 * The owner claims parts from the front and helpers from the back, so each keeps the same rows in
 * its cache from sweep to sweep. The owner needs nobody: it waits only for parts already begun. */
#ifndef ENGINE_HELPERS_H
#define ENGINE_HELPERS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Start it zeroed. */
struct crew {
    atomic_bool has_owner;
    _Atomic uint64_t unclaimed; /* the first part in the high half, and the end in the low */
    atomic_size_t unfinished;
    void (*run)(void *task, size_t part);
    void *task;

    atomic_size_t helpers, most_helpers;
};

/* Runs every part. While another thread owns the crew, it does so alone. */
void crew_run(struct crew *crew, size_t parts, void (*run)(void *task, size_t part), void *task);

/* Helps until the work pauses, or there are more helpers than `most_helpers`. */
void crew_help(struct crew *crew);

#endif
