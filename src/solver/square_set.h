/* Numbers squares in the order in which they are added, on a board of any size. */
#ifndef SOLVER_SQUARE_SET_H
#define SOLVER_SQUARE_SET_H

#include "solver/pacer.h"
#include "solver/window.h"

/* Twice as many slots as squares keep a hash table at most half full, and so its probes short. */
enum { KN_SLOTS_PER_SQUARE = 2 };

struct kn_square_set {
    knight_square *squares; /* by index */
    size_t count, capacity;

    /* Each holds a square's index + 1, or 0 if it is empty. They are a matrix over the window, or
     * if that has no columns, a hash table with linear probing. */
    uint32_t *slots;
    struct kn_window window;
};

/* The memory for each square of a hash table's capacity. */
enum { KN_SQUARE_SET_BYTES = sizeof(knight_square) + KN_SLOTS_PER_SQUARE * sizeof(uint32_t) };

/* In place of an index. */
#define KN_ABSENT SIZE_MAX
#define KN_BARRED ((size_t)UINT32_MAX - 1)

/* An empty set, whose storage lives in the area. Given a window, it has a slot for each of its
 * squares, and takes no others. NO_MEMORY or STOPPED. */
static inline knight_status kn_square_set_init(struct kn_square_set *set, size_t capacity,
                                               const struct kn_window *window, knight_area *area)
{
    if (capacity > INT32_MAX) /* slots are numbered in 32 bits */
        return KNIGHT_NO_MEMORY;
    *set = (struct kn_square_set){.squares = knight_area_take(area, capacity, sizeof *set->squares),
                                  .capacity = capacity,
                                  .window = window ? *window : (struct kn_window){.columns = 0}};
    knight_status status = set->squares ? KNIGHT_OK : KNIGHT_NO_MEMORY;
    size_t slots =
        window ? (size_t)(window->rows * window->columns) : KN_SLOTS_PER_SQUARE * capacity;
    set->slots = kn_take_zeroed(area, slots, sizeof *set->slots, &status);
    return status;
}

/* The slot that holds the square, or the empty one where it would go. */
static inline uint32_t *kn_slot_of_square(const struct kn_square_set *set, knight_square square)
{
    if (set->window.columns > 0)
        return &set->slots[kn_window_index(set->window, square)];
    size_t slot_count = KN_SLOTS_PER_SQUARE * set->capacity;
    uint64_t hash = kn_mix(kn_mix((uint64_t)square.row) + (uint64_t)square.column);

    /* Takes the hash's top 32 bits as a fraction of the table, which saves a division. */
    size_t at = (size_t)(((hash >> 32) * slot_count) >> 32);
    while (set->slots[at] != 0 && !knight_square_equals(set->squares[set->slots[at] - 1], square))
        at = at + 1 < slot_count ? at + 1 : 0;
    return &set->slots[at];
}

/* The square's index, or KN_ABSENT. */
static inline size_t kn_square_set_find(const struct kn_square_set *set, knight_square square)
{
    size_t index = (size_t)*kn_slot_of_square(set, square) - 1;
    return index == KN_BARRED ? KN_ABSENT : index;
}

/* The square's index, new or old; KN_ABSENT if it is new and the set is full; or KN_BARRED. */
static inline size_t kn_square_set_add(struct kn_square_set *set, knight_square square)
{
    uint32_t *slot = kn_slot_of_square(set, square);
    if (*slot == 0 && set->count < set->capacity) {
        set->squares[set->count++] = square;
        *slot = (uint32_t)set->count;
    }
    return (size_t)*slot - 1;
}

/* Keeps a square out of a set that was given a window. */
static inline void kn_square_set_bar(struct kn_square_set *set, knight_square square)
{
    *kn_slot_of_square(set, square) = KN_BARRED + 1;
}

#endif
