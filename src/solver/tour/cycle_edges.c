/* The search's graph, and the decisions on its edges: what each forces, and how it is undone. */
#include "solver/tour/cycle.h"

knight_status kn_cycle_init(struct kn_cycle_search *search, size_t vertices, size_t most_edges,
                            knight_area *area)
{
    *search = (struct kn_cycle_search){
        .vertex_count = (uint32_t)vertices,
        .vertices = knight_area_take(area, vertices + 1, sizeof *search->vertices),
        .edges = knight_area_take(area, most_edges, sizeof *search->edges),
        .pacer = {.context = area->context}};
    if (!search->vertices || !search->edges)
        return KNIGHT_NO_MEMORY;
    return kn_fill(search->vertices, 0, (vertices + 1) * sizeof *search->vertices, area->context);
}

void kn_cycle_add_edge(struct kn_cycle_search *search, uint32_t a, uint32_t b)
{
    search->edges[search->edge_count++] = (struct kn_edge){.ends = {a, b}};
    search->vertices[a].available++;
    search->vertices[b].available++;
}

knight_status kn_cycle_prepare(struct kn_cycle_search *search, knight_area *area)
{
    size_t count = search->vertex_count, edges = search->edge_count;
    search->arcs = knight_area_take(area, 3 * edges + 6 * count, sizeof(uint32_t));
    search->decisions = knight_area_take(area, edges, sizeof *search->decisions);
    if (!search->arcs || !search->decisions)
        return KNIGHT_NO_MEMORY;
    search->trail = search->arcs + 2 * edges;
    search->queue = search->trail + edges;
    search->short_of_cover = search->queue + count;
    search->scratch[0] = search->short_of_cover + count;
    search->scratch[1] = search->scratch[0] + count;
    search->old_mates = (uint32_t(*)[2])(search->scratch[1] + count);

    /* Each vertex's arcs are filled from the back, which leaves `first_arc` at their front. */
    uint32_t arcs = 0;
    for (uint32_t i = 0; i < count && !kn_cycle_stops(search); i++) {
        uint32_t degree = search->vertices[i].available;
        arcs += degree;
        search->vertices[i] = (struct kn_vertex){
            arcs, degree, i, {KN_NONE, KN_NONE}, .is_queued = true, .is_short = true};
        search->queue[search->queue_length++] = i;
        search->short_of_cover[search->short_count++] = (uint32_t)count - 1 - i;
    }
    search->vertices[count].first_arc = arcs;
    for (uint32_t edge = search->edge_count; edge-- > 0 && !kn_cycle_stops(search);)
        for (int end = 0; end < 2; end++)
            search->arcs[--search->vertices[search->edges[edge].ends[end]].first_arc] = edge;
    return search->stopped ? KNIGHT_STOPPED : KNIGHT_OK;
}

uint32_t kn_edge_between(const struct kn_cycle_search *search, uint32_t a, uint32_t b)
{
    uint32_t narrow = kn_degree(search, a) <= kn_degree(search, b) ? a : b;
    KN_EACH_ARC (search, narrow, arc)
        if (kn_other_end(search, *arc, narrow) == (a ^ b ^ narrow))
            return *arc;
    return KN_NONE;
}

static void record(struct kn_cycle_search *search, uint32_t edge, enum kn_edge_state state)
{
    search->edges[edge].state = (uint8_t)state;
    search->trail[search->trail_length++] = edge;
    for (int end = 0; end < 2; end++) {
        uint32_t index = search->edges[edge].ends[end];
        struct kn_vertex *vertex = &search->vertices[index];
        vertex->taken = (uint8_t)(vertex->taken + (state == KN_TAKEN));
        vertex->available -= state == KN_DROPPED;
        if (!vertex->is_queued)
            search->queue[search->queue_length++] = index;
        vertex->is_queued = true;
    }
}

