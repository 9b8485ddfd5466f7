/* The squares that a piece can reach, as numbered nodes with an arc for each move. It serves the
 * methods that visit squares one by one, and on a huge board takes memory only for those squares.
 */
#ifndef SOLVER_GRAPH_GRAPH_H
#define SOLVER_GRAPH_GRAPH_H

#include "solver/square_set.h"
#include "solver/symmetry.h"

struct kn_node {
    uint32_t depth;             /* the fewest moves from the start */
    uint32_t degree;            /* the number of neighbours */
    const uint32_t *neighbours; /* where its moves lead, in the order of the leaps */
};

/* Nodes come in order of depth, the start first. */
struct kn_graph {
    struct kn_square_set set; /* a square's index is its node */
    struct kn_node *nodes;
    bool is_bipartite; /* every arc changes colour, as a leaper's do and a king's do not */
};

/* A node's "colour" is whether it is an even or an odd number of moves from the start. */
static inline int kn_colour_of(const struct kn_graph *graph, size_t node)
{
    return (int)(graph->nodes[node].depth % 2);
}

/* Which part of a board to make a graph of. */
struct kn_graph_scope {
    const knight_board *board;
    const knight_square *start; /* if it is null, every open square is one */
    int64_t max_depth;          /* nodes this deep get no neighbours */
    size_t max_nodes;

    /* Optional. Its window is taken for the whole board, and a square's images share one node. */
    const struct kn_folded_window *folded;

    /* A node's neighbours are then the nodes from which a move leads to it, at every depth. */
    bool lists_arrivals;

    /* Gives the set a slot for every square of the board, and lets it treat more as blocked. */
    bool needs_matrix;
    const knight_square *excluded;
    size_t excluded_count;
};

/* Finds the nodes breadth first. The graph lives in the area. TOO_LARGE if there are more than
 * `max_nodes`; NO_MEMORY; STOPPED. */
knight_status kn_graph_build(struct kn_graph *graph, struct kn_graph_scope scope,
                             knight_area *area);

enum { KN_SMALL_GRAPH_NODES = 256 };

/* The number of nodes if it is at most KN_SMALL_GRAPH_NODES, and otherwise infinity. It ignores
 * `max_nodes`, and searches on the stack, since an estimate may not allocate. */
double kn_count_nodes_if_few(struct kn_graph_scope scope);

/* About the memory that it takes for each of `max_nodes`. */
static inline double kn_graph_bytes_per_node(const knight_board *board)
{
    return KN_SQUARE_SET_BYTES + sizeof(struct kn_node) +
           sizeof(uint32_t) * (double)board->leap_count;
}

#endif
