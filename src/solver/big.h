/* Big natural numbers, as GMP limbs in memory of our own: GMP aborts if its allocator fails. */
#ifndef SOLVER_BIG_H
#define SOLVER_BIG_H

#include <gmp.h>

#include "knight/board.h"

/* The work of kn_big_text(). It makes about one pass for each limb. A pass divides half the limbs
 * on average, at 2 units each, and writes 19 digits, for which 50 is a tuned estimate. */
static inline double kn_big_text_work(double limbs)
{
    return limbs * (limbs + 50);
}

/* Writes a number of at least one limb in decimal, as a string that lives in the area. The limbs
 * are used up: they are left zero. NO_MEMORY or STOPPED. O(count^2). */
knight_status kn_big_text(const char **out, mp_limb_t *limbs, size_t count, knight_area *area);

#endif
