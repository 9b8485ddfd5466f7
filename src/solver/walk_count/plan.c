/* Chooses how to count, and estimates the cost, from the question alone. */
#include "solver/plane.h"
#include "solver/walk_count/methods.h"

/* The cost model, tuned by hand. */
#define WORK_PER_COUNT 500.0
#define WORK_PER_MOVE 30.0
#define WORK_PER_NODE 20.0 /* to find it */
#define WORK_PER_ARC 12.0  /* likewise */
#define WORK_PER_IMAGE 40.0
#define WORK_PER_FRESH_BYTE 0.3
#define WORK_PER_UNCACHED_WORD                                        \
    0.16 /* of a neighbour, once the rows are too many for the caches \
          */
#define CACHED_WORDS 2e6

/* A search for a pocket takes some microseconds. It is made if it could save this many sums. */
#define MIN_SUMS_TO_SEARCH 1e5

/* Any number of squares, times the number of lengths that a walk can have, has fewer bits. */
enum { BITS_OF_STARTS = 60 + KN_BITS_OF_LENGTHS };

/* The window that so many moves cannot leave. */
static struct kn_window reach_of(const knight_board *board, knight_square start, int64_t moves)
{
    struct kn_box box = {start, start};
    for (int i = 0; i < board->leap_count; i++) {
        knight_square leap = knight_board_leap(board, i);
        kn_box_add(&box, (knight_square){start.row + moves * leap.row,
                                         start.column + moves * leap.column});
    }
    return kn_window_around(board, box.first, box.last, 0);
}

/* The most squares of a window that a piece can reach in so many moves. */
static double max_squares(const knight_board *board, struct kn_window window, int64_t moves)
{
    /* It keeps to a lattice. That has one row in every `row_step`, and one square in every `area`.
     */
    int64_t row_step = 0, area = kn_lattice_area(board);
    for (int i = 0; i < board->leap_count; i++)
        row_step = kn_gcd(row_step, kn_abs(knight_board_leap(board, i).row));
    double in_lattice = area == 0
                            ? (double)kn_max(window.rows, window.columns)
                            : ceil((double)window.rows / (double)row_step) *
                                  ceil((double)window.columns * (double)row_step / (double)area);

    /* The order of its moves makes no difference, which matters where they are few and long. */
    double choices = 1;
    for (int i = 1; i <= board->leap_count; i++)
        choices = choices * (double)(moves + i) / i;
    return fmin(in_lattice, ceil(choices));
}

/* The number of the side's turns, or of those that leave its start where it is. */
static double count_turns(const struct kn_side *side, bool must_keep_start)
{
    knight_square images[KN_MAX_IMAGES];
    double turns = 1 << side->folded.fold_count;
    return must_keep_start ? turns / (double)kn_list_images(images, &side->folded, *side->start)
                           : turns;
}

/* The turns that keep the start also keep the squares near it among themselves. Those then make as
 * many nodes as a turn leaves in place on average (Burnside's lemma): a line at most, unless it is
 * the turn that changes nothing. */
static double max_nodes_within(const struct kn_side *side, int64_t depth)
{
    if (!side->start)
        return side->max_nodes;
    const struct kn_window window = reach_of(&side->board, *side->start, depth);
    double squares = max_squares(&side->board, window, depth), turns = count_turns(side, true);
    double on_lines = (turns - 1) * (double)kn_max(window.rows, window.columns);
    return fmin(side->max_nodes, fmin(squares, floor((squares + on_lines) / turns)));
}

static struct kn_graph_scope scope_of(const struct kn_side *side)
{
    return (struct kn_graph_scope){&side->board, side->start, side->moves, .folded = &side->folded};
}

/* A slot for every square of the window is several times as fast as a hash table. */
static bool wants_matrix(const struct kn_side *side)
{
    return kn_window_area(side->folded.window) <= 2 * KN_MAX_IMAGES * side->max_nodes;
}

