/* Turns a tour into a cycle. The squares that are left, and the one that the piece stands on, are
 * the vertices. A bridge of extra vertices leads from wherever the tour may end back to wherever
 * it may start; it is two long, or three, whichever keeps the graph bipartite. */
#include "solver/tour/search.h"

#include "solver/tour/cycle.h"

/* Until the tour is written, a cell holds its vertex, or one of these. */
enum { UNSEEN = -1, GONE = -2 };

struct graph {
    const struct kn_tour_task *task;
    struct kn_window window;
    int32_t *cells;
    uint32_t count, *places; /* each vertex's cell; vertex 0 is the start, if there is one */
    uint8_t *colours;        /* 0 for the colour of vertex 0 */
    bool has_start;
    int start_colour, end_colour;
    struct kn_pacer pacer;
};

static knight_square square_of(const struct graph *graph, uint32_t vertex)
{
    return kn_window_square(graph->window, graph->places[vertex]);
}

/* GONE off the board. */
static int32_t cell_at(const struct graph *graph, knight_square square)
{
    return kn_window_contains(graph->window, square)
               ? graph->cells[kn_window_index(graph->window, square)]
               : GONE;
}

/* Returns the cell to start from. */
static size_t mark_cells(struct graph *graph)
{
    const struct kn_tour_task *task = graph->task;
    size_t area = (size_t)kn_window_area(graph->window), first = 0;
    for (size_t i = 0; i < area; i++)
        graph->cells[i] = UNSEEN;
    knight_square square;
    for (struct kn_blocked_scan scan = {.board = task->board, .window = graph->window};
         kn_blocked_next(&scan, &square);)
        graph->cells[kn_window_index(graph->window, square)] = GONE;
    for (size_t i = 0; i < task->wish.count; i++)
        graph->cells[first = kn_window_index(graph->window, task->wish.beginning[i])] = GONE;
    while (!graph->has_start && graph->cells[first] == GONE)
        first++;
    return first;
}

/* Numbers and colours the vertices breadth first. Every leaper's graph is bipartite. */
static knight_status explore(knight_tour *out, struct graph *graph)
{
    const knight_board *board = graph->task->board;
    uint32_t found = 1;
    graph->places[0] = (uint32_t)mark_cells(graph);
    graph->cells[graph->places[0]] = 0;
    graph->colours[0] = 0;
    for (uint32_t vertex = 0; vertex < found; vertex++) {
        knight_square square = square_of(graph, vertex);
        out->colours[graph->colours[vertex]]++;
        for (int i = 0; i < board->leap_count; i++) {
            knight_square next = knight_square_add(square, board->leaps[i]);
            if (cell_at(graph, next) != UNSEEN)
                continue;
            graph->places[found] = (uint32_t)kn_window_index(graph->window, next);
            graph->colours[found] = !graph->colours[vertex];
            graph->cells[graph->places[found]] = (int32_t)found;
            found++;
        }
        if (kn_pacer_stops(&graph->pacer, 50))
            return KNIGHT_STOPPED;
    }
    for (size_t cell = 0; found < graph->count && !out->proof; cell++)
        if (graph->cells[cell] == UNSEEN)
            *out = (knight_tour){.proof = KNIGHT_PROOF_DISCONNECTED,
                                 .square = kn_window_square(graph->window, cell)};
    return KNIGHT_OK;
}

static bool colours_alternate(struct graph *graph, const knight_tour *out)
{
    const struct kn_tour_task *task = graph->task;
    int64_t surplus = out->colours[0] - out->colours[1];
    graph->start_colour = !graph->has_start && surplus < 0;
    graph->end_colour = surplus == 0 ? 1 : graph->start_colour;
    bool closes = (graph->count + task->wish.count - 1) % 2 == 0;
    return surplus <= 1 && surplus >= (graph->has_start ? 0 : -1) && (closes || !task->wish.closed);
}

static bool may_start(const struct graph *graph, uint32_t vertex)
{
    return graph->has_start ? vertex == 0 : graph->colours[vertex] == graph->start_colour;
}

static bool may_end(const struct graph *graph, uint32_t vertex, knight_square square)
{
    const struct kn_tour_task *task = graph->task;
    if (graph->colours[vertex] != graph->end_colour ||
        (graph->has_start && vertex == 0 && graph->count > 1))
        return false;
    if (task->end)
        return knight_square_equals(square, *task->end);
    return !task->wish.closed || knight_board_is_leap(task->board, square, task->wish.beginning[0]);
}

/* Adds the edges, and meanwhile looks for dead ends: squares with one neighbour, which can only
 * be an end of the tour. */
