/* Big natural numbers, as GMP limbs in memory of our own: GMP aborts if its allocator fails. */
#ifndef SOLVER_BIG_H
#define SOLVER_BIG_H

#include <gmp.h>

#include "solver/pacer.h"

__extension__ typedef unsigned __int128 kn_uint128;

/* A number in so many limbs, the lowest first. The highest may be zeros. */
struct kn_big {
    mp_limb_t *limbs;
    size_t count;
};

/* The same number with no zeros at the top. Zero itself then has no limbs. */
static inline struct kn_big kn_big_trimmed(struct kn_big number)
{
    while (number.count > 0 && number.limbs[number.count - 1] == 0)
        number.count--;
    return number;
}

/* For each limb of one factor and each of the other. */
#define KN_WORK_PER_LIMB_PRODUCT 0.7

/* Adds a * b to `sum`, which must have a limb more than the result needs. It can be STOPPED.
 * O(a.count * b.count): GMP's faster products take memory of their own. */
knight_status kn_big_add_product(struct kn_big sum, struct kn_big a, struct kn_big b,
                                 struct kn_pacer *pacer);

/* The work of kn_big_text(). It makes about one pass for each limb. A pass divides half the limbs
 * on average, at 2 units each, and writes 19 digits, for which 50 is a tuned estimate. */
static inline double kn_big_text_work(double limbs)
{
    return limbs * (limbs + 50);
}

#define KN_TEXT_BYTES_PER_LIMB 28.0 /* the limb, and its 20 digits at most */

/* Writes a number of at least one limb in decimal, as a string that lives in the area. The limbs
 * are used up: they are left zero. NO_MEMORY or STOPPED. O(count^2). */
knight_status kn_big_text(const char **out, mp_limb_t *limbs, size_t count, knight_area *area);

#endif
