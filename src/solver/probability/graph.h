/* The squares that a walk can reach, as numbered nodes with lists of neighbours. It serves the
 * methods that visit squares one by one, and takes memory only for those squares, however large the
 * board is. */
#ifndef SOLVER_PROBABILITY_GRAPH_H
#define SOLVER_PROBABILITY_GRAPH_H

#include "solver/moves.h"
#include "solver/probability/walk.h"
#include "solver/square_set.h"

struct kn_node {
    uint32_t depth;                    /* the fewest moves from the start */
    uint32_t degree;                   /* the number of neighbours */
    uint32_t neighbours[KN_MAX_LEAPS]; /* a node is listed once for each move to it */
};

/* The caller gives the storage: an empty set, and a node for each square that the set can hold.
 * Nodes come in order of depth, the start first. */
struct kn_graph {
    struct kn_square_set set;
    struct kn_node *nodes;
};

/* Finds the nodes within the walk's moves, breadth first. Those that only the last move can reach
 * get no neighbours. With KN_SYMMETRIC, the mirror images of an empty board share a node. TOO_LARGE
 * if the set cannot hold them all; STOPPED. */
knight_status kn_graph_build(struct kn_graph *graph, struct kn_walk walk, enum kn_symmetry symmetry,
                             const knight_context *context);

/* The same, in storage for `capacity` nodes that it takes from the area. Also NO_MEMORY. */
knight_status kn_graph_build_in_area(struct kn_graph *graph, struct kn_walk walk,
                                     enum kn_symmetry symmetry, size_t capacity, knight_area *area);

#endif
