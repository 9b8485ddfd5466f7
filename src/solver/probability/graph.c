#include "solver/probability/graph.h"

#include <assert.h>

#include "solver/pacer.h"

/* Roughly, for the pacer: a hash look-up for each move. */
#define WORK_PER_NODE 200.0

static size_t add_square(struct kn_graph *graph, const knight_board *board, knight_square square,
                         enum kn_symmetry symmetry)
{
    return kn_square_set_add(&graph->set,
                             symmetry == KN_SYMMETRIC ? knight_board_fold(board, square) : square);
}

knight_status kn_graph_build(struct kn_graph *graph, struct kn_walk walk, enum kn_symmetry symmetry,
                             const knight_context *context)
{
    assert(graph->set.count == 0 && graph->set.capacity > 0);
    const knight_board *board = walk.board;
    struct kn_pacer pacer = {.context = context};
    add_square(graph, board, walk.from, symmetry);
    graph->nodes[0] = (struct kn_node){0};

    /* The set keeps its squares in the order of adding, so it is also the search's queue. */
    for (size_t i = 0; i < graph->set.count && graph->nodes[i].depth < walk.moves; i++) {
        struct kn_node *node = &graph->nodes[i];
        struct kn_moves moves = kn_moves_from(board, graph->set.squares[i]);
        for (int move = 0; move < moves.count; move++) {
            size_t index_if_new = graph->set.count;
            size_t index = add_square(graph, board, moves.to[move], symmetry);
            if (index == KN_ABSENT)
                return KNIGHT_TOO_LARGE;
            if (index == index_if_new)
                graph->nodes[index] = (struct kn_node){.depth = node->depth + 1};
            node->neighbours[node->degree++] = (uint32_t)index;
        }
        if (kn_pacer_should_stop(&pacer, WORK_PER_NODE))
            return KNIGHT_STOPPED;
    }
    return KNIGHT_OK;
}

knight_status kn_graph_build_in_area(struct kn_graph *graph, struct kn_walk walk,
                                     enum kn_symmetry symmetry, size_t capacity, knight_area *area)
{
    *graph = (struct kn_graph){.nodes = knight_area_take(area, capacity, sizeof *graph->nodes)};
    if (!graph->nodes)
        return KNIGHT_NO_MEMORY;
    knight_status status = kn_square_set_init(&graph->set, capacity, area);
    return status == KNIGHT_OK ? kn_graph_build(graph, walk, symmetry, area->context) : status;
}