knight_status kn_side_graph(struct kn_graph *graph, const struct kn_side *side, knight_area *area)
{
    struct kn_graph_scope scope = scope_of(side);
    scope.max_nodes = (size_t)side->max_nodes;
    scope.needs_matrix = wants_matrix(side);
    scope.lists_arrivals = !side->has_free_end;
    return kn_graph_build(graph, scope, area);
}

size_t kn_side_node(const struct kn_graph *graph, const struct kn_side *side, knight_square square)
{
    if (!kn_window_contains(side->folded.window, square))
        return KN_ABSENT;
    return kn_square_set_find(&graph->set, kn_fold_square(&side->folded, square));
}

static struct kn_figure figure_of(const struct kn_side *side)
{
    return (struct kn_figure){&side->board, side->folded.window,
                              side->has_free_end ? NULL : side->start};
}

/* Sets `max_nodes`, once the rest of the side is known. */
static void bound_nodes(struct kn_side *side)
{
    side->max_nodes = kn_folded_area(&side->folded);
    if (kn_board_is_bounded(&side->board))
        side->max_nodes = fmin(side->max_nodes, (double)knight_board_count_open(&side->board));
    side->max_nodes = max_nodes_within(side, side->moves);
    if (side->start && side->max_nodes > (double)KN_SMALL_GRAPH_NODES &&
        side->max_nodes * (double)side->moves > MIN_SUMS_TO_SEARCH)
        side->max_nodes = fmin(side->max_nodes, kn_count_nodes_if_few(scope_of(side)));
}

static struct kn_side unfolded_side(const knight_board *board, const knight_square *start,
                                    int64_t moves)
{
    return (struct kn_side){*board, start, moves,
                            .folded.window =
                                start ? reach_of(board, *start, moves) : kn_window_of_board(board)};
}

static void fold_side(struct kn_side *side)
{
    side->folded = kn_fold_window(figure_of(side));
    bound_nodes(side);
}

/* 2 if the graph is sure to be bipartite. A fold that moves the start may join the two colours. */
static double colours_of(const struct kn_side *side)
{
    bool alternates = knight_board_has_leaper(&side->board) && side->start &&
                      count_turns(side, true) == count_turns(side, false);
    return alternates ? 2 : 1;
}

static knight_cost add_costs(knight_cost a, knight_cost b)
{
    return (knight_cost){a.work + b.work, a.bytes + b.bytes};
}

/* Of a side's graph, with so many words of numbers. */
static knight_cost graph_cost(const struct kn_side *side, double words)
{
    if (side->max_nodes > (double)KNIGHT_MAX_SEARCH_SQUARES)
        return KN_PAST_LIMIT;
    double slots = wants_matrix(side) ? kn_window_area(side->folded.window) : 0;
    double bytes = side->max_nodes * kn_graph_bytes_per_node(&side->board) +
                   slots * sizeof(uint32_t) + words * sizeof(uint64_t);
    double passes = side->has_free_end || side->board.is_two_way ? 1 : 2;
    return (knight_cost){side->max_nodes *
                                 (WORK_PER_NODE + passes * WORK_PER_ARC * side->board.leap_count) +
                             WORK_PER_FRESH_BYTE * bytes,
                         bytes};
}

static double width_after(const struct kn_side *side, double moves, uint64_t modulus)
{
    return modulus ? 1 : moves * kn_leap_bits(&side->board) / (double)KN_DIGIT_BITS + 1;
}

/* Of a sweep that makes so many moves. Both its nodes and their numbers grow on the way, so they
 * are sampled in the middle of a few stages. */
static knight_cost sweep_cost(const struct kn_side *side, double moves, uint64_t modulus)
{
    enum { STAGES = 4 };
    const double colours = colours_of(side);
    const double words =
        side->max_nodes * 2 / colours * (double)kn_row_stride(kn_side_bits(side), modulus);
    knight_cost cost = graph_cost(side, words);
    for (int stage = 0; stage < STAGES; stage++) {
        double made = moves * (stage + 0.5) / (double)STAGES;
        double depth = side->has_free_end ? (double)side->moves - made : made;
        double sums = max_nodes_within(side, (int64_t)ceil(depth)) / colours;
        double width = width_after(side, made, modulus);
        double per_sum =
            kn_work_per_sum(&side->board, width) +
            (words > CACHED_WORDS ? WORK_PER_UNCACHED_WORD * side->board.leap_count * (width + 4)
                                  : 0);
        cost.work += moves / (double)STAGES * (WORK_PER_MOVE + sums * per_sum);
    }
    return cost;
}

