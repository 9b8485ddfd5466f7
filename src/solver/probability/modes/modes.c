#include "solver/probability/modes/modes.h"

#include "solver/probability/methods.h"
#include "solver/probability/modes/power.h"
#include "solver/probability/scaling.h"

/* Chosen so that the coarse mesh is within about 1e-11, and the fine one far better. */
static const struct kn_mesh COARSE_MESH = {.log_decay = 26, .nodes = 13};
static const struct kn_mesh FINE_MESH = {.log_decay = 34, .nodes = 16};

/* How far the logarithms from the two meshes may differ: absolute up to a size of 1, and relative
 * beyond. That is a tenth of the promised accuracy. */
#define MAX_DISAGREEMENT 1e-10

/* Fast modes must have died out. They last longest on a board 3 wide, where a strip's eigenvalues
 * have a second peak at 0.72 of the first. 0.72^128 is 5e-19. */
enum { MIN_MOVES = 128 };

#define ALLOCATION_OVERHEAD_BYTES 1024.0

/* The axes of a window: its shorter side, and its longer. */
struct axis_plans {
    struct kn_axis_plan across, along;
};

static struct axis_plans plan_axes(struct kn_walk walk, struct kn_window window,
                                   struct kn_mesh mesh, enum kn_pattern pattern)
{
    knight_square start = kn_offset(window.corner, walk.from);
    struct kn_axis_plan rows = {window.rows, start.row, walk.moves, pattern, mesh};
    struct kn_axis_plan columns = {window.columns, start.column, walk.moves, pattern, mesh};
    if (window.rows > window.columns)
        return (struct axis_plans){.across = columns, .along = rows};
    return (struct axis_plans){.across = rows, .along = columns};
}

static knight_cost cost_on_mesh(struct kn_walk walk, struct kn_window window, struct kn_mesh mesh)
{
    struct axis_plans plans = plan_axes(walk, window, mesh, KN_ONES);
    size_t across = kn_axis_count(&plans.across), along = kn_axis_count(&plans.along);
    const knight_cost stages[] = {kn_axis_cost(across), kn_axis_cost(along),
                                  kn_inverse_cost(across, along), kn_power_cost(across, along)};
    knight_cost cost = {.bytes = ALLOCATION_OVERHEAD_BYTES};
    for (size_t i = 0; i < sizeof stages / sizeof *stages; i++) {
        cost.work += 2 * stages[i].work; /* once for each pattern */
        cost.bytes += stages[i].bytes;
    }
    return cost;
}

knight_cost kn_modes_cost(struct kn_walk walk, const struct kn_layout *layout)
{
    if (!kn_layout_is_unblocked_knight(layout) || walk.moves < MIN_MOVES)
        return KN_PAST_LIMIT;
    knight_cost cost = cost_on_mesh(walk, layout->window, FINE_MESH);
    cost.work += cost_on_mesh(walk, layout->window, COARSE_MESH).work;
    return cost;
}

static knight_status find_shift(double *out, const struct kn_axis_plan *across,
                                struct kn_pacer *pacer)
{
    struct kn_axis axis;
    knight_area area = {.context = pacer->context};
    knight_status status = kn_axis_build(&axis, across, &area, pacer);
    if (status == KNIGHT_OK)
        *out = kn_power_shift(&axis, across->moves);
    knight_area_clear(&area);
    return status;
}

static knight_status add_pattern(struct kn_scaled *sum, int sign, struct axis_plans plans,
                                 double shift, struct kn_pacer *pacer)
{
    struct kn_axis across, along;
    struct kn_inverse inverse;
    knight_area area = {.context = pacer->context};
    knight_status status = kn_axis_build(&across, &plans.across, &area, pacer);
    if (status == KNIGHT_OK)
        status = kn_axis_build(&along, &plans.along, &area, pacer);
    if (status == KNIGHT_OK)
        status = kn_inverse_init(&inverse, &across, &along, shift, &area, pacer);
    if (status == KNIGHT_OK)
        status = kn_power_add(sum, sign, &inverse, plans.across.moves, &area, pacer);
    knight_area_clear(&area);
    return status;
}

/* P has eigenvalues near -1 as well as near 1, and they last as long. But their eigenvectors change
 * sign from square to square, so they are made of the fastest modes, which the mesh does not keep.
 *
 * Let S flip the sign on the dark squares. A knight changes colour with each move, so S P S = -P,
 * and S turns the negative eigenvalues into positive ones. If P+ is the part of P with positive
 * eigenvalues, and `ones` is 1 on every square, then
 *
 *     P^k ones = P+^k ones + (-1)^k S P+^k (S ones)
 *
 * So the second term is found as the first is, but from a chequered pattern. */
knight_status kn_modes_on_mesh(long double *out, struct kn_walk walk, struct kn_window window,
                               struct kn_mesh mesh, struct kn_pacer *pacer)
{
    struct axis_plans ones = plan_axes(walk, window, mesh, KN_ONES);
    struct axis_plans chequered = plan_axes(walk, window, mesh, KN_ALTERNATING);
    int sign = (ones.across.start + ones.along.start + walk.moves) % 2 == 0 ? 1 : -1;

    double shift = 0;
    struct kn_scaled sum = {.value = 0, .log_scale = -INFINITY};
    knight_status status = find_shift(&shift, &ones.across, pacer);
    if (status == KNIGHT_OK)
        status = add_pattern(&sum, 1, ones, shift, pacer);
    if (status == KNIGHT_OK)
        status = add_pattern(&sum, sign, chequered, shift, pacer);
    *out = kn_scaled_log(sum);
    return status;
}

/* Where modes are left out, the meshes leave out different ones, so the test sees both that error
 * and rounding. On sides up to about 100 both keep every mode, and there is no such error to see.
 */
knight_status kn_modes_on_two_meshes(knight_chance *out, struct kn_walk walk,
                                     struct kn_window window, struct kn_mesh coarse,
                                     struct kn_mesh fine, struct kn_pacer *pacer)
{
    long double coarse_log, fine_log;
    knight_status status = kn_modes_on_mesh(&coarse_log, walk, window, coarse, pacer);
    if (status == KNIGHT_OK)
        status = kn_modes_on_mesh(&fine_log, walk, window, fine, pacer);
    if (status != KNIGHT_OK)
        return status;
    bool agree = fabsl(fine_log - coarse_log) <= MAX_DISAGREEMENT * fmaxl(1, -fine_log);
    *out = kn_chance_from_log(fine_log);
    return agree ? KNIGHT_OK : KNIGHT_TOO_LARGE;
}

knight_status kn_by_modes(knight_chance *out, struct kn_walk walk, struct kn_layout layout,
                          struct kn_pacer *pacer)
{
    return kn_modes_on_two_meshes(out, walk, layout.window, COARSE_MESH, FINE_MESH, pacer);
}
