/* Numbers squares in the order in which they are added, on a board of any size. */
#ifndef SOLVER_SQUARE_SET_H
#define SOLVER_SQUARE_SET_H

#include "knight/board.h"

/* Twice as many slots as squares keep the table at most half full, and so its probes short. */
enum { KN_SLOTS_PER_SQUARE = 2 };

struct kn_square_set {
    knight_square *squares; /* by index */
    uint32_t *slots; /* a hash table with linear probing: a square's index + 1, or 0 if empty */
    size_t count, capacity;
};

/* The memory for each square of the capacity. */
enum { KN_SQUARE_SET_BYTES = sizeof(knight_square) + KN_SLOTS_PER_SQUARE * sizeof(uint32_t) };

#define KN_ABSENT SIZE_MAX

/* An empty set, whose storage lives in the area. NO_MEMORY or STOPPED. */
knight_status kn_square_set_init(struct kn_square_set *set, size_t capacity, knight_area *area);

/* The square's index, or KN_ABSENT. */
size_t kn_square_set_find(const struct kn_square_set *set, knight_square square);

/* The square's index, new or old; KN_ABSENT if it is new and the set is full. */
size_t kn_square_set_add(struct kn_square_set *set, knight_square square);

#endif
