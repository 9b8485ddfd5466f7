/* The cover: repairing it by alternating paths, and joining its cycles. */
#include "solver/tour/cycle.h"

void kn_cover_add(struct kn_cycle_search *search, uint32_t edge)
{
    search->edges[edge].in_cover = true;
    for (int end = 0; end < 2; end++) {
        uint32_t *cover = search->vertices[search->edges[edge].ends[end]].cover;
        cover[cover[0] != KN_NONE] = edge;
    }
}

void kn_cover_remove(struct kn_cycle_search *search, uint32_t edge)
{
    search->edges[edge].in_cover = false;
    for (int end = 0; end < 2; end++) {
        uint32_t index = search->edges[edge].ends[end];
        struct kn_vertex *vertex = &search->vertices[index];
        vertex->cover[0] = kn_cover_after(vertex, edge);
        vertex->cover[1] = KN_NONE;
        if (!vertex->is_short)
            search->short_of_cover[search->short_count++] = index;
        vertex->is_short = true;
    }
}

static bool can_enter(const struct kn_cycle_search *search, uint32_t edge)
{
    return search->edges[edge].state == KN_UNDECIDED && !search->edges[edge].in_cover;
}

static bool can_leave(const struct kn_cycle_search *search, uint32_t edge)
{
    return edge != KN_NONE && search->edges[edge].state == KN_UNDECIDED;
}

/* A fresh value for `mark`. */
static uint32_t next_stamp(struct kn_cycle_search *search)
{
    if (++search->stamp == 0) {
        for (uint32_t i = 0; i < search->vertex_count; i++)
            search->vertices[i].mark = 0;
        search->stamp = 1;
    }
    return search->stamp;
}

/* Walks back along `link` from the far end, swapping edges into and out of the cover. */
static void flip_path(struct kn_cycle_search *search, uint32_t far)
{
    for (;;) {
        uint32_t entering = search->vertices[far].link, near = kn_other_end(search, entering, far);
        uint32_t leaving = search->vertices[near].link;
        if (leaving != KN_NONE)
            kn_cover_remove(search, leaving);
        kn_cover_add(search, entering);
        if (leaving == KN_NONE)
            return;
        far = kn_other_end(search, leaving, near);
    }
}

/* Breadth first from a vertex that lacks an edge, in and out of the cover by turns, to another. */
static bool augment(struct kn_cycle_search *search, uint32_t start)
{
    struct kn_vertex *vertices = search->vertices;
    uint32_t *queue = search->scratch[0], stamp = next_stamp(search);
    queue[0] = start;
    vertices[start].mark = stamp;
    vertices[start].link = KN_NONE;
    for (uint32_t head = 0, tail = 1; head < tail && !kn_cycle_stops(search); head++) {
        search->pacer.spent += kn_degree(search, queue[head]); /* a bridge has half the board */
        KN_EACH_ARC (search, queue[head], arc) {
            uint32_t far = kn_other_end(search, *arc, queue[head]);
            if (!can_enter(search, *arc) || vertices[far].mark == stamp)
                continue;
            vertices[far].mark = stamp;
            vertices[far].link = *arc;
            if (vertices[far].cover[1] == KN_NONE) {
                flip_path(search, far);
                return true;
            }
            for (int i = 0; i < 2; i++) {
                uint32_t edge = vertices[far].cover[i], next = kn_other_end(search, edge, far);
                if (can_leave(search, edge) && vertices[next].mark != stamp) {
                    vertices[next].mark = stamp;
                    vertices[next].link = edge;
                    queue[tail++] = next;
                }
            }
        }
    }
    return false;
}

bool kn_cover_repair(struct kn_cycle_search *search)
{
    while (search->short_count > 0 && !kn_cycle_stops(search)) {
        uint32_t index = search->short_of_cover[search->short_count - 1];
        if (search->vertices[index].cover[1] != KN_NONE) {
            search->vertices[index].is_short = false;
            search->short_count--;
        } else if (!augment(search, index)) {
            return false;
        }
    }
    return !search->stopped;
}

static uint32_t label_cycles(struct kn_cycle_search *search)
{
    uint32_t stamp = next_stamp(search), cycles = 0;
    for (uint32_t first = 0; first < search->vertex_count && !search->stopped; first++) {
        cycles += search->vertices[first].mark != stamp;
        for (uint32_t at = first, edge = KN_NONE;
             search->vertices[at].mark != stamp && !kn_cycle_stops(search);) {
            search->vertices[at].mark = stamp;
            search->vertices[at].link = first;
            edge = kn_cover_after(&search->vertices[at], edge);
            at = kn_other_end(search, edge, at);
        }
    }
    return cycles;
}

/* `link` is a union-find forest while cycles are being joined. */
static uint32_t cycle_of(struct kn_vertex *vertices, uint32_t index)
{
    while (vertices[index].link != index)
        index = vertices[index].link = vertices[vertices[index].link].link;
    return index;
}

/* Looks for a square of edges: this one, an edge of the cover at each end, and one across. */
static bool join_by(struct kn_cycle_search *search, uint32_t bridge)
{
    const uint32_t *ends = search->edges[bridge].ends;
    for (int choice = 0; choice < 4; choice++) {
        uint32_t first = search->vertices[ends[0]].cover[choice / 2],
                 second = search->vertices[ends[1]].cover[choice % 2];
        if (!can_leave(search, first) || !can_leave(search, second))
            continue;
        uint32_t across = kn_edge_between(search, kn_other_end(search, first, ends[0]),
                                          kn_other_end(search, second, ends[1]));
        if (across != KN_NONE && can_enter(search, across)) {
            kn_cover_remove(search, first);
            kn_cover_remove(search, second);
            kn_cover_add(search, bridge);
            kn_cover_add(search, across);
            return true;
        }
    }
    return false;
}

uint32_t kn_cover_join(struct kn_cycle_search *search)
{
    struct kn_vertex *vertices = search->vertices;
    uint32_t cycles = label_cycles(search);
    for (uint32_t before = 0; cycles != before;) {
        before = cycles;
        for (uint32_t edge = 0; edge < search->edge_count && cycles > 1 && !kn_cycle_stops(search);
             edge++) {
            if (!can_enter(search, edge))
                continue;
            uint32_t a = cycle_of(vertices, search->edges[edge].ends[0]),
                     b = cycle_of(vertices, search->edges[edge].ends[1]);
            if (a != b && join_by(search, edge)) {
                vertices[a > b ? a : b].link = a > b ? b : a;
                cycles--;
            }
        }
    }
    for (uint32_t i = 0; i < search->vertex_count && !kn_cycle_stops(search); i++)
        vertices[i].link = cycle_of(vertices, i);
    return cycles;
}
