/* A complete search for a Hamiltonian cycle in a bipartite graph.
 *
 * It decides edges one at a time, and follows each decision with all that it forces. Beside the
 * decisions it keeps a cover: two edges at every vertex, that is, disjoint cycles through them all.
 * Finding a cover is a matching problem, so where none exists the branch is cut at once; and where
 * one does, its cycles can mostly be joined into one with no further decision. */
#ifndef SOLVER_TOUR_CYCLE_H
#define SOLVER_TOUR_CYCLE_H

#include "solver/base.h"

#define KN_NONE UINT32_MAX

enum kn_edge_state { KN_UNDECIDED, KN_TAKEN, KN_DROPPED };

struct kn_edge {
    uint32_t ends[2];
    uint8_t state;
    bool in_cover;
};

struct kn_vertex {
    uint32_t first_arc;  /* its edges are arcs[first_arc] up to the next vertex's first */
    uint32_t available;  /* edges that are not dropped */
    uint32_t mate;       /* at an end of a chain of taken edges: the other end */
    uint32_t cover[2];   /* its edges in the cover; the first is filled first */
    uint32_t mark, link; /* scratch for whatever walks the graph */
    uint8_t taken;
    bool is_queued, is_short; /* listed in `queue`; listed in `short_of_cover` */
};

struct kn_decision {
    uint32_t edge, trail_length;
    bool is_last_choice;
};

struct kn_cycle_search {
    uint32_t vertex_count, edge_count, taken_count;
    struct kn_vertex *vertices; /* and one more, to end the last one's arcs */
    struct kn_edge *edges;
    uint32_t *arcs;

    uint32_t *trail, trail_length; /* the decided edges, in order */
    uint32_t (*old_mates)[2];      /* for each taken edge, so that it can be undone */
    uint32_t *queue, queue_length; /* vertices that may force something */
    uint32_t *short_of_cover, short_count;
    uint32_t *scratch[2], stamp;
    struct kn_decision *decisions;

    uint64_t random;
    struct kn_pacer pacer;
    bool stopped;
};

enum { KN_CYCLE_BYTES = 248 }; /* a vertex, with five edges for each */

/* Makes room for up to that many edges, which are then added, and then the search is prepared. */
knight_status kn_cycle_init(struct kn_cycle_search *search, size_t vertices, size_t most_edges,
                            knight_area *area);
void kn_cycle_add_edge(struct kn_cycle_search *search, uint32_t a, uint32_t b);
knight_status kn_cycle_prepare(struct kn_cycle_search *search, knight_area *area);

/* Takes or drops an edge, with all that follows. False on a contradiction. */
bool kn_cycle_decide(struct kn_cycle_search *search, uint32_t edge, enum kn_edge_state state);

/* Takes back the latest decided edges. */
void kn_cycle_undo(struct kn_cycle_search *search, uint32_t trail_length);

/* Makes what the degrees alone force. False on a contradiction. */
bool kn_cycle_propagate(struct kn_cycle_search *search);

/* If there is a cycle, leaves it as the cover. */
knight_status kn_cycle_find(bool *found, struct kn_cycle_search *search);

/* The edge between two vertices, or KN_NONE. */
uint32_t kn_edge_between(const struct kn_cycle_search *search, uint32_t a, uint32_t b);

/* The cover's upkeep. An edge can be added only where both ends have room. */
void kn_cover_add(struct kn_cycle_search *search, uint32_t edge);
void kn_cover_remove(struct kn_cycle_search *search, uint32_t edge);

/* Gives every vertex two edges again. False if that cannot be done. */
bool kn_cover_repair(struct kn_cycle_search *search);

/* Joins the cover's cycles wherever swapping two edges does. Returns how many are left, with each
 * vertex's cycle, named by one of its vertices, in `link`. */
uint32_t kn_cover_join(struct kn_cycle_search *search);

static inline uint32_t kn_other_end(const struct kn_cycle_search *search, uint32_t edge,
                                    uint32_t vertex)
{
    return search->edges[edge].ends[0] ^ search->edges[edge].ends[1] ^ vertex;
}

static inline uint32_t kn_degree(const struct kn_cycle_search *search, uint32_t vertex)
{
    return search->vertices[vertex + 1].first_arc - search->vertices[vertex].first_arc;
}

/* The cover's edge at a vertex other than this one. */
static inline uint32_t kn_cover_after(const struct kn_vertex *vertex, uint32_t edge)
{
    return vertex->cover[vertex->cover[0] == edge];
}

/* Counts a vertex's worth of work. Once it says to stop, every loop winds up, and results are void.
 */
static inline bool kn_cycle_stops(struct kn_cycle_search *search)
{
    search->stopped = search->stopped || kn_pacer_stops(&search->pacer, 40);
    return search->stopped;
}

#define KN_EACH_ARC(search, vertex, arc)                                                         \
    for (const uint32_t *(arc) = (search)->arcs + (search)->vertices[vertex].first_arc,          \
                        *arcs_end = (search)->arcs + (search)->vertices[(vertex) + 1].first_arc; \
         (arc) < arcs_end; (arc)++)

#endif
