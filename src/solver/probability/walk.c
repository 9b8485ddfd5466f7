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

/* Hoeffding: k steps of at most b ever stray r one way with a chance below exp(-r^2 / 2 k b^2). */
struct kn_window kn_walk_likely_reach(struct kn_walk walk, double rarity)
{
    double steps = fmin((double)walk.moves, ceil(sqrt(2 * (double)walk.moves * rarity)));
    return kn_window_around(walk.board, walk.from, walk.from, (int64_t)steps * walk.board->piece.b);
}

/* Whatever a walk does along one axis, its steps along the other have independent signs. So the
 * bound holds among the walks that survive the first axis too, and of those, about 1 / sqrt(k) or
 * more survive an edge of the second. The logarithm is a whole number so that no CPU differs. */
double kn_walk_rarity(struct kn_walk walk)
{
    return 28 + 0.35 * ilogb((double)walk.moves + 1);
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
