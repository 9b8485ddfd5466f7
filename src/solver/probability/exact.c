/* Counts the walks that stay, in big integers. There are 2^(bits * k) walks in all, so putting the
 * fraction in lowest terms is a shift. */
#include <string.h>

#include "solver/big.h"
#include "solver/probability/graph.h"

static size_t limbs_after(struct kn_walk walk, int64_t moves)
{
    return (size_t)(moves * kn_leap_bits(walk.board) / GMP_NUMB_BITS + 1);
}

static double most_nodes(struct kn_walk walk)
{
    const knight_board *board = walk.board;
    double in_reach = kn_window_area(kn_walk_reach(walk));
    if (board->blocked_count > 0)
        return in_reach;
    double rows = ceil((double)board->rows / 2), columns = ceil((double)board->columns / 2);
    return fmin(in_reach, board->rows == board->columns ? rows * (rows + 1) / 2 : rows * columns);
}

knight_cost knight_probability_exact_cost(const knight_board *board, knight_square from,
                                          int64_t moves)
{
    struct kn_walk walk = {board, from, moves};
    if (kn_walk_check(walk) != KNIGHT_OK)
        return KN_PAST_LIMIT;
    double limbs = (double)limbs_after(walk, moves);
    double nodes =
        kn_walk_cannot_leave(walk) || !kn_board_can_move(board, from) ? 0 : most_nodes(walk);
    double per_node = 300 + (double)moves * board->leap_count * (4 + 0.25 * limbs);
    return (knight_cost){nodes * per_node + 3 * kn_big_text_work(limbs),
                         nodes * (KN_SQUARE_SET_BYTES + sizeof(struct kn_node) + 16 * limbs) +
                             100 * limbs};
}

/* With r moves still to add, only the nodes within r of the start matter. */
static knight_status count_walks(mp_limb_t *walks, const struct kn_graph *graph,
                                 struct kn_walk walk, knight_area *area)
{
    size_t nodes = graph->set.count, stride = limbs_after(walk, walk.moves);
    mp_limb_t *now = knight_area_take_zeroed(area, nodes, stride * sizeof *now);
    mp_limb_t *next = knight_area_take_zeroed(area, nodes, stride * sizeof *next);
    if (!now || !next)
        return KNIGHT_NO_MEMORY;
    for (size_t i = 0; i < nodes; i++)
        now[i * stride] = 1;
    struct kn_pacer pacer = {.context = area->context};
    for (int64_t move = 1; move <= walk.moves; move++) {
        mp_size_t limbs = (mp_size_t)limbs_after(walk, move);
        for (size_t i = 0; i < nodes && graph->nodes[i].depth <= walk.moves - move; i++) {
            mp_limb_t *sum = next + i * stride;
            mpn_zero(sum, limbs);
            for (size_t j = 0; j < graph->nodes[i].degree; j++)
                mpn_add_n(sum, sum, now + graph->nodes[i].neighbours[j] * stride, limbs);
            if (kn_pacer_stops(&pacer, 30 + 4 * (double)limbs))
                return KNIGHT_STOPPED;
        }
        mp_limb_t *done = next;
        next = now;
        now = done;
    }
    mpn_copyi(walks, now, (mp_size_t)stride);
    return KNIGHT_OK;
}

static void set_bit(mp_limb_t *limbs, size_t bit)
{
    limbs[bit / GMP_NUMB_BITS] |= (mp_limb_t)1 << (bit % GMP_NUMB_BITS);
}

static knight_status find_walks(mp_limb_t *walks, struct kn_walk walk,
                                const knight_context *context)
{
    if (kn_walk_cannot_leave(walk)) {
        set_bit(walks, (size_t)(walk.moves * kn_leap_bits(walk.board)));
        return KNIGHT_OK;
    }
    if (!kn_board_can_move(walk.board, walk.from))
        return KNIGHT_OK;
    knight_area area = {.context = context};
    size_t nodes = (size_t)most_nodes(walk);
    struct kn_graph graph = {.nodes = knight_area_take(&area, nodes, sizeof *graph.nodes)};
    knight_status status = KNIGHT_NO_MEMORY;
    if (graph.nodes && kn_square_set_init(&graph.set, nodes, &area))
        status = kn_graph_build(&graph, walk, context);
    if (status == KNIGHT_OK)
        status = count_walks(walks, &graph, walk, &area);
    knight_area_clear(&area);
    return status;
}

knight_status knight_probability_exact(knight_fraction *out, const knight_board *board,
                                       knight_square from, int64_t moves,
                                       const knight_context *context)
{
    *out = (knight_fraction){.memory = {.context = context}};
    struct kn_walk walk = {board, from, moves};
    knight_status status = kn_walk_admit(walk, knight_probability_exact_cost(board, from, moves));
    if (status != KNIGHT_OK)
        return status;
    size_t limbs = limbs_after(walk, moves), bits = (size_t)(moves * kn_leap_bits(board));
    mp_limb_t *walks = knight_area_take_zeroed(&out->memory, 3 * limbs, sizeof *walks);
    status = walks ? find_walks(walks, walk, context) : KNIGHT_NO_MEMORY;
    if (status != KNIGHT_OK)
        return status;

    mp_limb_t *numerator = walks + limbs, *denominator = numerator + limbs;
    size_t twos = mpn_zero_p(walks, (mp_size_t)limbs) ? bits : mpn_scan1(walks, 0);
    mpn_copyi(numerator, walks + twos / GMP_NUMB_BITS, (mp_size_t)(limbs - twos / GMP_NUMB_BITS));
    if (twos % GMP_NUMB_BITS != 0)
        mpn_rshift(numerator, numerator, (mp_size_t)limbs, (unsigned)(twos % GMP_NUMB_BITS));
    set_bit(denominator, bits - twos);

    const char **texts[] = {&out->walks, &out->numerator, &out->denominator};
    for (size_t i = 0; i < 3 && status == KNIGHT_OK; i++)
        status = kn_big_text(texts[i], walks + i * limbs, limbs, &out->memory);
    return status;
}

void knight_fraction_clear(knight_fraction *fraction)
{
    knight_area_clear(&fraction->memory);
    fraction->numerator = fraction->denominator = fraction->walks = NULL;
}
