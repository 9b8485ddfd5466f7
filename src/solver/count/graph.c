#include "solver/count/graph.h"

#include <assert.h>

#include "solver/base.h"
#include "solver/pacer.h"
#include "solver/square_set.h"
#include "solver/tour/wish.h"
#include "solver/window.h"

enum { WORK_PER_CELL = 10, WORK_PER_VERTEX = 300 }; /* rough guesses, which only pace the polls */

enum { NO_COLOUR = 2 };

struct builder {
    struct kn_count_graph *graph;
    const knight_board *board;
    knight_tour_wish wish;
    struct kn_square_set squares; /* a square's index is its vertex */
    uint8_t *colours;             /* 0 or 1 for each vertex; the piece's own square has 0 */
    int64_t colour_counts[2];
    struct kn_pacer pacer;
};

static knight_status list_squares(struct builder *builder, knight_area *area)
{
    const struct kn_window whole = kn_window_of_board(builder->board);
    knight_status status = KNIGHT_OK;
    uint64_t *left_behind =
        kn_take_zeroed(area, knight_board_words(builder->board), sizeof *left_behind, &status);
    if (!left_behind)
        return status;
    for (size_t i = 0; i + 1 < builder->wish.count; i++)
        kn_set_bit(left_behind, kn_window_index(whole, builder->wish.beginning[i]));
    for (knight_square square = {0, 0}; square.row < whole.rows; square.row++) {
        for (square.column = 0; square.column < whole.columns; square.column++) {
            if (!kn_test_bit(left_behind, kn_window_index(whole, square)) &&
                knight_board_is_open(builder->board, square))
                kn_square_set_add(&builder->squares, square);
            if (kn_pacer_should_stop(&builder->pacer, WORK_PER_CELL))
                return KNIGHT_STOPPED;
        }
    }
    return KNIGHT_OK;
}

static knight_status add_moves(struct builder *builder)
{
    for (uint32_t i = 0; i < builder->graph->square_count; i++) {
        struct kn_count_vertex *vertex = &builder->graph->vertices[i];
        *vertex = (struct kn_count_vertex){builder->squares.squares[i], .need = 2};
        struct kn_moves moves = kn_moves_from(builder->board, vertex->square);
        for (int move = 0; move < moves.count; move++) {
            size_t index = kn_square_set_find(&builder->squares, moves.to[move]);
            if (index != KN_ABSENT)
                vertex->neighbours[vertex->edges++] = (uint32_t)index;
        }
        builder->colours[i] = NO_COLOUR;
        if (kn_pacer_should_stop(&builder->pacer, WORK_PER_VERTEX))
            return KNIGHT_STOPPED;
    }
    return KNIGHT_OK;
}

/* Every move changes colour. A square that cannot be reached gets none. */
static void colour_squares(struct builder *builder, uint32_t first, uint32_t *queue)
{
    queue[0] = first;
    builder->colours[first] = 0;
    for (uint32_t head = 0, tail = 1; head < tail; head++) {
        const struct kn_count_vertex *vertex = &builder->graph->vertices[queue[head]];
        uint8_t colour = builder->colours[queue[head]];
        builder->colour_counts[colour]++;
        for (uint32_t i = 0; i < vertex->edges; i++) {
            if (builder->colours[vertex->neighbours[i]] == NO_COLOUR) {
                builder->colours[vertex->neighbours[i]] = !colour;
                queue[tail++] = vertex->neighbours[i];
            }
        }
    }
}

static uint32_t add_extra(struct kn_count_graph *graph, uint32_t need)
{
    graph->vertices[graph->vertex_count] = (struct kn_count_vertex){.need = need};
    return graph->vertex_count++;
}

static void join_to_extra(struct kn_count_graph *graph, uint32_t square, uint32_t extra)
{
    struct kn_count_vertex *vertex = &graph->vertices[square];
    vertex->neighbours[vertex->edges++] = extra;
    graph->vertices[extra].edges++;
}

/* A path alternates colours. So its ends have one each if the colours are equal in number, and
 * otherwise both have the colour of which there is one more. False if neither can be. */
static bool add_ends(struct builder *builder, uint32_t first, bool needs_two_extras)
{
    struct kn_count_graph *graph = builder->graph;
    int64_t surplus = builder->colour_counts[0] - builder->colour_counts[1];
    if (builder->wish.count > 0) {
        uint32_t starts = add_extra(graph, 1), ends = add_extra(graph, 1);
        join_to_extra(graph, first, starts);
        for (uint32_t i = 0; i < graph->square_count; i++)
            if (i != first && builder->colours[i] == (surplus == 0 ? 1 : 0) &&
                kn_wish_allows_end(builder->board, builder->wish, graph->vertices[i].square))
                join_to_extra(graph, i, ends);
        return surplus == 0 || surplus == 1;
    }
    if (builder->wish.closed)
        return surplus == 0;
    if (surplus == 0) {
        const uint32_t extras[] = {add_extra(graph, 1), add_extra(graph, 1)};
        for (uint32_t i = 0; i < graph->square_count; i++)
            join_to_extra(graph, i, extras[builder->colours[i]]);
        return true;
    }
    for (int extras = needs_two_extras ? 2 : 1; extras > 0; extras--) {
        uint32_t ends = add_extra(graph, needs_two_extras ? 1 : 2);
        for (uint32_t i = 0; i < graph->square_count; i++)
            if (builder->colours[i] == (surplus > 0 ? 0 : 1))
                join_to_extra(graph, i, ends);
    }
    return surplus == 1 || surplus == -1;
}

static bool has_enough_edges(const struct kn_count_graph *graph)
{
    for (uint32_t i = 0; i < graph->vertex_count; i++)
        if (graph->vertices[i].edges < graph->vertices[i].need)
            return false;
    return true;
}

knight_status kn_count_graph_init(struct kn_count_graph *graph, const knight_board *board,
                                  knight_tour_wish wish, bool needs_two_extras, knight_area *area)
{
    struct builder builder = {graph, board, wish, .pacer.context = area->context};
    uint32_t count = (uint32_t)kn_count_squares_left(board, wish);
    assert(count >= 3 && count <= KNIGHT_MAX_COUNTED_SQUARES);
    *graph = (struct kn_count_graph){.square_count = count, .vertex_count = count};
    graph->vertices = knight_area_take(area, count + KN_MAX_EXTRAS, sizeof *graph->vertices);
    builder.colours = knight_area_take(area, count, sizeof *builder.colours);
    uint32_t *queue = knight_area_take(area, count, sizeof *queue);
    if (!graph->vertices || !builder.colours || !queue)
        return KNIGHT_NO_MEMORY;
    knight_status status = kn_square_set_init(&builder.squares, count, area);
    if (status == KNIGHT_OK)
        status = list_squares(&builder, area);
    if (status == KNIGHT_OK)
        status = add_moves(&builder);
    if (status != KNIGHT_OK)
        return status;

    uint32_t first = 0;
    if (wish.count > 0)
        first = (uint32_t)kn_square_set_find(&builder.squares, wish.beginning[wish.count - 1]);
    colour_squares(&builder, first, queue);
    bool is_connected = builder.colour_counts[0] + builder.colour_counts[1] == count;
    graph->has_no_cycle =
        !is_connected || !add_ends(&builder, first, needs_two_extras) || !has_enough_edges(graph);
    return KNIGHT_OK;
}
