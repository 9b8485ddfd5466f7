/* The squares near a start as a list with neighbours, for the methods that do not sweep a sheet.
 * On an empty board, mirror images are one node. */
#ifndef SOLVER_PROBABILITY_GRAPH_H
#define SOLVER_PROBABILITY_GRAPH_H

#include "solver/probability/walk.h"
#include "solver/square_set.h"

struct kn_node {
    uint32_t depth, degree, neighbours[8]; /* a neighbour stands once for each leap to it */
};

/* The caller gives the storage. Nodes come in order of depth, the start first. */
struct kn_graph {
    struct kn_square_set set;
    struct kn_node *nodes;
};

/* Finds the nodes within the walk's moves; the deepest get no neighbours. TOO_LARGE if they are
 * more than the set holds. */
knight_status kn_graph_build(struct kn_graph *graph, struct kn_walk walk,
                             const knight_context *context);

#endif
