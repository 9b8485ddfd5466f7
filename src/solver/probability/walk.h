/* A question about a random walk, and how much of the board matters to it. The solvers of the walk
 * that never leaves (solver/walk) put their questions in the same struct.
 *
 * In k moves a piece can go k leaps away, but it nearly always stays within a few times sqrt(k).
 * So a huge board can be cut down to a window around the start, at a known small error. */
#ifndef SOLVER_PROBABILITY_WALK_H
#define SOLVER_PROBABILITY_WALK_H

#include <math.h>

#include "knight/probability.h"
#include "solver/window.h"

struct kn_walk {
    const knight_board *board;
    knight_square from;
    int64_t moves;
};

/* Whether the values to be kept would be equal on the mirror images of an empty window. */
enum kn_symmetry { KN_ASYMMETRIC, KN_SYMMETRIC };

/* The estimate for a question that is invalid, or past a fixed limit. */
#define KN_PAST_LIMIT ((knight_cost){INFINITY, INFINITY})

/* OK, or why the question is refused whatever it costs. The functions below that return no status
 * take a walk that has passed this check. */
knight_status kn_walk_check(struct kn_walk walk);

/* The same, and then TOO_LARGE if the cost is above the context's limit. */
knight_status kn_walk_check_with_cost(struct kn_walk walk, knight_cost cost,
                                      const knight_context *context);

/* Whether no edge and no blocked square lies within the walk's moves. */
bool kn_walk_cannot_leave(struct kn_walk walk);

/* Whether the chance of staying is 1, or so near that a double rounds it to 1. */
bool kn_walk_is_safe(struct kn_walk walk);

/* A window that holds every square that the walk could reach. */
struct kn_window kn_walk_reach(struct kn_walk walk);

/* A window that the walk crosses each side of with a chance below exp(-tail_exponent), sides on
 * the board's edge apart. A larger exponent gives a wider window. */
struct kn_window kn_walk_likely_reach(struct kn_walk walk, double tail_exponent);

/* A tail exponent at which cutting the board to the likely reach changes the chance of staying by
 * less than a relative 1e-11, however small that chance is, if nothing in the window is blocked. */
double kn_walk_tail_exponent(struct kn_walk walk);

/* A window outside which so few walks ever go, however long they last, that cutting the board to it
 * changes the mean number of moves by less than a relative 1e-11. */
struct kn_window kn_walk_lifetime_reach(const knight_board *board, knight_square from);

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

/* Over many moves a walk spreads like heat. Between two cold edges that are `side` apart, the
 * slowest wave of heat shrinks by exp(-this) with each move, and wave number m does so m^2 times as
 * fast. A leap can overshoot an edge, so the side is taken to be one leap longer at each end. */
static inline double kn_diffusion_rate(const knight_board *board, int64_t side)
{
    double width = (double)side + 2 * board->piece.b;
    return kn_leap_variance(board) * M_PI * M_PI / (2 * width * width);
}

#endif
