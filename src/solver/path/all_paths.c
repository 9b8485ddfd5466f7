/* Counts and lists the shortest paths. They are the walks on which every move goes one nearer the
 * target, so both need only a guide that knows each square's distance to it. */
#include <math.h>

#include "solver/big.h"
#include "solver/path/direct.h"
#include "solver/path/empty.h"
#include "solver/path/plane.h"
#include "solver/square_set.h"

enum { LONGEST_COUNTED = 2000000 };

struct guide {
    struct kn_trip trip;
    int64_t distance;
    struct kn_empty empty;
    struct kn_window window;
    int32_t *distances; /* of the window; null where a formula serves */
    struct kn_pacer pacer;
};

static knight_status guide_init(struct guide *guide, struct kn_trip trip, knight_area *area)
{
    knight_path shortest;
    knight_status status =
        knight_path_find(&shortest, trip.board, trip.from, trip.to, -1, area->context);
    *guide = (struct guide){
        .trip = trip, .distance = shortest.distance, .pacer = {.context = area->context}};
    kn_empty_init(&guide->empty, trip.board, trip.to);
    if (status == KNIGHT_OK && guide->distance > LONGEST_COUNTED)
        return KNIGHT_TOO_LARGE;
    if (status != KNIGHT_OK || guide->distance == KNIGHT_UNREACHABLE || kn_is_free(trip.board))
        return status;
    guide->window = kn_window_for_moves(trip, guide->distance);
    if (kn_window_area(guide->window) > (double)KNIGHT_MAX_SEARCH_SQUARES)
        return KNIGHT_TOO_LARGE;
    guide->distances =
        knight_area_take(area, (size_t)kn_window_area(guide->window), sizeof(int32_t));
    return guide->distances ? kn_flood(guide->distances, trip.board, guide->window, trip.to,
                                       &trip.from, area->context)
                            : KNIGHT_NO_MEMORY;
}

static bool is_at_distance(struct guide *guide, knight_square square, int64_t distance)
{
    const knight_board *board = guide->trip.board;
    guide->pacer.spent += 10;
    if (guide->distances)
        return kn_window_contains(guide->window, square) &&
               guide->distances[kn_window_index(guide->window, square)] == distance;
    if (knight_board_has_knight(board))
        return kn_board_admits(board, square) &&
               kn_empty_distance(&guide->empty, square) == distance;
    knight_square offset = {guide->trip.to.row - square.row, guide->trip.to.column - square.column};
    if (kn_plane_lower_bound(board->piece, offset) > distance)
        return false;
    guide->pacer.spent += 200 + 30 * board->piece.b;
    return kn_plane_distance(board->piece, offset, NULL) == distance;
}

/* The squares at one distance, each with the number of ways to it. */
struct layer {
    knight_area area;
    struct kn_square_set set;
    mp_limb_t *ways;
    size_t stride, limbs; /* room for each number, and how much of it any uses */
};

static knight_status find_layer(struct layer *next, const struct layer *layer, struct guide *guide,
                                int64_t distance)
{
    const knight_board *board = guide->trip.board;
    if (!kn_square_set_init(&next->set, layer->set.count * (size_t)board->leap_count, &next->area))
        return KNIGHT_NO_MEMORY;
    knight_status status = KNIGHT_OK;
    for (size_t i = 0; i < layer->set.count && status == KNIGHT_OK; i++) {
        for (int leap = 0; leap < board->leap_count; leap++) {
            knight_square square = knight_square_add(layer->set.squares[i], board->leaps[leap]);
            if (is_at_distance(guide, square, distance))
                kn_square_set_add(&next->set, square);
        }
        status = kn_pacer_spend(&guide->pacer, 100);
    }
    return status;
}

static knight_status add_ways(struct layer *next, const struct layer *layer, struct guide *guide)
{
    const knight_board *board = guide->trip.board;
    next->limbs = layer->limbs;
    next->stride = layer->limbs + 1;
    next->ways =
        knight_area_take_zeroed(&next->area, next->set.count, next->stride * sizeof(mp_limb_t));
    knight_status status = next->ways ? KNIGHT_OK : KNIGHT_NO_MEMORY;
    for (size_t i = 0; i < next->set.count && status == KNIGHT_OK; i++) {
        mp_limb_t *sum = next->ways + i * next->stride;
        for (int leap = 0; leap < board->leap_count; leap++) {
            size_t before = kn_square_set_find(
                &layer->set, knight_square_add(next->set.squares[i], board->leaps[leap]));
            if (before != KN_ABSENT)
                sum[layer->limbs] += mpn_add_n(sum, sum, layer->ways + before * layer->stride,
                                               (mp_size_t)layer->limbs);
        }
        if (sum[layer->limbs] != 0)
            next->limbs = next->stride;
        status = kn_pacer_spend(&guide->pacer, 100 + 4 * (double)layer->limbs);
    }
    return status;
}

