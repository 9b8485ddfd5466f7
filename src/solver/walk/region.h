/* The squares that the piece can reach from its start, as a graph. Node 0 is the start, and the
 * nodes come in order of depth, which is the fewest moves from there.
 *
 * Every leaper alternates between two sets of squares, as a knight does between light and dark. So
 * a node's "colour" is its depth modulo 2, and all its neighbours have the other colour. */
#ifndef SOLVER_WALK_REGION_H
#define SOLVER_WALK_REGION_H

#include "solver/pacer.h"
#include "solver/probability/graph.h"

/* The work of a plain loop for each node, tuned by hand. */
#define KN_WORK_PER_VISIT 5.0

/* The nodes of one colour, in order. */
struct kn_colour {
    uint32_t *nodes;
    size_t count;
};

struct kn_region {
    struct kn_square_set squares; /* a square's index is its node */
    const struct kn_node *nodes;
    size_t count;
    struct kn_colour colours[2];

    double degree_sum; /* the number of legal moves from all its squares together */
};

/* OK, or why a walk is refused whatever it costs. */
knight_status kn_region_check(struct kn_walk walk);

/* Searches to a depth of the walk's moves, and gives the nodes at that depth no neighbours. The
 * region lives in the area, which must be empty. `estimate` is the whole question's. If that is
 * past the limit, only a pocket is looked for, and anything larger is TOO_LARGE. NO_MEMORY;
 * STOPPED. */
knight_status kn_region_find(struct kn_region *region, struct kn_walk walk, knight_cost estimate,
                             knight_area *area, struct kn_pacer *pacer);

/* The cost of finding a region of that many squares. */
knight_cost kn_region_cost(double squares);

/* About how many squares the piece can reach, if blocked squares do not wall it in. */
double kn_region_likely_size(const knight_board *board);

/* About the greatest depth of any square, on an empty board. */
double kn_region_likely_depth(const knight_board *board);

static inline double kn_region_depth(const struct kn_region *region)
{
    return region->nodes[region->count - 1].depth;
}

/* The sum of a node's neighbours' values, where there is a value for each node. */
static inline double kn_sum_neighbours(const struct kn_node *node, const double *values)
{
    /* Most nodes have every leap, and adding those in pairs is faster than the loop. */
    const uint32_t *to = node->neighbours;
    if (node->degree == KN_MAX_LEAPS)
        return ((values[to[0]] + values[to[1]]) + (values[to[2]] + values[to[3]])) +
               ((values[to[4]] + values[to[5]]) + (values[to[6]] + values[to[7]]));
    double sum = 0;
    for (uint32_t i = 0; i < node->degree; i++)
        sum += values[to[i]];
    return sum;
}

#endif