static void drop(struct kn_cycle_search *search, uint32_t edge)
{
    record(search, edge, KN_DROPPED);
    if (search->edges[edge].in_cover)
        kn_cover_remove(search, edge);
}

static void force_into_cover(struct kn_cycle_search *search, uint32_t edge)
{
    for (int end = 0; end < 2; end++) {
        const uint32_t *cover = search->vertices[search->edges[edge].ends[end]].cover;
        if (cover[1] != KN_NONE)
            kn_cover_remove(search, cover[search->edges[cover[0]].state == KN_TAKEN]);
    }
    kn_cover_add(search, edge);
}

/* Joins two chains, and drops the edge that would close the joined one too early. */
static bool take(struct kn_cycle_search *search, uint32_t edge)
{
    struct kn_vertex *vertices = search->vertices;
    uint32_t a = search->edges[edge].ends[0], b = search->edges[edge].ends[1];
    uint32_t far_a = vertices[a].mate, far_b = vertices[b].mate;
    if (vertices[a].taken == 2 || vertices[b].taken == 2 ||
        (far_a == b && search->taken_count + 1 < search->vertex_count))
        return false;
    record(search, edge, KN_TAKEN);
    if (!search->edges[edge].in_cover)
        force_into_cover(search, edge);
    search->old_mates[search->taken_count][0] = far_a;
    search->old_mates[search->taken_count++][1] = far_b;
    vertices[far_a].mate = far_b;
    vertices[far_b].mate = far_a;
    uint32_t closing = search->taken_count + 1 < search->vertex_count
                           ? kn_edge_between(search, far_a, far_b)
                           : KN_NONE;
    if (closing != KN_NONE && search->edges[closing].state == KN_UNDECIDED)
        drop(search, closing);
    return true;
}

/* A vertex with two edges taken has no use for more, and one with two left needs both. */
static bool settle(struct kn_cycle_search *search, uint32_t index)
{
    const struct kn_vertex *vertex = &search->vertices[index];
    if (vertex->available < 2)
        return false;
    if ((vertex->taken == 2) == (vertex->available == 2))
        return true;
    search->pacer.spent += kn_degree(search, index);
    KN_EACH_ARC (search, index, arc) {
        if (search->edges[*arc].state != KN_UNDECIDED)
            continue;
        if (vertex->taken == 2)
            drop(search, *arc);
        else if (!take(search, *arc))
            return false;
    }
    return true;
}

bool kn_cycle_propagate(struct kn_cycle_search *search)
{
    bool holds = true;
    while (search->queue_length > 0 && !kn_cycle_stops(search)) {
        uint32_t index = search->queue[--search->queue_length];
        search->vertices[index].is_queued = false;
        holds = holds && settle(search, index);
    }
    return holds && !search->stopped;
}

bool kn_cycle_decide(struct kn_cycle_search *search, uint32_t edge, enum kn_edge_state state)
{
    if (search->edges[edge].state != KN_UNDECIDED)
        return search->edges[edge].state == state;
    if (state == KN_DROPPED)
        drop(search, edge);
    return (state == KN_DROPPED || take(search, edge)) && kn_cycle_propagate(search);
}

/* The cover stays as it is: it suits the looser constraints too. */
void kn_cycle_undo(struct kn_cycle_search *search, uint32_t trail_length)
{
    while (search->trail_length > trail_length && !kn_cycle_stops(search)) {
        struct kn_edge *edge = &search->edges[search->trail[--search->trail_length]];
        search->taken_count -= edge->state == KN_TAKEN;
        for (int end = 0; end < 2; end++) {
            struct kn_vertex *vertex = &search->vertices[edge->ends[end]];
            if (edge->state == KN_TAKEN) {
                vertex->taken--;
                search->vertices[search->old_mates[search->taken_count][end]].mate =
                    edge->ends[end];
            } else {
                vertex->available++;
            }
        }
        edge->state = KN_UNDECIDED;
    }
}
