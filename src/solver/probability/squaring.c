/* The chance of staying, by repeated squaring of the step matrix P. That takes log2(k) products of
 * matrices for k moves, so it suits a huge number of moves among few squares.
 *
 * Nothing is negative, so nothing cancels, and every entry keeps its relative accuracy however
 * small it is. */
#include <string.h>

#include "solver/kernel/kernel.h"
#include "solver/probability/methods.h"

enum { MAX_NODES = KN_SMALL_GRAPH_NODES };

/* The work of one product of matrices, tuned by hand. */
#define WORK_PER_PRODUCT 100.0
#define WORK_PER_ENTRY 6.0
#define WORK_PER_PLAIN_TERM 0.2
#define WORK_PER_WIDE_TERM 1.0

/* out = row * matrix, where the matrix is size by size. The first pass finds the exponent of each
 * sum's largest term, and the second adds the terms up beside that. */
static void multiply_wide(struct kn_wide *out, const struct kn_wide *row,
                          const struct kn_wide *matrix, size_t size)
{
    for (size_t j = 0; j < size; j++)
        out[j] = KN_WIDE_ZERO;
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; row[i].fraction != 0 && j < size; j++)
            out[j].exponent =
                kn_max(out[j].exponent, row[i].exponent + matrix[i * size + j].exponent);
    for (size_t i = 0; i < size; i++) {
        const struct kn_wide factor = row[i], *terms = matrix + i * size;
        for (size_t j = 0; factor.fraction != 0 && j < size; j++)
            out[j].fraction += factor.fraction * terms[j].fraction *
                               kn_halved(out[j].exponent - factor.exponent - terms[j].exponent);
    }
    for (size_t j = 0; j < size; j++)
        out[j] = kn_widened(out[j].fraction, out[j].exponent);
}

/* Writes rows of `size` entries as plain doubles, padded to whole blocks, and gives the exponent
 * that they share. False if they lie so far apart that a product of two could underflow. */
static bool narrow(double *out, int64_t *exponent, const struct kn_wide *rows, size_t count,
                   size_t size)
{
    int64_t top = KN_WIDE_ZERO.exponent, bottom = INT64_MAX;
    for (size_t i = 0; i < count * size; i++) {
        top = kn_max(top, rows[i].exponent);
        bottom = rows[i].fraction == 0 ? bottom : kn_min(bottom, rows[i].exponent);
    }
    for (size_t row = 0; row < count; row++, rows += size, out += kn_padded_count(size))
        for (size_t j = 0; j < size; j++)
            out[j] = rows[j].fraction * kn_halved(top - rows[j].exponent);
    *exponent = top;
    return top - KN_MAX_DROP / 2 <= bottom;
}

/* A square matrix, with its plain copy where it can have one. */
struct factor {
    const struct kn_wide *entries;
    size_t size;
    bool is_plain;
    const double *plain;
    int64_t exponent;
    const struct kn_kernel *kernel;
};

/* out = row * matrix. Plain doubles nearly always serve, and are several times as fast. */
static void multiply_row(struct kn_wide *out, const struct kn_wide *row,
                         const struct factor *matrix)
{
    const size_t size = matrix->size, stride = kn_padded_count(size);
    double factors[MAX_NODES], sums[MAX_NODES];
    int64_t exponent;
    if (!matrix->is_plain || !narrow(factors, &exponent, row, 1, size)) {
        multiply_wide(out, row, matrix->entries, size);
        return;
    }
    memset(sums, 0, stride * sizeof *sums);
    for (size_t i = 0; i < size; i++)
        if (factors[i] != 0)
            matrix->kernel->add_scaled(sums, factors[i], matrix->plain + i * stride, stride);
    for (size_t j = 0; j < size; j++)
        out[j] = kn_widened(sums[j], exponent + matrix->exponent);
}

knight_cost kn_square_graph_cost(const knight_board *board, double nodes, int64_t moves)
{
    if (nodes > (double)MAX_NODES)
        return KN_PAST_LIMIT;
    double per_term = board->is_two_way ? WORK_PER_PLAIN_TERM : WORK_PER_WIDE_TERM;
    double product = WORK_PER_PRODUCT + nodes * nodes * (WORK_PER_ENTRY + per_term * nodes);
    return (knight_cost){product * (ilogb((double)moves + 1) + 1),
                         (2 * sizeof(struct kn_wide) + sizeof(double)) *
                             (nodes + (double)KN_BLOCK) * nodes};
}

