/* The search itself: a stack of decisions, restarted with a growing allowance, so that one early
 * mistake cannot take all the time and yet some run is always complete. */
#include <string.h>

#include "solver/tour/cycle.h"

enum { FIRST_ALLOWANCE = 100 /* dead ends */, LARGE_GRAPH = 1000 };

enum outcome { FOUND, EXHAUSTED, GAVE_UP };

/* Lower is better: the edge whose ends have the fewest others. Ties fall by a seeded draw. */
static uint64_t rank_of(struct kn_cycle_search *search, uint32_t edge, uint64_t tightness)
{
    return tightness << 16 | kn_mix(search->random + edge) >> 48;
}

static uint64_t choices_at(const struct kn_cycle_search *search, uint32_t edge, int end)
{
    const struct kn_vertex *vertex = &search->vertices[search->edges[edge].ends[end]];
    uint64_t choices = 2 * (uint64_t)vertex->available - vertex->taken;
    return choices < 255 ? choices : 255;
}

/* Counts the undecided edges out of each cycle into scratch[0]. False if one has fewer than two. */
static bool count_exits(struct kn_cycle_search *search)
{
    uint32_t *exits = search->scratch[0];
    memset(exits, 0, search->vertex_count * sizeof *exits);
    for (uint32_t i = 0; i < search->edge_count && !kn_cycle_stops(search); i++) {
        const struct kn_edge *edge = &search->edges[i];
        uint32_t a = search->vertices[edge->ends[0]].link, b = search->vertices[edge->ends[1]].link;
        exits[a] += a != b && edge->state == KN_UNDECIDED;
        exits[b] += a != b && edge->state == KN_UNDECIDED;
    }
    for (uint32_t i = 0; i < search->vertex_count; i++)
        if (search->vertices[i].link == i && exits[i] < 2)
            return false;
    return true;
}

/* Two ways to choose, which runs take in turn. An exit of the most shut-in cycle finds a tour
 * soonest on a roomy board; an edge at the tightest vertex does best on a cramped one. */
static uint32_t choose_edge(struct kn_cycle_search *search, bool by_exits)
{
    const uint32_t *exits = search->scratch[0];
    uint32_t best = KN_NONE;
    uint64_t best_rank = UINT64_MAX;
    search->random = kn_mix(search->random);
    for (uint32_t i = 0; i < search->edge_count && !kn_cycle_stops(search); i++) {
        const struct kn_edge *edge = &search->edges[i];
        uint32_t a = search->vertices[edge->ends[0]].link, b = search->vertices[edge->ends[1]].link;
        if (edge->state != KN_UNDECIDED || (by_exits && a == b))
            continue;
        uint64_t first = choices_at(search, i, 0), second = choices_at(search, i, 1);
        uint64_t tightness = first < second ? first << 8 | second : second << 8 | first;
        if (by_exits)
            tightness = (uint64_t)(exits[a] < exits[b] ? exits[a] : exits[b]) << 16;
        uint64_t rank = rank_of(search, i, tightness);
        if (rank < best_rank) {
            best = i;
            best_rank = rank;
        }
    }
    return best;
}

static enum outcome run(struct kn_cycle_search *search, uint64_t allowance, bool by_exits)
{
    uint32_t depth = 0;
    for (bool holds = true; !search->stopped;) {
        holds = holds && kn_cover_repair(search);
        if (holds && kn_cover_join(search) == 1)
            return FOUND;
        uint32_t edge = holds && !search->stopped && count_exits(search)
                            ? choose_edge(search, by_exits)
                            : KN_NONE;
        if (edge != KN_NONE) {
            search->decisions[depth++] = (struct kn_decision){edge, search->trail_length, false};
            holds = kn_cycle_decide(search, edge, KN_TAKEN);
            continue;
        }
        while (depth > 0 && search->decisions[depth - 1].is_last_choice)
            depth--;
        if (depth == 0)
            return EXHAUSTED;
        if (allowance-- == 0)
            break;
        struct kn_decision *decision = &search->decisions[depth - 1];
        kn_cycle_undo(search, decision->trail_length);
        decision->is_last_choice = true;
        holds = !search->stopped && kn_cycle_decide(search, decision->edge, KN_DROPPED);
    }
    return GAVE_UP;
}

/* Pulls one exit of every cycle into the cover, with no decision left behind. On a large board
 * this does in one sweep what would take the search a sweep for each cycle. */
static void shake_cover(struct kn_cycle_search *search)
{
    uint32_t *has_exit = search->scratch[0], *exits = search->scratch[1], count = 0;
    memset(has_exit, 0, search->vertex_count * sizeof *has_exit);
    for (uint32_t i = 0; i < search->edge_count && !kn_cycle_stops(search); i++) {
        const struct kn_edge *edge = &search->edges[i];
        uint32_t a = search->vertices[edge->ends[0]].link, b = search->vertices[edge->ends[1]].link;
        if (a != b && edge->state == KN_UNDECIDED && !has_exit[a > b ? a : b]) {
            has_exit[a > b ? a : b] = true;
            exits[count++] = i;
        }
    }
    for (uint32_t i = 0, given = search->trail_length; i < count && !search->stopped; i++) {
        if (kn_cycle_decide(search, exits[i], KN_TAKEN))
            kn_cover_repair(search);
        kn_cycle_undo(search, given);
    }
}

static void shake_while_it_helps(struct kn_cycle_search *search)
{
    for (uint32_t before = KN_NONE, cycles; kn_cover_repair(search); before = cycles) {
        cycles = kn_cover_join(search);
        if (cycles <= 2 || cycles >= before || search->stopped)
            return;
        shake_cover(search);
    }
}

knight_status kn_cycle_find(bool *found, struct kn_cycle_search *search)
{
    uint32_t given = search->trail_length;
    uint64_t allowance = FIRST_ALLOWANCE;
    enum outcome outcome;
    if (search->vertex_count >= LARGE_GRAPH)
        shake_while_it_helps(search);
    for (bool by_exits = true;
         (outcome = run(search, allowance, by_exits)) == GAVE_UP && !search->stopped;
         by_exits = !by_exits) {
        kn_cycle_undo(search, given);
        allowance += allowance / 3;
    }
    *found = outcome == FOUND;
    return search->stopped ? KNIGHT_STOPPED : KNIGHT_OK;
}
