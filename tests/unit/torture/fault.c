#include "unit/torture/fault.h"

#include <sys/mman.h>

#include "base/pool.h"

/* A job passes between threads only under a lock, so these need none of their own. */
static struct fault armed;
static size_t steps;
static long blocks;

void fault_arm(struct fault fault)
{
    armed = fault;
    steps = 0;
}

size_t fault_disarm(void)
{
    armed.kind = NO_FAULT;
    return steps;
}

bool fault_should_stop(void *user)
{
    (void)user;
    return armed.kind == STOP && steps++ >= armed.at;
}

long live_blocks(void)
{
    return blocks;
}

static bool allocation_fails(void)
{
    if (armed.kind == ONE_ALLOCATION)
        return steps++ == armed.at;
    return armed.kind == LATER_ALLOCATION && steps++ >= armed.at;
}

static void *counted(void *block)
{
    blocks += block != NULL;
    return block;
}

/* With --wrap=f, the linker sends calls of f to __wrap_f, and calls of __real_f to f. */
#define WRAP(type, name, parameters)                      \
    type real_##name parameters __asm__("__real_" #name); \
    type wrap_##name parameters __asm__("__wrap_" #name); \
    type wrap_##name parameters

WRAP(void *, malloc, (size_t size))
{
    return allocation_fails() ? NULL : counted(real_malloc(size));
}

WRAP(void *, calloc, (size_t count, size_t size))
{
    return allocation_fails() ? NULL : counted(real_calloc(count, size));
}

WRAP(void *, realloc, (void *block, size_t size))
{
    if (allocation_fails())
        return NULL;
    return block ? real_realloc(block, size) : counted(real_realloc(NULL, size));
}

WRAP(void, free, (void *block))
{
    blocks -= block != NULL;
    real_free(block);
}

WRAP(void *, mmap,
     (void *address, size_t length, int protection, int flags, int file, off_t offset))
{
    if (allocation_fails())
        return MAP_FAILED;
    return counted(real_mmap(address, length, protection, flags, file, offset));
}

WRAP(void *, mremap, (void *block, size_t old_length, size_t new_length, int flags, ...))
{
    return allocation_fails() ? MAP_FAILED : real_mremap(block, old_length, new_length, flags);
}

WRAP(int, munmap, (void *block, size_t length))
{
    blocks--;
    return real_munmap(block, length);
}

WRAP(void *, pool_take, (struct pool * pool, size_t count, size_t size))
{
    return allocation_fails() ? NULL : real_pool_take(pool, count, size);
}

WRAP(void *, pool_take_zeroed, (struct pool * pool, size_t count, size_t size))
{
    return allocation_fails() ? NULL : real_pool_take_zeroed(pool, count, size);
}
