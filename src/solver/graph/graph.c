#include "solver/graph/graph.h"

#include "solver/blocked.h"
#include "solver/memory.h"
#include "solver/moves.h"
#include "solver/pacer.h"

/* Rough guesses, which only pace the polls. */
enum { WORK_PER_SQUARE = 10, WORK_PER_LEAP = 25 };

static struct kn_window window_of(const struct kn_graph_scope *scope)
{
    return scope->folded ? scope->folded->window : kn_window_of_board(scope->board);
}

/* A slot for every square of the board is worth up to twice the memory of a hash table. */
static bool prefers_matrix(struct kn_graph_scope scope)
{
    double max_squares = 2 * KN_SLOTS_PER_SQUARE * (double)scope.max_nodes;
    return scope.needs_matrix ||
           (kn_board_is_bounded(scope.board) && kn_window_area(window_of(&scope)) <= max_squares);
}

/* The set then refuses all that is blocked, which is far quicker than asking the board. */
static knight_status bar_squares(struct kn_square_set *set, struct kn_graph_scope scope,
                                 struct kn_pacer *pacer)
{
    struct kn_blocked_scan scan = {.board = scope.board, .window = window_of(&scope)};
    for (knight_square square; kn_blocked_next(&scan, &square);) {
        kn_square_set_bar(set, square);
        if (kn_pacer_should_stop(pacer, WORK_PER_SQUARE))
            return KNIGHT_STOPPED;
    }
    for (size_t i = 0; i < scope.excluded_count; i++)
        kn_square_set_bar(set, scope.excluded[i]);
    return KNIGHT_OK;
}

static inline knight_square square_of_node(const struct kn_graph_scope *scope, knight_square square)
{
    return scope->folded ? kn_fold_square(scope->folded, square) : square;
}

/* Gives the square's node, new or old. It can also be KN_ABSENT or KN_BARRED, as for the set. */
static inline size_t add_node(struct kn_graph *graph, const struct kn_graph_scope *scope,
                              knight_square square, uint32_t depth)
{
    size_t node_if_new = graph->set.count;
    size_t node = kn_square_set_add(&graph->set, square_of_node(scope, square));
    if (node == node_if_new)
        graph->nodes[node] = (struct kn_node){.depth = depth};
    return node;
}

static knight_status add_starts(struct kn_graph *graph, struct kn_graph_scope scope,
                                struct kn_pacer *pacer)
{
    const struct kn_window window =
        scope.start ? (struct kn_window){*scope.start, 1, 1} : window_of(&scope);
    for (size_t i = 0; i < (size_t)kn_window_area(window); i++) {
        knight_square square = kn_window_square(window, i);
        if (kn_board_can_land_on(scope.board, square) &&
            add_node(graph, &scope, square, 0) == KN_ABSENT)
            return KNIGHT_TOO_LARGE;
        if (kn_pacer_should_stop(pacer, WORK_PER_SQUARE))
            return KNIGHT_STOPPED;
    }
    return KNIGHT_OK;
}

/* Gives their neighbours to the nodes from `first` on. `arcs` has room for every leap of each.
 * While it `may_add` nodes, the set is the search's queue, since it keeps them in the order of
 * adding. */
static inline knight_status add_arcs(struct kn_graph *graph, struct kn_graph_scope scope,
                                     size_t first, bool may_add, uint32_t *arcs,
                                     struct kn_pacer *pacer)
{
    const knight_board board =
        graph->set.window.columns > 0 ? kn_board_without_blocked(scope.board) : *scope.board;

