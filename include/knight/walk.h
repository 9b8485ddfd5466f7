/* The piece that never leaves: each move is chosen evenly among the legal ones. It stays for ever
 * in its region, which is the set of squares that it can reach from its start.
 *
 * Every solver here can fail in these ways, and what it has written to `out` is then unspecified:
 *   INVALID    the board is invalid or the unbounded plane, the piece is not two-way, the start is
 *              not open or has no legal move, `to` is off the board, or `moves` is negative
 *   TOO_LARGE  `moves` is above KNIGHT_MAX_MOVES, more than KNIGHT_MAX_WALK_SQUARES matter,
 *              or the estimate or the work is above knight_max_work()
 *   NO_MEMORY  the context's allocator refused
 *   STOPPED    the context's should_stop said so
 *
 * The caller owns `out`. The board and the context are borrowed only for the call.
 *
 * The last digits of an answer can differ between architectures and C libraries.
 *
 * An estimate allocates nothing, so it cannot know that edges or blocked squares wall the piece in.
 * Where it is past the limit, a solver still looks for a small region (a pocket) around the start,
 * and answers if it finds one. The estimate for an invalid question is infinite. */
#ifndef KNIGHT_WALK_H
#define KNIGHT_WALK_H

#include "knight/probability.h"

#ifdef __cplusplus
extern "C" {
#endif

#define KNIGHT_MAX_WALK_SQUARES INT64_C(4000000)
#define KNIGHT_MAX_POCKET_SQUARES INT64_C(131072) /* which holds a room of 300x300 */

typedef struct knight_arrival {
    /* The mean number of moves, one or more, until the piece lands on `to`, within a relative 1e-9.
     * Infinite if it never can. */
    double expected_moves;

    double share; /* of all moves, those that land on `to` in the long run */

    uint64_t reserved[2]; /* for later versions; the library zeroes it */
} knight_arrival;

/* O(squares) time where `to` is `from`, and O(1) for a knight on an empty board. Otherwise about
 * O(squares * min(longer side, shorter side^2)). O(squares) memory. */
knight_status knight_walk_arrival(knight_arrival *out, const knight_board *board,
                                  knight_square from, knight_square to,
                                  const knight_context *context);
knight_cost knight_walk_arrival_cost(const knight_board *board, knight_square from,
                                     knight_square to);

/* The `share` alone, which never takes more than the search for the region. Its estimate is that of
 * knight_walk_arrival() from `from` to itself. */
knight_status knight_walk_share(double *out, const knight_board *board, knight_square from,
                                knight_square to, const knight_context *context);

/* The chance of standing on `to` after `moves` moves, within 1e-10. On an open board,
 * O(squares * min(sqrt(moves), side)) time; O(squares) memory. */
knight_status knight_walk_probability(double *out, const knight_board *board, knight_square from,
                                      knight_square to, int64_t moves,
                                      const knight_context *context);
knight_cost knight_walk_probability_cost(const knight_board *board, knight_square from,
                                         int64_t moves);

/* Fills rows * columns doubles, in reading order, with that chance for every square, and with NaN
 * where it is blocked. TOO_LARGE above KNIGHT_MAX_MATRIX_SQUARES. The cost is about the same. */
knight_status knight_walk_distribution(double *out, const knight_board *board, knight_square from,
                                       int64_t moves, const knight_context *context);

#ifdef __cplusplus
}
#endif

#endif
