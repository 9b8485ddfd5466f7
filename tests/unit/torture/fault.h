/* Makes one chosen step of a request go wrong. The linker sends every allocation through here:
 * malloc's family, mmap's, and each piece taken from a pool, which is where cJSON's nodes come
 * from. */
#ifndef TESTS_UNIT_TORTURE_FAULT_H
#define TESTS_UNIT_TORTURE_FAULT_H

#include <stdbool.h>
#include <stddef.h>

enum fault_kind {
    NO_FAULT,
    ONE_ALLOCATION,   /* allocation number `at` fails, counting from 0 */
    LATER_ALLOCATION, /* so does every one after it */
    STOP,             /* should_stop says yes from poll number `at` on */
};

struct fault {
    enum fault_kind kind;
    size_t at;
    bool in_a_try; /* it cuts a try short, after which a worker does the job undisturbed */
};

void fault_arm(struct fault fault);

/* The steps of the fault's kind that were taken. It has struck if they are more than `at`. */
size_t fault_disarm(void);

/* A context's should_stop. */
bool fault_should_stop(void *user);

/* Blocks allocated less blocks freed. Only a change in it means anything. */
long live_blocks(void);

#endif