    /* A leaper's moves change colour, but a fold may join squares of both. */
    const bool may_keep_colour = scope.folded || !knight_board_has_leaper(&board);
    for (size_t i = first; i < graph->set.count && graph->nodes[i].depth < scope.max_depth; i++) {
        const uint32_t depth = graph->nodes[i].depth;
        const knight_square from = graph->set.squares[i];
        uint32_t degree = 0;
        for (int leap = 0; leap < board.leap_count; leap++) {
            knight_square to = knight_square_add(from, knight_board_leap(&board, leap));
            if (!kn_board_can_land_on(&board, to) ||
                (scope.folded && !kn_window_contains(scope.folded->window, to)))
                continue;
            size_t node = may_add ? add_node(graph, &scope, to, depth + 1)
                                  : kn_square_set_find(&graph->set, square_of_node(&scope, to));
            if (node == KN_ABSENT && may_add)
                return KNIGHT_TOO_LARGE;
            if (node == KN_ABSENT || node == KN_BARRED)
                continue;
            arcs[degree++] = (uint32_t)node;
            if (may_keep_colour && kn_colour_of(graph, node) == kn_colour_of(graph, i))
                graph->is_bipartite = false;
        }
        graph->nodes[i] = (struct kn_node){depth, degree, arcs};
        arcs += degree;
        if (kn_pacer_should_stop(pacer, WORK_PER_LEAP * board.leap_count))
            return KNIGHT_STOPPED;
    }
    return KNIGHT_OK;
}

/* A two-way piece arrives from where it can go, so only its deepest nodes still need their arcs. */
static knight_status list_arrivals(struct kn_graph *graph, struct kn_graph_scope scope,
                                   uint32_t *arcs, struct kn_pacer *pacer)
{
    const knight_board reversed = kn_board_reversed(scope.board);
    size_t first = reversed.is_two_way ? graph->set.count : 0;
    while (first > 0 && graph->nodes[first - 1].depth == scope.max_depth)
        first--;
    scope.board = &reversed;
    scope.max_depth = INT64_MAX;
    return add_arcs(graph, scope, first, false, arcs + first * (size_t)reversed.leap_count, pacer);
}

knight_status kn_graph_build(struct kn_graph *graph, struct kn_graph_scope scope, knight_area *area)
{
    struct kn_pacer pacer = {.context = area->context};
    *graph =
        (struct kn_graph){.nodes = knight_area_take(area, scope.max_nodes, sizeof *graph->nodes),
                          .is_bipartite = true};
    uint32_t *arcs =
        knight_area_take(area, scope.max_nodes, (size_t)scope.board->leap_count * sizeof *arcs);
    if (!graph->nodes || !arcs)
        return KNIGHT_NO_MEMORY;
    const struct kn_window window = window_of(&scope);
    const struct kn_window *matrix = prefers_matrix(scope) ? &window : NULL;
    knight_status status = kn_square_set_init(&graph->set, scope.max_nodes, matrix, area);
    if (status == KNIGHT_OK && matrix)
        status = bar_squares(&graph->set, scope, &pacer);
    if (status == KNIGHT_OK)
        status = add_starts(graph, scope, &pacer);
    if (status == KNIGHT_OK)
        status = add_arcs(graph, scope, 0, true, arcs, &pacer);
    if (status == KNIGHT_OK && scope.lists_arrivals)
        status = list_arrivals(graph, scope, arcs, &pacer);
    return status;
}

double kn_count_nodes_if_few(struct kn_graph_scope scope)
{
    /* Besides its arcs, a node takes 48 bytes at most. The rest covers the allocations' headers. */
    enum { BYTES_PER_NODE = sizeof(uint32_t) * KNIGHT_MAX_LEAP_COUNT + 52 };
    max_align_t memory[KN_SMALL_GRAPH_NODES * BYTES_PER_NODE / sizeof(max_align_t)];
    struct kn_stack stack;
    knight_area area = {.context = kn_stack_context(&stack, memory, sizeof memory)};
    struct kn_graph graph;
    scope.max_nodes = KN_SMALL_GRAPH_NODES;
    return kn_graph_build(&graph, scope, &area) == KNIGHT_OK ? (double)graph.set.count : INFINITY;
}
