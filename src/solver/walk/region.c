#include "solver/walk/region.h"

#include <assert.h>

#include "knight/walk.h"
#include "solver/base.h"

/* A region's size is not known beforehand, and its storage cannot grow. So the search starts again
 * with more room each time that it runs out. */
enum { FIRST_CAPACITY = 256, CAPACITY_GROWTH = 8 };

/* The largest pocket that is found on a board of any size. It holds a room of 300x300. */
enum { MAX_POCKET_SQUARES = 1 << 17 };

#define WORK_PER_SQUARE 200.0 /* tuned by hand */

knight_status kn_region_check(struct kn_walk walk)
{
    knight_status status = kn_walk_check(walk);
    if (status != KNIGHT_INVALID && !kn_board_can_move(walk.board, walk.from))
        return KNIGHT_INVALID;
    return status;
}

knight_cost kn_region_cost(double squares)
{
    if (squares > (double)KNIGHT_MAX_WALK_SQUARES)
        return KN_PAST_LIMIT;
    size_t bytes_per_square = KN_SQUARE_SET_BYTES + sizeof(struct kn_node) + sizeof(uint32_t);
    return (knight_cost){WORK_PER_SQUARE * squares, (double)bytes_per_square * squares};
}

double kn_region_likely_depth(const knight_board *board)
{
    /* Towards the far corner, a move gains at most b along one axis, and a + b along both. */
    knight_piece piece = board->piece;
    return fmax((double)kn_max(board->rows, board->columns) / piece.b,
                (double)(board->rows + board->columns) / (piece.a + piece.b));
}

/* TOO_LARGE if there are more squares than that. */
static knight_status search(struct kn_graph *graph, struct kn_walk walk, size_t capacity,
                            knight_area *area)
{
    /* Unlike kn_square_set_init(), this can be stopped while it clears millions of slots. */
    knight_status status = KNIGHT_OK;
    uint32_t *slots = kn_take_zeroed(area, capacity, KN_SLOTS_PER_SQUARE * sizeof *slots, &status);
    if (!slots)
        return status;
    knight_square *squares = knight_area_take(area, capacity, sizeof *squares);
    struct kn_node *nodes = knight_area_take(area, capacity, sizeof *nodes);
    if (!squares || !nodes)
        return KNIGHT_NO_MEMORY;
    *graph = (struct kn_graph){{.squares = squares, .slots = slots, .capacity = capacity}, nodes};
    return kn_graph_build(graph, walk, KN_ASYMMETRIC, area->context);
}

static knight_status describe_region(struct kn_region *region, const struct kn_graph *graph,
                                     knight_area *area)
{
    size_t count = graph->set.count, even_count = 0;
    *region = (struct kn_region){.squares = graph->set, .nodes = graph->nodes, .count = count};
    for (size_t node = 0; node < count; node++) {
        even_count += graph->nodes[node].depth % 2 == 0;
        region->degree_sum += graph->nodes[node].degree;
    }
    uint32_t *lists = knight_area_take(area, count, sizeof *lists);
    if (!lists)
        return KNIGHT_NO_MEMORY;
    region->colours[0].nodes = lists;
    region->colours[1].nodes = lists + even_count;
    for (size_t node = 0; node < count; node++) {
        struct kn_colour *colour = &region->colours[graph->nodes[node].depth % 2];
        colour->nodes[colour->count++] = (uint32_t)node;
    }
    return KNIGHT_OK;
}

knight_status kn_region_find(struct kn_region *region, struct kn_walk walk, knight_cost estimate,
                             knight_area *area, struct kn_pacer *pacer)
{
    assert(!area->blocks); /* since it is cleared between searches */
    bool is_affordable = estimate.work <= knight_max_work(pacer->context);
    int64_t max_capacity = kn_min(knight_board_count_open(walk.board),
                                  is_affordable ? KNIGHT_MAX_WALK_SQUARES : MAX_POCKET_SQUARES);
    struct kn_graph graph;
    int64_t capacity = kn_min(FIRST_CAPACITY, max_capacity);
    knight_status status = search(&graph, walk, (size_t)capacity, area);
    while (status == KNIGHT_TOO_LARGE && capacity < max_capacity) {
        knight_area_clear(area);
        capacity = kn_min(capacity * CAPACITY_GROWTH, max_capacity);
        status = search(&graph, walk, (size_t)capacity, area);
    }
    if (status == KNIGHT_OK)
        status = kn_pacer_spend(pacer, WORK_PER_SQUARE * (double)graph.set.count);
    return status == KNIGHT_OK ? describe_region(region, &graph, area) : status;
}
