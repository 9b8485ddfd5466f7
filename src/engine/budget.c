#include "engine/budget.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define KIB ((size_t)1024)
#define HUGE_PAGE (2048 * KIB)
#define SMALL_REQUEST (64 * KIB)
#define GRANULE (4 * KIB) /* accounts draw this much at a time, to touch the shared count less */

#ifdef __SANITIZE_ADDRESS__
#define SMALLEST_MAPPED SIZE_MAX /* the sanitizer watches only malloc's blocks */
#else
#define SMALLEST_MAPPED (128 * KIB)
#endif

static size_t round_up(size_t size, size_t unit)
{
    return (size + unit - 1) / unit * unit;
}

size_t memory_footprint(size_t size)
{
    if (size < SMALLEST_MAPPED)
        return size;
    return round_up(size, size < HUGE_PAGE / 4 ? GRANULE : HUGE_PAGE);
}

static void *map(void *block, size_t old_size, size_t new_size)
{
    size_t length = memory_footprint(new_size);
    if (block && length == memory_footprint(old_size))
        return block;
    block = block ? mremap(block, memory_footprint(old_size), length, MREMAP_MAYMOVE)
                  : mmap(NULL, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED)
        return NULL;
    if (length >= HUGE_PAGE) /* faulting in small pages costs more than most solvers do */
        madvise(block, length, MADV_HUGEPAGE);
    return block;
}

static void release(void *block, size_t size)
{
    if (size >= SMALLEST_MAPPED)
        munmap(block, memory_footprint(size));
    else
        free(block);
}

void *memory_resize(void *block, size_t old_size, size_t new_size)
{
    bool was_mapped = old_size >= SMALLEST_MAPPED, is_mapped = new_size >= SMALLEST_MAPPED;
    if (new_size == 0) {
        release(block, old_size);
        return NULL;
    }
    if (!block || was_mapped == is_mapped)
        return is_mapped ? map(block, old_size, new_size) : realloc(block, new_size);
    void *moved = is_mapped ? map(NULL, 0, new_size) : malloc(new_size);
    if (moved) {
        memcpy(moved, block, old_size < new_size ? old_size : new_size);
        release(block, old_size);
    }
    return moved;
}

size_t budget_largest_request(const struct budget *budget)
{
    return budget->total - budget->total / 32;
}

/* Takes from the budget, or gives back to it, so as to hold `wanted` bytes. */
static bool hold(struct account *account, size_t wanted)
{
    struct budget *budget = account->budget;
    if (wanted > budget_largest_request(budget)) {
        account->outgrown = true;
        return false;
    }
    wanted = round_up(wanted, GRANULE);
    if (wanted < account->held)
        atomic_fetch_sub(&budget->held, account->held - wanted);
    if (wanted > account->held) {
        size_t ceiling = wanted <= SMALL_REQUEST ? budget->total : budget_largest_request(budget);
        size_t more = wanted - account->held, held = atomic_load(&budget->held);
        do {
            if (held + more > ceiling)
                return false;
        } while (!atomic_compare_exchange_weak(&budget->held, &held, held + more));
    }
    account->held = wanted;
    return true;
}

static bool hold_for(struct account *account, size_t used)
{
    return hold(account, used > account->reserved ? used : account->reserved);
}

bool account_reserve(struct account *account, size_t more)
{
    size_t wanted = more > account->budget->total ? SIZE_MAX : account->used + more;
    if (!hold(account, wanted))
        return false;
    account->reserved = wanted;
    return true;
}

void *account_resize(struct account *account, void *block, size_t old_size, size_t new_size)
{
    size_t used = account->used - memory_footprint(old_size) + memory_footprint(new_size);
    if (used > account->held && !hold_for(account, used))
        return NULL;
    void *resized = memory_resize(block, old_size, new_size);
    if (resized || new_size == 0)
        account->used = used;
    if (account->held - account->used > SMALL_REQUEST)
        hold_for(account, account->used);
    return resized;
}

void account_disown(struct account *account, size_t size)
{
    account->used -= memory_footprint(size);
}

void account_close(struct account *account)
{
    hold(account, 0);
}