static void plan_stepping(struct kn_count_plan *plan, const knight_board *board,
                          const knight_square *start)
{
    struct kn_side *side = &plan->sides[0];
    *side = unfolded_side(board, start, plan->moves);
    side->has_free_end = true;
    fold_side(side);
    plan->method = kn_count_by_stepping;
    plan->cost = sweep_cost(side, (double)plan->moves, plan->modulus);
}

static void plan_meeting(struct kn_count_plan *plan, const knight_board *board,
                         const knight_square *start)
{
    const int64_t moves = plan->moves - plan->moves / 2;
    const knight_board reversed = kn_board_reversed(board);
    struct kn_side *first = &plan->sides[0], *second = &plan->sides[1];
    *first = unfolded_side(board, start, moves);
    *second = unfolded_side(&reversed, plan->end, moves);
    if (!start && board->blocked_count == 0) { /* see squares_like() in sweep.c */
        const int64_t side = 2 * moves * board->reach + 1;
        first->folded.window = second->folded.window =
            (struct kn_window){{0, 0}, kn_min(board->rows, side), kn_min(board->columns, side)};
    }
    while (plan->turn < KN_TURNS &&
           !kn_turn_matches(figure_of(second), figure_of(first), plan->turn))
        plan->turn++;
    plan->is_mirrored = plan->turn < KN_TURNS;
    plan->method = kn_count_by_meeting;
    for (struct kn_side *side = first; side <= (plan->is_mirrored ? first : second); side++) {
        fold_side(side);
        plan->cost = add_costs(plan->cost, sweep_cost(side, (double)moves, plan->modulus));
    }
    double width = width_after(first, (double)moves, plan->modulus);
    plan->cost.work += first->max_nodes / colours_of(first) *
                       (count_turns(first, false) * (WORK_PER_IMAGE + 2 * width) +
                        KN_WORK_PER_LIMB_PRODUCT * width * width / 2);
}

/* Changes the plan to a recurrence from this start, if that is cheaper. */
static void try_recurrence(struct kn_count_plan *plan, const knight_board *board,
                           const knight_square *start, const knight_square *end)
{
    struct kn_side side = unfolded_side(board, start, plan->moves);
    side.has_free_end = !end;
    fold_side(&side);
    double moves = kn_moves_for_recurrence(side.max_nodes);
    if (moves > (double)plan->moves)
        return;
    knight_cost cost = add_costs(
        sweep_cost(&side, moves, plan->modulus),
        kn_recurrence_cost(side.max_nodes / colours_of(&side) + 1, plan->moves, plan->modulus));
    if (cost.work < plan->cost.work) {
        plan->method = kn_count_by_recurrence;
        plan->cost = cost;
        plan->sides[0] = side;
        plan->end = end;
    }
}

/* `plan->moves` is the most that a walk can have. */
static void plan_any_length(struct kn_count_plan *plan, const knight_board *board,
                            const knight_square *start)
{
    struct kn_side *side = &plan->sides[0];
    *side = unfolded_side(board, start, plan->moves);
    side->has_free_end = true;
    bound_nodes(side);

    /* The rows are a guess: a band across the window, and what any start in its midst leads to. */
    const struct kn_window window = side->folded.window;
    double band = 2.0 * board->reach * (double)(window.rows + window.columns) +
                  (start ? 0 : (double)board->blocked_count);
    double stride = (double)kn_row_stride(kn_side_bits(side) + KN_BITS_OF_LENGTHS, plan->modulus);
    plan->method = kn_count_any_length;
    plan->cost = graph_cost(side, 2 * side->max_nodes + fmin(band, side->max_nodes) * stride);
    plan->cost.work += side->max_nodes * (WORK_PER_NODE + WORK_PER_ARC * board->leap_count +
                                          kn_work_per_sum(board, stride) + (start ? 0 : stride));
}

