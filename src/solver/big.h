/* Big natural numbers, as GMP limbs in memory of our own: GMP aborts if its allocator fails. */
#ifndef SOLVER_BIG_H
#define SOLVER_BIG_H

#include <gmp.h>

#include "solver/base.h"

/* The work of kn_big_text(). */
static inline double kn_big_text_work(double limbs)
{
    return limbs * (limbs + 50);
}

/* Writes the number in decimal, in the area, and leaves its limbs zero. */
knight_status kn_big_text(const char **out, mp_limb_t *limbs, size_t count, knight_area *area);

#endif
