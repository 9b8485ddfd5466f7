/* How much of the board matters to a random walk.
 *
 * In k moves a piece can go k leaps away, but it nearly always stays within a few times sqrt(k).
 * So a huge board can be cut down to a window around the start, at a known small error. */
#ifndef SOLVER_PROBABILITY_REACH_H
#define SOLVER_PROBABILITY_REACH_H

#include "solver/random_walk.h"

/* kn_walk_check(), and then TOO_LARGE if the cost is above the context's limit. */
knight_status kn_walk_check_with_cost(struct kn_walk walk, knight_cost cost,
                                      const knight_context *context);

/* Whether the chance of staying is 1, or so near that a double rounds it to 1. */
bool kn_walk_is_safe(struct kn_walk walk);

/* A window that the walk crosses each side of with a chance below exp(-tail_exponent), sides on
 * the board's edge apart. A larger exponent gives a wider window. */
struct kn_window kn_walk_likely_reach(struct kn_walk walk, double tail_exponent);

/* A tail exponent at which cutting the board to the likely reach changes the chance of staying by
 * less than a relative 1e-11, however small that chance is, if kn_cut_is_harmless(). */
double kn_walk_tail_exponent(struct kn_walk walk);

/* Whether the piece is a leaper and the window has nothing blocked. Only then is it known in
 * advance how small the answer can be. */
bool kn_cut_is_harmless(const knight_board *board, struct kn_window window);

/* A window outside which so few walks ever go, however long they last, that cutting the board to it
 * changes the mean number of moves by less than a relative 1e-11. Only a leaper's is cut. */
struct kn_window kn_walk_lifetime_reach(const knight_board *board, knight_square from);

/* The variance of a leaper's move along one axis. For any other piece, the most that it can be. */
static inline double kn_leap_variance(const knight_board *board)
{
    int b = board->reach, a = knight_board_has_leaper(board) ? board->piece.a : b;
    return (a * a + b * b) / 2.0;
}

/* About how many moves make every chance of staying in an empty window fall by exp(-log_decay). */
double kn_moves_to_decay(const knight_board *board, struct kn_window window, double log_decay);

/* Over many moves a walk spreads like heat. Between two cold edges that are `side` apart, the
 * slowest wave of heat shrinks by exp(-this) with each move, and wave number m does so m^2 times as
 * fast. A leap can overshoot an edge, so the side is taken to be one leap longer at each end. */
static inline double kn_diffusion_rate(const knight_board *board, int64_t side)
{
    double width = (double)side + 2 * board->reach;
    return kn_leap_variance(board) * M_PI * M_PI / (2 * width * width);
}

#endif
