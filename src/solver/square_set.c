#include "solver/square_set.h"

#include "solver/base.h"
#include "solver/pacer.h"

knight_status kn_square_set_init(struct kn_square_set *set, size_t capacity, knight_area *area)
{
    if (capacity > INT32_MAX) /* slots are numbered in 32 bits */
        return KNIGHT_NO_MEMORY;
    *set = (struct kn_square_set){.squares = knight_area_take(area, capacity, sizeof *set->squares),
                                  .capacity = capacity};
    knight_status status = set->squares ? KNIGHT_OK : KNIGHT_NO_MEMORY;
    set->slots = kn_take_zeroed(area, KN_SLOTS_PER_SQUARE * capacity, sizeof *set->slots, &status);
    return status;
}

/* The slot that holds the square, or the empty one where it would go. */
static uint32_t *slot_of(const struct kn_square_set *set, knight_square square)
{
    size_t slot_count = KN_SLOTS_PER_SQUARE * set->capacity;
    uint64_t hash = kn_mix(kn_mix((uint64_t)square.row) + (uint64_t)square.column);

    /* Takes the hash's top 32 bits as a fraction of the table, which saves a division. */
    size_t at = (size_t)(((hash >> 32) * slot_count) >> 32);
    while (set->slots[at] != 0 && !knight_square_equals(set->squares[set->slots[at] - 1], square))
        at = at + 1 < slot_count ? at + 1 : 0;
    return &set->slots[at];
}

static size_t index_in_slot(uint32_t slot)
{
    return slot == 0 ? KN_ABSENT : (size_t)slot - 1;
}

size_t kn_square_set_find(const struct kn_square_set *set, knight_square square)
{
    return index_in_slot(*slot_of(set, square));
}

size_t kn_square_set_add(struct kn_square_set *set, knight_square square)
{
    uint32_t *slot = slot_of(set, square);
    if (*slot == 0 && set->count < set->capacity) {
        set->squares[set->count++] = square;
        *slot = (uint32_t)set->count;
    }
    return index_in_slot(*slot);
}
