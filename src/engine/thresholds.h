/* Every time and size by which the engine sorts jobs. docs/architecture.md, "Scheduling", shows how
 * they fit together. Estimates are in units of work, each of about a nanosecond. */
#ifndef ENGINE_THRESHOLDS_H
#define ENGINE_THRESHOLDS_H

#include "base/clock.h"

/* The try that every request has on its I/O thread: about what handing it over would take. */
#define BRIEF_TRY_TIME (150 * MICROSECOND)
#define MAX_BRIEF_WORK 1.5e5

/* The second try there, which keeps the promise that a question of a millisecond never waits. */
#define QUICK_TRY_TIME (1200 * MICROSECOND)

/* A job with an estimate up to this, about 10 ms, holds up no other for long. While there is no
 * larger one, the second try is left out. */
#define MAX_TINY_WORK 1e7

/* A job with an estimate up to this, about 250 ms, is short, and may take the express lane. The
 * lane allows twice that time, since estimates are rough. */
#define MAX_SHORT_WORK 2.5e8
#define EXPRESS_TRY_TIME (500 * MILLISECOND)

/* The scout's try is wasted on a job that really is long, so it is kept short. */
#define SCOUT_TRY_TIME (50 * MILLISECOND)

/* Any one try may use one part in this many of the memory budget. So a large job waits its turn,
 * and does not take the memory of one whose turn has come. */
enum { TRY_MEMORY_DIVISOR = 8 };

#endif
