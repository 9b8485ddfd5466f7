/* A question about a random walk, and how much of the board matters to it. */
#ifndef SOLVER_PROBABILITY_WALK_H
#define SOLVER_PROBABILITY_WALK_H

#include <math.h>

#include "knight/probability.h"
#include "solver/probability/sheet.h"

struct kn_walk {
    const knight_board *board;
    knight_square from;
    int64_t moves;
};

#define KN_PAST_LIMIT ((knight_cost){INFINITY, INFINITY})

/* OK, or why the question is refused whatever it costs. */
knight_status kn_walk_check(struct kn_walk walk);

/* The same, and then TOO_LARGE if the cost is too high. */
knight_status kn_walk_admit(struct kn_walk walk, knight_cost cost);

/* Whether no edge and no blocked square lies within the walk's moves. */
bool kn_walk_cannot_leave(struct kn_walk walk);

/* The same, or so far from both that what could leave is less than rounding would lose. */
bool kn_walk_is_safe(struct kn_walk walk);

/* Every square that the walk could reach. */
struct kn_window kn_walk_reach(struct kn_walk walk);

/* The squares that it reaches but for a chance of 4 exp(-rarity). */
struct kn_window kn_walk_likely_reach(struct kn_walk walk, double rarity);

/* A rarity at which the likely reach, if nothing in it is blocked, changes the chance of staying
 * by less than a relative 1e-11, however small that chance is. */
double kn_walk_rarity(struct kn_walk walk);

/* The number of leaps is 2 to this power. */
static inline int kn_leap_bits(const knight_board *board)
{
    return board->leap_count == 8 ? 3 : 2;
}

/* The variance of one move along one axis. */
static inline double kn_leap_variance(const knight_board *board)
{
    return (board->piece.a * board->piece.a + board->piece.b * board->piece.b) / 2.0;
}

/* value * 2^exponent, and the number whose natural logarithm is given. */
knight_chance kn_chance_scaled(double value, int64_t exponent);
knight_chance kn_chance_from_log(long double natural_log);

#endif
