/* The chance of staying, by repeated squaring of the step matrix P. That takes log2(k) products of
 * matrices for k moves, so it suits a huge number of moves among few squares.
 *
 * Nothing is negative, so nothing cancels, and every entry keeps its relative accuracy however
 * small it is. With at most 256 nodes, the start is at most 255 moves from any other, so its value
 * is at least 8^-255 = 2^-765 of the largest. Only what is below 2^-1000 of that is flushed. */
#include <string.h>

#include "solver/pacer.h"
#include "solver/probability/graph.h"
#include "solver/probability/kernel.h"
#include "solver/probability/methods.h"
#include "solver/probability/scaling.h"

enum {
    MAX_NODES = 256,

    /* Entries are kept between these powers of two, so that a product of two entries can neither
     * overflow nor be denormal. */
    PEAK_EXPONENT = 500,
    FLOOR_EXPONENT = -500,
};

/* The work of one product of matrices, tuned by hand. */
#define WORK_PER_PRODUCT 100.0
#define WORK_PER_ENTRY 4.0
#define WORK_PER_MULTIPLY_ADD 0.2

/* A graph with its storage, to go on the stack: an estimate may not allocate. */
struct small_graph {
    struct kn_graph graph;
    knight_square squares[MAX_NODES];
    uint32_t slots[KN_SLOTS_PER_SQUARE * MAX_NODES];
    struct kn_node nodes[MAX_NODES];
};

/* Its entries are values[i] * 2^exponent. Each row is padded to whole blocks. */
struct matrix {
    size_t rows, columns;
    double *values;
    double *spare; /* as large as `values`: where the next product is written */
    int64_t exponent;
};

/* False if the walk reaches too many squares. */
static bool build_small_graph(struct small_graph *small, struct kn_walk walk)
{
    memset(small->slots, 0, sizeof small->slots);
    small->graph = (struct kn_graph){
        .set = {.squares = small->squares, .slots = small->slots, .capacity = MAX_NODES},
        .nodes = small->nodes};
    return kn_graph_build(&small->graph, walk, KN_SYMMETRIC, NULL) == KNIGHT_OK;
}

static double work_of_product(size_t nodes)
{
    double entries = (double)(nodes * kn_padded_count(nodes));
    return WORK_PER_PRODUCT + entries * (WORK_PER_ENTRY + WORK_PER_MULTIPLY_ADD * (double)nodes);
}

/* A square matrix and a vector, each with its spare. */
static size_t doubles_needed(size_t nodes)
{
    return 2 * (nodes + 1) * kn_padded_count(nodes);
}

knight_cost kn_squaring_cost(struct kn_walk walk, const struct kn_layout *layout)
{
    (void)layout;
    struct small_graph small;
    if (!build_small_graph(&small, walk))
        return KN_PAST_LIMIT;
    size_t nodes = small.graph.set.count;
    int products = ilogb((double)walk.moves + 1) + 1;
    return (knight_cost){work_of_product(nodes) * products,
                         (double)(sizeof(double) * doubles_needed(nodes))};
}

/* left = left * right, where `right` is square. The two may be one matrix. */
static void multiply(struct matrix *left, const struct matrix *right,
                     const struct kn_kernel *kernel)
{
    size_t stride = kn_padded_count(left->columns);
    double *product = left->spare;
    for (size_t row = 0; row < left->rows; row++)
        kernel->row_times_matrix(product + row * stride, left->values + row * stride, right->values,
                                 right->rows);
    left->spare = left->values;
    left->values = product;
    left->exponent += right->exponent;
    left->exponent += kn_rescale(product, left->rows * stride, PEAK_EXPONENT, FLOOR_EXPONENT);
}

/* Fills zeroed values with P transposed, since the kernel has the vector on the left: row j,
 * column i counts the moves from node i to node j. */
static void fill_step_matrix(struct matrix *matrix, const struct kn_graph *graph,
                             const knight_board *board)
{
    size_t stride = kn_padded_count(matrix->columns);
    for (size_t from = 0; from < graph->set.count; from++) {
        const struct kn_node *node = &graph->nodes[from];
        for (size_t i = 0; i < node->degree; i++)
            matrix->values[node->neighbours[i] * stride + from]++;
    }
    matrix->exponent = -kn_leap_bits(board);
}

static knight_status raise_matrix(knight_chance *out, const struct kn_graph *graph,
                                  struct kn_walk walk, knight_area *area, struct kn_pacer *pacer)
{
    size_t nodes = graph->set.count, stride = kn_padded_count(nodes);
    double *memory = knight_area_take_zeroed(area, doubles_needed(nodes), sizeof *memory);
    if (!memory)
        return KNIGHT_NO_MEMORY;
    struct matrix chances = {
        .rows = 1, .columns = nodes, .values = memory, .spare = memory + stride};
    struct matrix power = {.rows = nodes,
                           .columns = nodes,
                           .values = memory + 2 * stride,
                           .spare = memory + (2 + nodes) * stride};
    for (size_t i = 0; i < nodes; i++)
        chances.values[i] = 1;
    fill_step_matrix(&power, graph, walk.board);

    /* `power` is P, P^2, P^4 and so on. Each set bit of the number of moves applies one of them. */
    const struct kn_kernel *kernel = kn_kernel_for(pacer->context);
    for (int64_t bits = walk.moves; bits > 0; bits /= 2) {
        if (bits % 2 == 1)
            multiply(&chances, &power, kernel);
        if (bits > 1)
            multiply(&power, &power, kernel);
        if (kn_pacer_should_stop(pacer, work_of_product(nodes)))
            return KNIGHT_STOPPED;
    }
    *out = kn_chance_scaled(chances.values[0], chances.exponent); /* node 0 is the start */
    return KNIGHT_OK;
}

knight_status kn_by_squaring(knight_chance *out, struct kn_walk walk, struct kn_layout layout,
                             struct kn_pacer *pacer)
{
    (void)layout;
    struct small_graph small;
    if (!build_small_graph(&small, walk))
        return KNIGHT_TOO_LARGE;
    knight_area area = {.context = pacer->context};
    knight_status status = raise_matrix(out, &small.graph, walk, &area, pacer);
    knight_area_clear(&area);
    return status;
}
