/* The chance of staying, and the expected number of moves, by Lanczos's method. It takes about
 * min(8 sqrt(k), side) steps where stepping takes k. */
#include <float.h>

#include "solver/probability/lanczos.h"
#include "solver/probability/methods.h"

static double expected_steps(struct kn_walk walk, const struct kn_sheet *sheet)
{
    return fmin(8.5 * sqrt((double)walk.moves), kn_lanczos_settling_steps(sheet));
}

knight_cost kn_spectrum_cost(struct kn_walk walk, const struct kn_sheet *sheet)
{
    return walk.moves < KN_SMALLEST_POWER ? KN_PAST_LIMIT
                                          : kn_lanczos_cost(sheet, expected_steps(walk, sheet));
}

static size_t steps_between_tests(const struct kn_lanczos *lanczos)
{
    return 6 + lanczos->size / 12;
}

/* Two rooms of nearly one size have eigenvalues so close that the estimate can rest between them
 * for a while. The residual shows that. The knight's empty board has no such pair. */
static bool is_resolved(const struct kn_lanczos *lanczos, struct kn_lanczos_reading reading,
                        long double moves, long double tolerance)
{
    return kn_sheet_is_whole(lanczos->sheet) ||
           reading.residual <= reading.norm * fmaxl(tolerance / 100 / moves, 1e-15);
}

/* Rounding moves the eigenvalues, and swamps a start whose value is a tiny rest of large terms.
 * Against stepping, that error has stayed below one rounding unit of the terms; 16 is the margin.
 * The knight's empty board is at its worst in a corner, which the tests cover. */
static bool is_above_noise(const struct kn_lanczos *lanczos, struct kn_lanczos_reading reading,
                           long double moves, long double tolerance)
{
    long double growth = kn_sheet_is_whole(lanczos->sheet) ? 1 : 16;
    long double cancelled = DBL_EPSILON * growth * fmaxl(reading.magnitude, 0.01) / reading.value;
    return reading.value > 0 && cancelled < 0.01 && cancelled + DBL_EPSILON * moves <= tolerance;
}

static knight_status converge_on_chance(knight_chance *out, struct kn_lanczos *lanczos,
                                        struct kn_walk walk)
{
    long double moves = (long double)walk.moves, before = INFINITY;
    size_t steps = (size_t)(expected_steps(walk, lanczos->sheet) / 2);
    for (;; steps = steps_between_tests(lanczos)) {
        knight_status status = kn_lanczos_extend(lanczos, steps);
        if (status != KNIGHT_OK)
            return status;
        long double radius = kn_tridiagonal_power(lanczos->rows, lanczos->size, walk.moves);
        struct kn_lanczos_reading reading = kn_lanczos_read(lanczos);
        long double natural_log = moves * logl(radius) + logl(fabsl(reading.value));
        long double tolerance = 1e-9 * fmaxl(1, -natural_log);
        bool steady = fabsl(natural_log - before) <= tolerance / 10;
        bool clear = is_above_noise(lanczos, reading, moves, tolerance);
        bool spent = lanczos->exact || reading.residual <= reading.norm * 1e-17;
        if (clear &&
            (lanczos->exact || (steady && is_resolved(lanczos, reading, moves, tolerance)))) {
            *out = kn_chance_from_log(natural_log);
            return KNIGHT_OK;
        }
        if (!clear && (spent || steady))
            return KNIGHT_TOO_LARGE;
        before = natural_log;
    }
}

knight_status kn_by_spectrum(knight_chance *out, struct kn_walk walk, struct kn_sheet sheet,
                             struct kn_pacer *pacer)
{
    struct kn_lanczos lanczos;
    knight_area area = {.context = pacer->context};
    knight_status status =
        kn_lanczos_init(&lanczos, &sheet, walk.from, expected_steps(walk, &sheet), &area, pacer);
    if (status == KNIGHT_OK)
        status = converge_on_chance(out, &lanczos, walk);
    knight_area_clear(&area);
    return status;
}

/* The mean x solves (1 - P) x = 1. That inverse has no negative entry, so a residual of at most r
 * on every square means a relative error of at most r on every square. */
static knight_status converge_on_mean(double *out, struct kn_lanczos *lanczos)
{
    for (;;) {
        knight_status status = kn_lanczos_extend(lanczos, steps_between_tests(lanczos));
        if (status != KNIGHT_OK)
            return status;
        kn_tridiagonal_geometric_sum(lanczos->rows, lanczos->size);
        struct kn_lanczos_reading reading = kn_lanczos_read(lanczos);
        if (lanczos->exact || reading.residual * sqrt(lanczos->squares) <= 1e-11) {
            *out = (double)reading.value;
            return DBL_EPSILON * reading.norm < 5e-10 ? KNIGHT_OK : KNIGHT_TOO_LARGE;
        }
    }
}

static double steps_for_mean(const struct kn_sheet *sheet)
{
    return (kn_sheet_is_whole(sheet) ? 1.5 : 1) * kn_lanczos_settling_steps(sheet);
}

knight_cost knight_expected_moves_cost(const knight_board *board, knight_square from,
                                       int64_t unused)
{
    (void)unused;
    if (kn_walk_check((struct kn_walk){board, from, 0}) != KNIGHT_OK)
        return KN_PAST_LIMIT;
    struct kn_sheet sheet = kn_sheet_plan(board, kn_window_of_board(board), true);
    return kn_board_can_move(board, from) ? kn_lanczos_cost(&sheet, steps_for_mean(&sheet))
                                          : (knight_cost){0};
}

knight_status knight_expected_moves(double *out, const knight_board *board, knight_square from,
                                    const knight_context *context)
{
    *out = 1;
    knight_status status =
        kn_walk_admit((struct kn_walk){board, from, 0}, knight_expected_moves_cost(board, from, 0));
    if (status != KNIGHT_OK || !kn_board_can_move(board, from))
        return status;
    struct kn_sheet sheet = kn_sheet_plan(board, kn_window_of_board(board), true);
    struct kn_lanczos lanczos;
    struct kn_pacer pacer = {.context = context};
    knight_area area = {.context = context};
    status = kn_lanczos_init(&lanczos, &sheet, from, steps_for_mean(&sheet), &area, &pacer);
    if (status == KNIGHT_OK)
        status = converge_on_mean(out, &lanczos);
    knight_area_clear(&area);
    return status;
}
