/* Decides edges: takes them into the Hamiltonian cycle or drops them, with all that this forces.
 *
 * A contradiction proves that no Hamiltonian cycle agrees with the decided edges. The edges that
 * led to it stay decided until they are undone. */
#ifndef SOLVER_TOUR_CYCLE_EDGES_H
#define SOLVER_TOUR_CYCLE_EDGES_H

#include "solver/tour/cycle_graph.h"

/* Decides every edge that is forced. Call it once on a new graph, before any kn_cycle_decide().
 * False on a contradiction, or if stopped. */
bool kn_cycle_propagate(struct kn_cycle_graph *graph);

/* Makes an edge KN_TAKEN or KN_DROPPED, and propagates. The edge may be decided already. False on a
 * contradiction, or if stopped. */
bool kn_cycle_decide(struct kn_cycle_graph *graph, uint32_t edge, enum kn_edge_state state);

/* Makes the latest edges undecided again, until the trail is back to that length. */
void kn_cycle_undo(struct kn_cycle_graph *graph, uint32_t trail_length);

#endif