static void add_edges(knight_tour *out, struct kn_cycle_search *search, const struct graph *graph)
{
    const knight_board *board = graph->task->board;
    uint32_t dead_ends = 0, ends = 0;
    for (uint32_t vertex = 0; vertex < graph->count && !out->proof && !kn_cycle_stops(search);
         vertex++) {
        knight_square square = square_of(graph, vertex);
        int neighbours = 0;
        for (int i = 0; i < board->leap_count; i++) {
            int32_t next = cell_at(graph, knight_square_add(square, board->leaps[i]));
            neighbours += next >= 0;
            if (next > (int32_t)vertex)
                kn_cycle_add_edge(search, vertex, (uint32_t)next);
        }
        bool starts = may_start(graph, vertex), finishes = may_end(graph, vertex, square);
        if (starts)
            kn_cycle_add_edge(search, vertex, graph->count);
        if (finishes)
            kn_cycle_add_edge(search, vertex, search->vertex_count - 1);
        ends += finishes;
        if (neighbours == 1 && !(graph->has_start && starts) &&
            (!(starts || finishes) || ++dead_ends > 2U - graph->has_start))
            *out = (knight_tour){.proof = KNIGHT_PROOF_DEAD_END, .square = square};
    }
    if (ends == 0 && !out->proof)
        out->proof = graph->task->wish.closed ? KNIGHT_PROOF_NO_WAY_BACK : KNIGHT_PROOF_EXHAUSTED;
    for (uint32_t vertex = graph->count + 1; vertex < search->vertex_count; vertex++)
        kn_cycle_add_edge(search, vertex - 1, vertex);
}

/* The bridge, whose edges were added last, and the moves that the task demands. */
static bool take_given_edges(struct kn_cycle_search *search, const struct graph *graph)
{
    bool holds = kn_cycle_propagate(search);
    for (uint32_t i = 1; holds && i < search->vertex_count - graph->count; i++)
        holds = kn_cycle_decide(search, search->edge_count - i, KN_TAKEN);
    for (size_t i = 0; holds && i < graph->task->move_count; i++) {
        const knight_square *move = graph->task->moves[i];
        uint32_t edge = kn_edge_between(search, (uint32_t)cell_at(graph, move[0]),
                                        (uint32_t)cell_at(graph, move[1]));
        holds = kn_cycle_decide(search, edge, KN_TAKEN);
    }
    return holds;
}

static void write_tour(const struct graph *graph, struct kn_cycle_search *search)
{
    knight_tour_wish wish = graph->task->wish;
    int32_t number = 0;
    for (size_t i = 0, area = (size_t)kn_window_area(graph->window); i < area; i++)
        graph->cells[i] = KNIGHT_EMPTY_CELL;
    for (size_t i = 0; i + 1 < wish.count; i++)
        graph->cells[kn_window_index(graph->window, wish.beginning[i])] = number++;
    uint32_t at = graph->count, edge = kn_edge_between(search, at, at + 1);
    for (uint32_t i = 0; i < graph->count && !kn_cycle_stops(search); i++) {
        edge = kn_cover_after(&search->vertices[at], edge);
        at = kn_other_end(search, edge, at);
        graph->cells[graph->places[at]] = number++;
    }
}

static knight_status solve(knight_tour *out, struct graph *graph, knight_area *area)
{
    graph->places = knight_area_take(area, graph->count, sizeof *graph->places);
    graph->colours = knight_area_take(area, graph->count, sizeof *graph->colours);
    knight_status status = graph->places && graph->colours ? explore(out, graph) : KNIGHT_NO_MEMORY;
    if (status == KNIGHT_OK && !out->proof && !colours_alternate(graph, out))
        out->proof = KNIGHT_PROOF_COLOUR_COUNT;
    if (status != KNIGHT_OK || out->proof)
        return status;

    struct kn_cycle_search search;
    size_t count = graph->count,
           most_edges = count * (size_t)(graph->task->board->leap_count / 2 + 1) + 4;
    status = kn_cycle_init(&search, count + 2 + count % 2, most_edges, area);
    if (status != KNIGHT_OK)
        return status;
    add_edges(out, &search, graph);
    if (search.stopped || out->proof)
        return search.stopped ? KNIGHT_STOPPED : KNIGHT_OK;
    bool found = false;
    status = kn_cycle_prepare(&search, area);
    if (status == KNIGHT_OK && take_given_edges(&search, graph))
        status = kn_cycle_find(&found, &search);
    if (status != KNIGHT_OK || search.stopped)
        return search.stopped ? KNIGHT_STOPPED : status;
    if (found)
        write_tour(graph, &search);
    out->proof = found ? KNIGHT_PROOF_NONE : KNIGHT_PROOF_EXHAUSTED;
    return search.stopped ? KNIGHT_STOPPED : KNIGHT_OK;
}

knight_status kn_tour_search(knight_tour *out, int32_t *cells, const struct kn_tour_task *task,
                             const knight_context *context)
{
    const knight_board *board = task->board;
    size_t open = (size_t)(board->rows * board->columns) - board->blocked_count;
    struct graph graph = {.task = task,
                          .window = kn_window_of_board(board),
                          .has_start = task->wish.count > 0,
                          .pacer = {.context = context}};
    graph.cells = cells;
    graph.count = (uint32_t)(open - task->wish.count + graph.has_start);
    knight_area area = {.context = context};
    *out = (knight_tour){0};
    knight_status status = solve(out, &graph, &area);
    knight_area_clear(&area);
    return status;
}
