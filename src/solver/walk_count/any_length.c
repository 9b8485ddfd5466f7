/* The walks of all lengths together, for a piece that only advances.
 *
 * A walk from a square either ends there, or goes on from a neighbour. The graph has no cycle, so
 * in the right order each node needs adding up only once, after its neighbours. A number is dropped
 * once all the nodes that lead to it have used it, so a band across the board is all that is kept.
 */
#include "solver/walk_count/methods.h"

#define WORK_PER_VISIT 5.0 /* a rough figure, which only paces the polls */

struct schedule {
    uint32_t *order; /* each node comes before its neighbours */
    uint32_t *rows;  /* for each node, where its number is kept; 0 until it is given a row */
    uint32_t *free_rows;
    size_t row_count, free_count;
};

static void give_row(struct schedule *schedule, uint32_t node)
{
    if (schedule->rows[node] == 0)
        schedule->rows[node] = schedule->free_count > 0
                                   ? schedule->free_rows[--schedule->free_count]
                                   : (uint32_t)++schedule->row_count;
}

/* A node is listed once all that lead to it have been (Kahn's method). The adding goes through the
 * list backwards: it writes a node's row at the node's own place, and last reads it at the first
 * node that leads there. Going forwards, a row is therefore taken at that first node, and is free
 * again after the node's own place. */
static knight_status make_schedule(struct schedule *schedule, const struct kn_graph *graph,
                                   knight_area *area, struct kn_pacer *pacer)
{
    const size_t count = graph->set.count;
    knight_status status = KNIGHT_OK;
    uint32_t *unlisted = kn_take_zeroed(area, count, 4 * sizeof *unlisted, &status);
    if (status != KNIGHT_OK)
        return status;
    *schedule = (struct schedule){unlisted + count, unlisted + 2 * count,
                                  .free_rows = unlisted + 3 * count};
    for (const struct kn_node *node = graph->nodes; node < graph->nodes + count; node++) {
        for (uint32_t i = 0; i < node->degree; i++)
            unlisted[node->neighbours[i]]++;
        if (kn_pacer_should_stop(pacer, WORK_PER_VISIT * (node->degree + 1)))
            return KNIGHT_STOPPED;
    }
    size_t listed = 0;
    for (uint32_t node = 0; node < count; node++) {
        if (unlisted[node] == 0)
            schedule->order[listed++] = node;
        if (kn_pacer_should_stop(pacer, 1))
            return KNIGHT_STOPPED;
    }
    for (size_t place = 0; place < listed; place++) {
        const uint32_t index = schedule->order[place];
        const struct kn_node node = graph->nodes[index];
        give_row(schedule, index);
        for (uint32_t i = 0; i < node.degree; i++) {
            give_row(schedule, node.neighbours[i]);
            if (--unlisted[node.neighbours[i]] == 0)
                schedule->order[listed++] = node.neighbours[i];
        }
        schedule->free_rows[schedule->free_count++] = schedule->rows[index];
        if (kn_pacer_should_stop(pacer, WORK_PER_VISIT * (node.degree + 1)))
            return KNIGHT_STOPPED;
    }
    return KNIGHT_OK;
}

/* Returns the node's row. */
static const uint64_t *add_up_node(struct kn_numbers *numbers, const uint32_t *rows,
                                   struct kn_node node, uint32_t own_row, bool is_end)
{
    uint32_t rows_of_neighbours[KNIGHT_MAX_LEAP_COUNT];
    for (uint32_t i = 0; i < node.degree; i++)
        rows_of_neighbours[i] = rows[node.neighbours[i]];
    node.neighbours = rows_of_neighbours;
    uint64_t *row = kn_row(numbers, own_row);
    numbers->kernel->add_rows(row, numbers->words, numbers->shape, &node, 1);
    row[0] += is_end;
    kn_numbers_tidy(numbers, row, 1);
    return row;
}

knight_status kn_count_any_length(struct kn_big total, const struct kn_count_plan *plan,
                                  knight_area *area)
{
    const struct kn_side *side = &plan->sides[0];
    struct kn_pacer pacer = {.context = area->context};
    struct kn_graph graph;
    struct schedule schedule;
    struct kn_numbers numbers;
    knight_status status = kn_side_graph(&graph, side, area);
    if (status == KNIGHT_OK)
        status = make_schedule(&schedule, &graph, area, &pacer);
    if (status == KNIGHT_OK)
        status = kn_numbers_init(&numbers, schedule.row_count + 1, kn_side_bits(side),
                                 plan->modulus, area);
    if (status != KNIGHT_OK)
        return status;
    const size_t end = plan->end ? kn_side_node(&graph, side, *plan->end) : KN_ABSENT;
    for (size_t place = graph.set.count; place-- > 0 && status == KNIGHT_OK;) {
        const uint32_t node = schedule.order[place];
        const uint64_t *row = add_up_node(&numbers, schedule.rows, graph.nodes[node],
                                          schedule.rows[node], !plan->end || node == end);
        if (graph.nodes[node].depth == 0) /* a start */
            status = kn_big_add_product(total, kn_number_in_limbs(&numbers, row),
                                        (struct kn_big){&(mp_limb_t){1}, 1}, &pacer);
        if (kn_pacer_should_stop(&pacer,
                                 2 * kn_work_per_sum(&side->board, (double)numbers.shape.width)))
            status = KNIGHT_STOPPED;
    }
    return status;
}
