#include "solver/probability/graph.h"

knight_status kn_graph_build(struct kn_graph *graph, struct kn_walk walk,
                             const knight_context *context)
{
    const knight_board *board = walk.board;
    struct kn_pacer pacer = {.context = context};
    kn_square_set_add(&graph->set, knight_board_fold(board, walk.from));
    graph->nodes[0] = (struct kn_node){0};
    for (size_t i = 0; i < graph->set.count && graph->nodes[i].depth < walk.moves; i++) {
        struct kn_node *node = &graph->nodes[i];
        for (int leap = 0; leap < board->leap_count; leap++) {
            knight_square next = knight_square_add(graph->set.squares[i], board->leaps[leap]);
            if (!knight_board_is_open(board, next))
                continue;
            size_t known = graph->set.count;
            size_t index = kn_square_set_add(&graph->set, knight_board_fold(board, next));
            if (index == KN_ABSENT)
                return KNIGHT_TOO_LARGE;
            if (index == known)
                graph->nodes[index] = (struct kn_node){.depth = node->depth + 1};
            node->neighbours[node->degree++] = (uint32_t)index;
        }
        if (kn_pacer_stops(&pacer, 200))
            return KNIGHT_STOPPED;
    }
    return KNIGHT_OK;
}
