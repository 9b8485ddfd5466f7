#include "solver/probability/walk.h"

#include <float.h>

#include "solver/path/plane.h"

knight_status kn_walk_check(struct kn_walk walk)
{
    if (knight_board_is_unbounded(walk.board) || !knight_board_is_open(walk.board, walk.from) ||
        walk.moves < 0)
        return KNIGHT_INVALID;
    return walk.moves > KNIGHT_MAX_MOVES ? KNIGHT_TOO_LARGE : KNIGHT_OK;
}

knight_status kn_walk_admit(struct kn_walk walk, knight_cost cost)
{
    knight_status status = kn_walk_check(walk);
    return status == KNIGHT_OK && cost.work > KNIGHT_MAX_WORK ? KNIGHT_TOO_LARGE : status;
}

static bool is_within_moves(struct kn_walk walk, knight_square square)
{
    knight_square offset = {square.row - walk.from.row, square.column - walk.from.column};
    if (kn_plane_lower_bound(walk.board->piece, offset) > walk.moves)
        return false;
    int64_t distance = kn_plane_distance(walk.board->piece, offset, NULL);
    return distance != KNIGHT_UNREACHABLE && distance <= walk.moves;
}

bool kn_walk_cannot_leave(struct kn_walk walk)
{
    const knight_board *board = walk.board;
    struct kn_window reach = kn_walk_reach(walk);
    int64_t side = 2 * walk.moves * board->piece.b + 1;
    if (reach.rows < side || reach.columns < side)
        return false;
    knight_square square;
    for (struct kn_blocked_scan scan = {.board = board, .window = reach};
         kn_blocked_next(&scan, &square);)
        if (is_within_moves(walk, square))
            return false;
    return true;
}

bool kn_walk_is_safe(struct kn_walk walk)
{
    struct kn_window likely = kn_walk_likely_reach(walk, 40);
    return (kn_window_is_inside(walk.board, likely) && kn_window_is_empty(walk.board, likely)) ||
           kn_walk_cannot_leave(walk);
}

struct kn_window kn_walk_reach(struct kn_walk walk)
{
    return kn_window_around(walk.board, walk.from, walk.from, walk.moves * walk.board->piece.b);
}

/* A leap along one axis is the sum of two fair steps, of (b + a) / 2 and (b - a) / 2. So by
 * Hoeffding, k leaps of variance v ever stray r one way with a chance below exp(-r^2 / 2 k v). */
struct kn_window kn_walk_likely_reach(struct kn_walk walk, double rarity)
{
    double radius =
        fmin((double)(walk.moves * walk.board->piece.b),
             ceil(sqrt(2 * (double)walk.moves * kn_leap_variance(walk.board) * rarity)));
    return kn_window_around(walk.board, walk.from, walk.from, (int64_t)radius);
}

/* An edge is survived by about 1 / sqrt(k) of the walks or more, so on a board that is wide for the
 * walk the chance of staying is at least about 1 / k. On a narrow one it can be anything, but
 * whatever a walk does across the board, its steps along it have independent signs: the bound
 * then holds among the survivors, for steps of the full b. */
double kn_walk_rarity(struct kn_walk walk)
{
    const knight_board *board = walk.board;
    double variance = kn_leap_variance(board), narrow = (double)kn_min(board->rows, board->columns);
    double one_edge = 0.35 * ilogb((double)walk.moves + 1); /* ln sqrt(k), alike on every CPU */
    if (narrow * narrow >= 16 * variance * (double)walk.moves)
        return 29 + 2 * one_edge;
    return (28 + one_edge) * board->piece.b * board->piece.b / variance;
}

knight_chance kn_chance_scaled(double value, int64_t exponent)
{
    double probability = ldexp(value, (int)kn_max(exponent, -4096));
    long double in_logs = probability >= DBL_MIN
                              ? log10l(probability)
                              : log10l(value) + (long double)exponent * log10l(2);
    return (knight_chance){probability, (double)in_logs};
}

knight_chance kn_chance_from_log(long double natural_log)
{
    natural_log = fminl(natural_log, 0);
    return (knight_chance){(double)expl(natural_log), (double)(natural_log / logl(10))};
}
