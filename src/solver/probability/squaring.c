/* Raises the step matrix of a small component to the k-th power by repeated squaring.
 *
 * Nothing is negative, so every entry keeps its relative accuracy, however small it is. On at most
 * 256 nodes, the start's value is at least 8^-255 of the largest, far above what is flushed. */
#include <string.h>

#include "solver/probability/graph.h"
#include "solver/probability/kernel.h"
#include "solver/probability/methods.h"

/* A product of two entries can neither overflow nor be denormal. */
enum { MOST_NODES = 256, PEAK_EXPONENT = 500, FLOOR_EXPONENT = -500 };

struct small_graph {
    struct kn_graph graph;
    knight_square squares[MOST_NODES];
    uint32_t slots[2 * MOST_NODES];
    struct kn_node nodes[MOST_NODES];
};

/* Values that are each to be multiplied by 2^exponent. */
struct scaled {
    double *values;
    int64_t exponent;
};

/* The number of nodes, or 0 if there are too many. */
static size_t find_graph(struct small_graph *small, struct kn_walk walk)
{
    memset(small->slots, 0, sizeof small->slots);
    small->graph = (struct kn_graph){{small->squares, small->slots, 0, MOST_NODES}, small->nodes};
    return kn_graph_build(&small->graph, walk, NULL) == KNIGHT_OK ? small->graph.set.count : 0;
}

static double work_of_square(size_t nodes)
{
    return 100 + (double)(nodes * kn_whole_blocks(nodes)) * (4 + 0.2 * (double)nodes);
}

knight_cost kn_squaring_cost(struct kn_walk walk, const struct kn_sheet *sheet)
{
    (void)sheet;
    struct small_graph small;
    size_t nodes = find_graph(&small, walk);
    if (nodes == 0)
        return KN_PAST_LIMIT;
    return (knight_cost){work_of_square(nodes) * (ilogb((double)walk.moves + 1) + 1),
                         (double)(2 * sizeof(double) * (nodes + 1) * kn_whole_blocks(nodes))};
}

static void rescale(struct scaled *scaled, size_t count)
{
    scaled->exponent += kn_rescale(scaled->values, count, PEAK_EXPONENT, FLOOR_EXPONENT);
}

/* Replaces `rows` rows by their product with the matrix, by way of `spare`. */
static void multiply(struct scaled *left, size_t rows, struct scaled matrix, size_t nodes,
                     double **spare, const struct kn_kernel *kernel)
{
    size_t stride = kn_whole_blocks(nodes);
    double *product = *spare;
    for (size_t row = 0; row < rows; row++)
        kernel->mix_rows(product + row * stride, left->values + row * stride, matrix.values, nodes);
    *spare = left->values;
    *left = (struct scaled){product, left->exponent + matrix.exponent};
    rescale(left, rows * stride);
}

static knight_status raise_matrix(knight_chance *out, const struct kn_graph *graph,
                                  struct kn_walk walk, knight_area *area, struct kn_pacer *pacer)
{
    /* Row j of the matrix counts the leaps to node j, so that a vector multiplies from the left. */
    size_t nodes = graph->set.count, stride = kn_whole_blocks(nodes);
    double *memory = knight_area_take_zeroed(area, 2 * (nodes + 1) * stride, sizeof *memory);
    if (!memory)
        return KNIGHT_NO_MEMORY;
    struct scaled chances = {memory, 0}, power = {memory + 2 * stride, -kn_leap_bits(walk.board)};
    double *spare_chances = memory + stride, *spare_power = power.values + nodes * stride;
    for (size_t i = 0; i < nodes; i++) {
        chances.values[i] = 1;
        for (size_t j = 0; j < graph->nodes[i].degree; j++)
            power.values[graph->nodes[i].neighbours[j] * stride + i]++;
    }
    const struct kn_kernel *kernel = kn_kernel_for(pacer->context);
    for (int64_t moves = walk.moves; moves > 0; moves /= 2) {
        if (moves % 2 == 1)
            multiply(&chances, 1, power, nodes, &spare_chances, kernel);
        if (moves > 1)
            multiply(&power, nodes, power, nodes, &spare_power, kernel);
        if (kn_pacer_stops(pacer, work_of_square(nodes)))
            return KNIGHT_STOPPED;
    }
    *out = kn_chance_scaled(chances.values[0], chances.exponent);
    return KNIGHT_OK;
}

knight_status kn_by_squaring(knight_chance *out, struct kn_walk walk, struct kn_sheet sheet,
                             struct kn_pacer *pacer)
{
    (void)sheet;
    struct small_graph small;
    if (find_graph(&small, walk) == 0)
        return KNIGHT_TOO_LARGE;
    knight_area area = {.context = pacer->context};
    knight_status status = raise_matrix(out, &small.graph, walk, &area, pacer);
    knight_area_clear(&area);
    return status;
}
