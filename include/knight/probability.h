/* A piece makes uniformly random moves until it leaves the board or lands on a blocked square.
 *
 * Every solver here gives INVALID on the unbounded plane, for a start that is not open, and for a
 * negative number of moves. It gives TOO_LARGE where its estimate is above KNIGHT_MAX_WORK, and
 * where it finds that it cannot reach the stated accuracy. The estimates, one for each solver,
 * share a signature, and are infinite for a question that is past a limit. */
#ifndef KNIGHT_PROBABILITY_H
#define KNIGHT_PROBABILITY_H

#include "knight/board.h"

#define KNIGHT_MAX_MOVES INT64_C(1000000000000)
#define KNIGHT_MAX_CURVE_MOVES INT64_C(1000000)

typedef struct knight_chance {
    double probability; /* 0 where it underflows */
    double log10;       /* survives underflow; minus infinity only for a true zero */
} knight_chance;

/* The chance of still being on the board after `moves` moves. `log10` is within 1e-9 times
 * max(1, |log10|), and up to 100 moves the probability is within a relative 1e-12.
 * O(squares * min(moves, sqrt(moves), side)) time on an empty board; O(squares) memory. */
knight_status knight_probability(knight_chance *out, const knight_board *board, knight_square from,
                                 int64_t moves, const knight_context *context);
knight_cost knight_probability_cost(const knight_board *board, knight_square from, int64_t moves);

/* knight_probability() in two halves, for a caller that wants the estimate first and would
 * otherwise pay twice for the choice of a method. A plan owns nothing, so it may be copied and
 * needs no clearing. It borrows the board, which must not move or change while it is in use. */
typedef struct knight_probability_plan {
    knight_cost cost;          /* what knight_probability_cost() gives */
    unsigned char opaque[368]; /* private, with room to grow */
} knight_probability_plan;

/* Allocates nothing and cannot fail: a bad question gets an infinite cost, and its error when the
 * plan is followed. O(blocked squares within the walk's reach). */
void knight_probability_plan_init(knight_probability_plan *plan, const knight_board *board,
                                  knight_square from, int64_t moves);

/* Gives what knight_probability() gives, errors included. A plan may be followed any number of
 * times, from any threads. */
knight_status knight_probability_follow_plan(knight_chance *out,
                                             const knight_probability_plan *plan,
                                             const knight_context *context);

/* Fills moves + 1 numbers: the chance after 0, 1, ... moves. O(squares * moves). */
knight_status knight_probability_curve(double *out, const knight_board *board, knight_square from,
                                       int64_t moves, const knight_context *context);
knight_cost knight_probability_curve_cost(const knight_board *board, knight_square from,
                                          int64_t moves);

/* Fills a matrix with the chance from every start, NaN where blocked. O(squares * moves). */
knight_status knight_probability_by_start(double *out, const knight_board *board, int64_t moves,
                                          const knight_context *context);
knight_cost knight_probability_by_start_cost(const knight_board *board, knight_square unused,
                                             int64_t moves);

/* Fills a matrix with the chance of standing on each square at the end, NaN where blocked.
 * O(squares * moves). */
knight_status knight_probability_distribution(double *out, const knight_board *board,
                                              knight_square from, int64_t moves,
                                              const knight_context *context);
knight_cost knight_probability_distribution_cost(const knight_board *board, knight_square from,
                                                 int64_t moves);

/* The mean number of moves until the piece leaves, the last one counted, within a relative 1e-9.
 * O(squares * side). */
knight_status knight_expected_moves(double *out, const knight_board *board, knight_square from,
                                    const knight_context *context);
knight_cost knight_expected_moves_cost(const knight_board *board, knight_square from,
                                       int64_t unused);

typedef struct knight_fraction {
    const char *numerator, *denominator; /* decimal, in lowest terms */
    const char *walks;                   /* how many of the walks stay on the board */
    knight_area memory;
} knight_fraction;

/* The chance as an exact fraction. O(squares * moves^2). Free with knight_fraction_clear(), which
 * is safe after a failure too. */
knight_status knight_probability_exact(knight_fraction *out, const knight_board *board,
                                       knight_square from, int64_t moves,
                                       const knight_context *context);
knight_cost knight_probability_exact_cost(const knight_board *board, knight_square from,
                                          int64_t moves);
void knight_fraction_clear(knight_fraction *fraction);

#endif
