/* How soon and how often the piece lands on a square.
 *
 * In the long run every legal move of the region is made equally often. So a square's share of the
 * landings is its number of legal moves over the region's, and the mean time to return to it is the
 * inverse of that (Kac's formula). The time to reach another square has no formula: see region.h.
 */
#include "knight/walk.h"
#include "solver/walk/region.h"

#define TRIVIAL_WORK 100.0

/* A guess at a region's band (see elimination.c), for each square of the board's shorter side and
 * each square of the leap's length. */
#define BAND_PER_WIDTH 1.5

static const knight_arrival NEVER = {.expected_moves = INFINITY, .share = 0};

static knight_status check(const knight_board *board, knight_square from, knight_square to)
{
    knight_status status = kn_region_check((struct kn_walk){board, from, 0});
    return status == KNIGHT_OK && !knight_board_contains(board, to) ? KNIGHT_INVALID : status;
}

static knight_arrival return_to(double degree, double degree_sum)
{
    return (knight_arrival){.expected_moves = degree_sum / degree, .share = degree / degree_sum};
}

/* On an empty board at least 3 wide, a knight reaches every square that has a move. */
static bool is_one_region(const knight_board *board)
{
    return knight_board_has_knight(board) && board->blocked_count == 0 &&
           kn_min(board->rows, board->columns) >= 3;
}

/* The answers that need no search. Unless it `needs_hitting_time`, the time is that to return. */
static bool find_trivial_answer(knight_arrival *out, const knight_board *board, knight_square to,
                                bool needs_hitting_time)
{
    if (!knight_board_is_open(board, to) || !kn_board_can_move(board, to)) {
        *out = NEVER;
        return true;
    }
    if (!is_one_region(board) || needs_hitting_time)
        return false;

    /* Each of a knight's moves crosses a rectangle of 2x3 or 3x2 squares, and each of those holds
     * four. */
    int64_t rectangles =
        (board->rows - 1) * (board->columns - 2) + (board->rows - 2) * (board->columns - 1);
    *out = return_to(knight_board_count_moves(board, to), 4 * (double)rectangles);
    return true;
}

knight_cost knight_walk_arrival_cost(const knight_board *board, knight_square from,
                                     knight_square to)
{
    knight_arrival trivial;
    if (check(board, from, to) != KNIGHT_OK)
        return KN_PAST_LIMIT;
    if (find_trivial_answer(&trivial, board, to, !knight_square_equals(from, to)))
        return (knight_cost){.work = TRIVIAL_WORK};
    double squares = kn_region_likely_size(board);
    knight_cost search = kn_region_cost(board, squares);
    if (knight_square_equals(from, to))
        return search;
    double band = BAND_PER_WIDTH * board->reach * (double)kn_min(board->rows, board->columns);
    knight_cost elimination = kn_elimination_cost(squares, fmin(band, squares));
    knight_cost gradients = kn_gradients_cost(squares, kn_region_likely_depth(board));
    knight_cost cheaper = elimination.work < gradients.work ? elimination : gradients;
    return (knight_cost){search.work + cheaper.work, search.bytes + cheaper.bytes};
}

/* Gradients go first if they promise to be cheaper. In a maze they may not keep that promise. So if
 * there is room for both, they give way once they have cost as much as elimination would. */
static knight_status find_hitting_time(double *out, const struct kn_region *region, size_t target,
                                       struct kn_pacer *pacer)
{
    struct kn_elimination_plan elimination;
    knight_status status = kn_plan_elimination(&elimination, region, pacer);
    if (status != KNIGHT_OK)
        return status;
    double work_left = kn_pacer_work_left(pacer);
    double gradients_work = kn_gradients_cost((double)region->count, kn_region_depth(region)).work;
    if (fmin(gradients_work, elimination.work) > work_left)
        return KNIGHT_TOO_LARGE;
    if (gradients_work < elimination.work) {
        bool has_room_for_both = 2 * elimination.work <= work_left;
        struct kn_pacer part =
            kn_pacer_for_part(pacer, has_room_for_both ? elimination.work : work_left);
        status = kn_hit_by_gradients(out, region, target, &part);
        if (status != KNIGHT_TOO_LARGE || !has_room_for_both)
            return status;
    }
    return kn_hit_by_elimination(out, region, target, elimination, pacer);
}

static knight_status solve(knight_arrival *out, const struct kn_region *region, knight_square to,
                           bool needs_hitting_time, struct kn_pacer *pacer)
{
    size_t target = kn_square_set_find(&region->squares, to);
    if (target == KN_ABSENT) {
        *out = NEVER;
        return KNIGHT_OK;
    }
    *out = return_to(region->nodes[target].degree, region->degree_sum);
    if (!needs_hitting_time)
        return KNIGHT_OK;
    knight_status status = find_hitting_time(&out->expected_moves, region, target, pacer);

    /* Rounding must not make it fewer moves than a shortest path has. */
    out->expected_moves = fmax(out->expected_moves, region->nodes[target].depth);
    return status;
}

static knight_status find_arrival(knight_arrival *out, const knight_board *board,
                                  knight_square from, knight_square to, bool needs_hitting_time,
                                  const knight_context *context)
{
    knight_status status = check(board, from, to);
    if (status != KNIGHT_OK || find_trivial_answer(out, board, to, needs_hitting_time))
        return status;
    knight_cost estimate = knight_walk_arrival_cost(board, from, needs_hitting_time ? to : from);
    if (estimate.work > knight_max_work(context) && is_one_region(board) &&
        knight_board_count_open(board) > KNIGHT_MAX_POCKET_SQUARES)
        return KNIGHT_TOO_LARGE; /* there is no pocket to look for */
    struct kn_region region;
    struct kn_pacer pacer = {.context = context};
    knight_area area = {.context = context};
    status = kn_region_find(&region, (struct kn_walk){board, from, KNIGHT_MAX_MOVES}, estimate,
                            &area, &pacer);
    if (status == KNIGHT_OK)
        status = solve(out, &region, to, needs_hitting_time, &pacer);
    knight_area_clear(&area);
    return status;
}

knight_status knight_walk_arrival(knight_arrival *out, const knight_board *board,
                                  knight_square from, knight_square to,
                                  const knight_context *context)
{
    return find_arrival(out, board, from, to, !knight_square_equals(from, to), context);
}

knight_status knight_walk_share(double *out, const knight_board *board, knight_square from,
                                knight_square to, const knight_context *context)
{
    knight_arrival arrival = NEVER;
    knight_status status = find_arrival(&arrival, board, from, to, false, context);
    *out = arrival.share;
    return status;
}