/* The first row is the vector of chances before any move, and the rest is the matrix that it is
 * multiplied by: P transposed. */
static void fill_first_move(struct kn_wide *rows, struct kn_graph_walk walk)
{
    const size_t size = walk.graph->set.count;
    for (size_t i = 0; i < (size + 1) * size; i++)
        rows[i] = i < size ? kn_chance_before_moving(walk, i) : KN_WIDE_ZERO;
    for (size_t from = 0; from < size; from++) {
        const struct kn_node node = walk.graph->nodes[from];
        for (size_t i = 0; i < node.degree; i++) {
            struct kn_wide *entry = rows + size + node.neighbours[i] * size + from;
            *entry = (struct kn_wide){entry->fraction + 1.0 / walk.board->leap_count, 0};
        }
    }
}

knight_status kn_square_graph(const struct kn_wide **out, struct kn_graph_walk walk,
                              knight_area *area, struct kn_pacer *pacer)
{
    const size_t size = walk.graph->set.count, count = (size + 1) * size;
    struct kn_wide *rows = knight_area_take(area, 2 * count, sizeof *rows), *next;
    double *plain = knight_area_take_zeroed(area, size, kn_padded_count(size) * sizeof *plain);
    if (!rows || !plain)
        return KNIGHT_NO_MEMORY;
    next = rows + count;
    fill_first_move(rows, walk);

    /* The matrix is for 1, 2, 4 moves and so on. Each set bit of the moves applies one of them. */
    for (int64_t moves = walk.moves; moves > 0; moves /= 2) {
        struct factor matrix = {rows + size, size, .plain = plain,
                                .kernel = kn_kernel_for(area->context)};
        matrix.is_plain = narrow(plain, &matrix.exponent, matrix.entries, size, size);
        memcpy(next, rows, size * sizeof *rows);

        /* Row 0 is the vector. The rest square the matrix, which the last bit has no need of. */
        const size_t first_row = moves % 2 == 1 ? 0 : 1, last_row = moves > 1 ? size : 0;
        for (size_t row = first_row; row <= last_row; row++) {
            multiply_row(next + row * size, rows + row * size, &matrix);
            if (kn_pacer_should_stop(pacer,
                                     (matrix.is_plain ? WORK_PER_PLAIN_TERM : WORK_PER_WIDE_TERM) *
                                         (double)count))
                return KNIGHT_STOPPED;
        }
        struct kn_wide *done = next;
        next = rows;
        rows = done;
    }
    *out = rows;
    return KNIGHT_OK;
}

/* Fills `folded`, which the scope then borrows. */
static struct kn_graph_scope scope_of(const struct kn_walk *walk, struct kn_folded_window *folded)
{
    *folded =
        kn_fold_window((struct kn_figure){walk->board, kn_window_of_board(walk->board), NULL});
    return (struct kn_graph_scope){walk->board, &walk->from, walk->moves, MAX_NODES,
                                   .folded = folded};
}

knight_cost kn_squaring_cost(struct kn_walk walk, const struct kn_layout *layout)
{
    (void)layout;
    struct kn_folded_window folded;
    knight_cost cost = kn_square_graph_cost(
        walk.board, kn_count_nodes_if_few(scope_of(&walk, &folded)), walk.moves);
    cost.bytes += (double)MAX_NODES * kn_graph_bytes_per_node(walk.board);
    return cost;
}

knight_status kn_by_squaring(knight_chance *out, struct kn_walk walk, struct kn_layout layout,
                             struct kn_pacer *pacer)
{
    (void)layout;
    knight_area area = {.context = pacer->context};
    struct kn_folded_window folded;
    struct kn_graph graph;
    const struct kn_wide *chances;
    knight_status status = kn_graph_build(&graph, scope_of(&walk, &folded), &area);
    if (status == KNIGHT_OK)
        status = kn_square_graph(&chances,
                                 (struct kn_graph_walk){walk.board, &graph, walk.moves, KN_ABSENT},
                                 &area, pacer);
    if (status == KNIGHT_OK)
        *out = kn_chance_scaled(chances[0].fraction, chances[0].exponent);
    knight_area_clear(&area);
    return status;
}
