/* Numbers squares in the order in which they are added, on a board of any size. */
#ifndef SOLVER_SQUARE_SET_H
#define SOLVER_SQUARE_SET_H

#include "solver/base.h"

/* The caller gives the storage: `capacity` squares, and twice as many slots, zeroed. */
struct kn_square_set {
    knight_square *squares;
    uint32_t *slots; /* an open-addressed table of index + 1 */
    size_t count, capacity;
};

enum { KN_SQUARE_SET_BYTES = sizeof(knight_square) + 2 * sizeof(uint32_t) }; /* a square */

#define KN_ABSENT SIZE_MAX

/* False if there is no memory. */
bool kn_square_set_init(struct kn_square_set *set, size_t capacity, knight_area *area);

/* The square's index, or KN_ABSENT. */
size_t kn_square_set_find(const struct kn_square_set *set, knight_square square);

/* The square's index, new or old; KN_ABSENT if it is new and the set is full. */
size_t kn_square_set_add(struct kn_square_set *set, knight_square square);

#endif
