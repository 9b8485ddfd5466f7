/* The two methods for the hitting time: the mean number of moves from the start to another square,
 * the target. arrival.c chooses between them.
 *
 * The time h is 0 on the target. On any other square it is one move, plus the mean of the
 * neighbours' times. Multiplied by the square's degree, which is its number of legal moves:
 *
 *     degree * h - (the sum of the neighbours' h) = degree
 *
 * Both methods solve these equations. The region must be searched to its end, and the target a node
 * other than 0. They can be NO_MEMORY or STOPPED. */
#ifndef SOLVER_WALK_HITTING_H
#define SOLVER_WALK_HITTING_H

#include "solver/walk/region.h"

struct kn_elimination_plan {
    double work;
    size_t max_band; /* see elimination.c */
};

knight_status kn_plan_elimination(struct kn_elimination_plan *out, const struct kn_region *region,
                                  struct kn_pacer *pacer);

/* elimination.c: takes the squares out one by one. It suits a region that is small or narrow, such
 * as a strip or a maze, and its work is known beforehand. */
knight_status kn_hit_by_elimination(double *out, const struct kn_region *region, size_t target,
                                    struct kn_elimination_plan plan, struct kn_pacer *pacer);

/* Its cost for a guess at a region: the number of squares, and how many lie at two neighbouring
 * depths. */
knight_cost kn_elimination_cost(double squares, double band);

/* gradients.c: improves a guess until it is right. It suits a region that is wide and open, and its
 * work can only be guessed. TOO_LARGE once the pacer is exhausted, or has counted `max_work` more.
 */
knight_status kn_hit_by_gradients(double *out, const struct kn_region *region, size_t target,
                                  double max_work, struct kn_pacer *pacer);
knight_cost kn_gradients_cost(double squares, double depth);

#endif
