#include "solver/square_set.h"

bool kn_square_set_init(struct kn_square_set *set, size_t capacity, knight_area *area)
{
    if (capacity > INT32_MAX)
        return false;
    *set = (struct kn_square_set){
        .squares = knight_area_take(area, capacity, sizeof *set->squares),
        .slots = knight_area_take_zeroed(area, 2 * capacity, sizeof *set->slots),
        .capacity = capacity};
    return set->squares && set->slots;
}

/* The slot that holds the square, or the empty one where it would go. */
static uint32_t *slot_of(const struct kn_square_set *set, knight_square square)
{
    size_t slots = 2 * set->capacity;
    uint64_t hash = kn_mix(kn_mix((uint64_t)square.row) + (uint64_t)square.column);
    size_t at = (size_t)((hash >> 32) * slots >> 32);
    while (set->slots[at] && !knight_square_equals(set->squares[set->slots[at] - 1], square))
        at = at + 1 < slots ? at + 1 : 0;
    return &set->slots[at];
}

size_t kn_square_set_find(const struct kn_square_set *set, knight_square square)
{
    return (size_t)*slot_of(set, square) - 1;
}

size_t kn_square_set_add(struct kn_square_set *set, knight_square square)
{
    uint32_t *slot = slot_of(set, square);
    if (*slot == 0 && set->count < set->capacity) {
        set->squares[set->count++] = square;
        *slot = (uint32_t)set->count;
    }
    return (size_t)*slot - 1;
}
