/* A complete search for a Hamiltonian cycle (one through every vertex) in a bipartite graph.
 *
 * It decides edges one at a time, and follows each decision with all that it forces. Beside the
 * decisions it keeps a cover: disjoint cycles through all the vertices. Finding a cover is a
 * matching problem, so a branch that has none is cut at once. Where there is one, its cycles can
 * mostly be joined into one with no further decision. */
#ifndef SOLVER_TOUR_CYCLE_SEARCH_H
#define SOLVER_TOUR_CYCLE_SEARCH_H

#include "solver/tour/cycle_graph.h"

/* Looks for a cycle that agrees with the edges decided so far, which must have been propagated
 * without a contradiction. If there is one, it is left as the graph's cover; if not, that is
 * proved. The worst case is exponential. The only error is STOPPED. */
knight_status kn_cycle_find(bool *found, struct kn_cycle_graph *graph);

#endif
