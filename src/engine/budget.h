/* One budget for the memory of all requests, and an account in it for each. */
#ifndef ENGINE_BUDGET_H
#define ENGINE_BUDGET_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

struct budget {
    size_t total;
    atomic_size_t held;
};

/* Used by one thread at a time. Start it as {.budget = budget}. */
struct account {
    struct budget *budget;
    size_t used;     /* allocated through account_resize() */
    size_t reserved; /* kept hold of, used or not */
    size_t held;     /* taken from the budget: at least as much as either */
    bool outgrown;   /* something was refused that would not fit an idle server either */
};

/* The most that one request can hold. The rest is kept for small requests, so that large ones
 * cannot crowd them out. */
size_t budget_largest_request(const struct budget *budget);

/* Holds `more` bytes beyond those in use, in place of any earlier reservation. */
bool account_reserve(struct account *account, size_t more);

/* memory_resize(), charged to the account. */
void *account_resize(struct account *account, void *block, size_t old_size, size_t new_size);

/* Takes a block off the account, to be freed with memory_resize(). */
void account_disown(struct account *account, size_t size);

void account_close(struct account *account);

/* Like realloc, with size 0 to free. Large blocks are mapped, so they go back to the system. */
void *memory_resize(void *block, size_t old_size, size_t new_size);

/* What a block of this size really takes. */
size_t memory_footprint(size_t size);

#endif
