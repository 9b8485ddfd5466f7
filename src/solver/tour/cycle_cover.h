/* The cover: a set of edges with two at every vertex, that is, disjoint cycles through all the
 * vertices (a 2-factor). It holds every taken edge and no dropped one. A Hamiltonian cycle is a
 * cover with only one cycle, so where there is no cover there is no such cycle.
 *
 * Deciding an edge can leave vertices short of cover edges, until kn_cover_repair() is called. */
#ifndef SOLVER_TOUR_CYCLE_COVER_H
#define SOLVER_TOUR_CYCLE_COVER_H

#include "solver/tour/cycle_graph.h"

/* Puts in an edge that has just been taken. If one of its ends already has two edges in the cover,
 * an undecided one is taken out. */
void kn_cover_force(struct kn_cycle_graph *graph, uint32_t edge);

/* Takes out an edge that is in the cover. */
void kn_cover_remove(struct kn_cycle_graph *graph, uint32_t edge);

/* Gives every vertex two edges again. False if no cover exists, or if stopped. O(edges) at worst
 * for each edge that is missing. */
bool kn_cover_repair(struct kn_cycle_graph *graph);

/* Joins the cycles of a repaired cover wherever swapping two edges does so. Returns how many cycles
 * are left, and sets each vertex's `cycle`. */
uint32_t kn_cover_join(struct kn_cycle_graph *graph);

/* The vertex's cover edge that is not `edge`. Given KN_NO_EDGE and a full vertex, the first. */
static inline uint32_t kn_cover_other_edge(const struct kn_vertex *vertex, uint32_t edge)
{
    return vertex->cover[vertex->cover[0] == edge ? 1 : 0];
}

#endif
