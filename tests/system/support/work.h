/* Questions by how much work they take. All that the tests assume of the solvers' speed is here. */
#ifndef TESTS_HTTP_WORK_H
#define TESTS_HTTP_WORK_H

#include "system/support/wire.h"

/* For tests that hold the worker: nothing they queue behind it should run out of time. The memory
 * is for stubborn_question(). */
#define ONE_WORKER "--workers 1 --timeout-ms 100000 --memory-mb 64"

/* Answered on an I/O thread, with a probability of 0.0625. */
#define CHEAP_TARGET "/probability?n=3&k=2&row=0&column=0"
#define CHEAP_QUESTION "{\"n\":3,\"k\":2,\"row\":0,\"column\":0}"

/* Bodies for /probability. Different variants, from 0, never share an answer in the cache. */
const char *costly_question(int variant); /* too much for an I/O thread: some 10 ms */
const char *slow_question(int variant);   /* takes a tenth of a second or more, and some MiB */

/* Takes a few milliseconds, but more memory than a try gets under ONE_WORKER. So on a machine of
 * any speed, it stays in the queue until a worker is free. */
const char *stubborn_question(int variant);

/* A body for /path, whose answer lists about this many moves, at about 14 bytes each. */
const char *long_path_question(int moves, int variant);

/* The same JSON with spaces after it, to make up `size` bytes. */
const char *padded(const char *json, size_t size);

const char *batch_item(const char *route, const char *body);

/* A body for /batch: `item` so many times. */
const char *batch_repeating(const char *item, size_t times);

/* A body for /batch that starts with the cheap question, and would then run for minutes. */
const char *endless_batch(void);

/* A body for /batch whose answer is far more than sockets hold. */
const char *bulky_batch(void);

/* Keeps one more worker busy, until the socket that it gives is closed. */
int hold_worker(void);

#endif