static knight_status count_ways(const char **out, struct guide *guide, knight_area *area)
{
    mp_limb_t one = 1;
    struct layer layer = {
        .area = {.context = area->context}, .ways = &one, .stride = 1, .limbs = 1};
    knight_status status =
        kn_square_set_init(&layer.set, 1, &layer.area) ? KNIGHT_OK : KNIGHT_NO_MEMORY;
    if (status == KNIGHT_OK)
        kn_square_set_add(&layer.set, guide->trip.from);
    for (int64_t distance = guide->distance - 1; distance >= 0 && status == KNIGHT_OK; distance--) {
        struct layer next = {.area = {.context = area->context}};
        status = find_layer(&next, &layer, guide, distance);
        if (status == KNIGHT_OK)
            status = add_ways(&next, &layer, guide);
        knight_area_clear(&layer.area);
        layer = next;
    }
    if (status == KNIGHT_OK)
        status = kn_big_text(out, layer.ways, layer.limbs, area);
    knight_area_clear(&layer.area);
    return status;
}

knight_status knight_path_count(const char **out, const knight_board *board, knight_square from,
                                knight_square to, knight_area *area)
{
    struct guide guide;
    knight_area scratch = {.context = area->context};
    knight_status status = guide_init(&guide, (struct kn_trip){board, from, to, -1}, &scratch);
    *out = "0";
    if (status == KNIGHT_OK && guide.distance != KNIGHT_UNREACHABLE)
        status = count_ways(out, &guide, area);
    knight_area_clear(&scratch);
    return status;
}

/* How many squares lie on shortest paths is not known beforehand; this takes the most it can be,
 * up to the limit at which counting gives up. */
knight_cost knight_path_count_cost(const knight_board *board, knight_square from, knight_square to)
{
    knight_cost cost = knight_path_cost(board, from, to, -1);
    struct kn_trip trip = {board, from, to, -1};
    if (!knight_board_contains(board, from) || !knight_board_contains(board, to))
        return cost;
    int64_t moves = kn_is_free(board) ? kn_free_distance(trip) : KNIGHT_MAX_SEARCH_SQUARES;
    cost.work += fmin(
        KNIGHT_MAX_WORK / 2,
        300 * kn_window_area(kn_window_for_moves(trip, kn_min(moves, KNIGHT_MAX_SEARCH_SQUARES))));
    return cost;
}

/* Depth first. No branch is a dead end, so the time goes into paths alone. */
static knight_status visit_all(knight_path_visitor *visit, void *user, struct guide *guide,
                               knight_square *squares, uint8_t *tried)
{
    const knight_board *board = guide->trip.board;
    squares[0] = guide->trip.from;
    tried[0] = 0;
    for (int64_t depth = 0; depth >= 0;) {
        if (depth == guide->distance && !visit(user, squares, depth))
            break;
        if (depth == guide->distance || tried[depth] == board->leap_count) {
            depth--;
            continue;
        }
        squares[depth + 1] = knight_square_add(squares[depth], board->leaps[tried[depth]++]);
        if (is_at_distance(guide, squares[depth + 1], guide->distance - depth - 1))
            tried[++depth] = 0;
        if (kn_pacer_stops(&guide->pacer, 0))
            return KNIGHT_STOPPED;
    }
    return KNIGHT_OK;
}

knight_status knight_path_each(knight_path_visitor *visit, void *user, const knight_board *board,
                               knight_square from, knight_square to, const knight_context *context)
{
    struct guide guide;
    knight_area area = {.context = context};
    knight_status status = guide_init(&guide, (struct kn_trip){board, from, to, -1}, &area);
    if (status == KNIGHT_OK && guide.distance != KNIGHT_UNREACHABLE) {
        knight_square *squares =
            knight_area_take(&area, (size_t)guide.distance + 1, sizeof *squares);
        uint8_t *tried = knight_area_take(&area, (size_t)guide.distance + 1, sizeof *tried);
        status =
            squares && tried ? visit_all(visit, user, &guide, squares, tried) : KNIGHT_NO_MEMORY;
    }
    knight_area_clear(&area);
    return status;
}