static int64_t max_moves_of(const knight_board *board, const knight_square *start,
                            const knight_square *end)
{
    if (start && !kn_board_can_move(board, *start))
        return 0;
    if (end)
        return kn_max_moves_across(board, kn_window_around(board, *start, *end, 0));
    return kn_board_is_bounded(board) ? kn_max_moves_on_board(board) : INT64_MAX;
}

/* False if the ends are too far apart even with nothing in the way, or have the wrong colours. */
static bool may_connect(const knight_board *board, knight_square offset, int64_t moves)
{
    if (!knight_board_has_leaper(board))
        return kn_plane_lower_bound(kn_bounding_leaper(board), offset) <= moves;
    int64_t distance = kn_plane_distance(board->piece, offset, NULL);
    return distance != KNIGHT_UNREACHABLE && distance <= moves && (moves - distance) % 2 == 0;
}

static bool has_open_ends(const knight_board *board, const knight_square *start,
                          const knight_square *end)
{
    if (!start)
        return knight_board_count_open(board) > 0;
    return knight_board_is_open(board, *start) && (!end || knight_board_is_open(board, *end));
}

static size_t limbs_of_total(const knight_board *board, const struct kn_count_plan *plan)
{
    /* A sum of products of three words fits in four limbs, and kn_big_add_product() wants another.
     */
    if (plan->modulus || !plan->method)
        return 5;
    return (size_t)(plan->moves * kn_leap_bits(board) + BITS_OF_STARTS) / GMP_NUMB_BITS + 2;
}

/* If there is an end, there is also a start. */
static void choose_method(struct kn_count_plan *plan, const knight_board *board,
                          const knight_square *start)
{
    const knight_square *end = plan->end;
    const int64_t max_moves = max_moves_of(board, start, end);
    if (!has_open_ends(board, start, end) || plan->moves > max_moves)
        return;
    if (plan->moves == KNIGHT_ANY_MOVES) {
        /* More moves than the limit would also be more squares than a graph may have. */
        plan->moves = kn_min(max_moves, KNIGHT_MAX_MOVES);
        plan_any_length(plan, board, start);
        return;
    }
    if (end && !may_connect(board, kn_offset(*start, *end), plan->moves))
        return;
    if (start && !end && kn_walk_cannot_leave((struct kn_walk){board, *start, plan->moves})) {
        plan->method = kn_count_by_power;
        plan->sides[0].board = *board;
        double limbs = (double)limbs_of_total(board, plan);
        plan->cost =
            (knight_cost){KN_WORK_PER_LIMB_PRODUCT * limbs * limbs / 2, limbs * sizeof(mp_limb_t)};
        return;
    }
    if (start && !end)
        plan_stepping(plan, board, start);
    else
        plan_meeting(plan, board, start);
    if (plan->modulus)
        try_recurrence(plan, board, start, end);
    if (plan->modulus && end) { /* the other end may be on more mirrors, or in a pocket */
        const knight_board reversed = kn_board_reversed(board);
        try_recurrence(plan, &reversed, end, start);
    }
}

struct kn_count_plan kn_plan_count(const knight_board *board, knight_walks walks)
{
    struct kn_count_plan plan = {.moves = walks.moves, .modulus = (uint64_t)walks.modulus};
    if (walks.from || !walks.to) {
        plan.end = walks.to;
        choose_method(&plan, board, walks.from);
    } else { /* the walks to a square are those from it, turned round */
        const knight_board reversed = kn_board_reversed(board);
        choose_method(&plan, &reversed, walks.to);
    }
    plan.limbs = limbs_of_total(board, &plan);
    plan.cost.work += WORK_PER_COUNT + kn_big_text_work((double)plan.limbs);
    plan.cost.bytes += KN_TEXT_BYTES_PER_LIMB * (double)plan.limbs;
    return plan;
}
