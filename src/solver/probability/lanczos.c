#include "solver/probability/lanczos.h"

#include "solver/probability/kernel.h"

/* A step's work, in plain steps; and that of the convergence tests, for each row of T. */
#define STEP_FACTOR 2.2
#define TEST_WORK 3000.0

double kn_lanczos_settling_steps(const struct kn_sheet *sheet)
{
    double widths = (double)sheet->width / sqrt(kn_leap_variance(sheet->board));
    if (kn_sheet_is_whole(sheet))
        return 24 + 2.2 * widths;

    /* A long leap is nearly a repeating pattern, which brings other eigenvalues close to the top.
     */
    return 5 * widths + 24 * sheet->board->piece.b;
}

static double capacity_for(double expected_steps)
{
    return 4 * expected_steps + 500;
}

knight_cost kn_lanczos_cost(const struct kn_sheet *sheet, double steps)
{
    knight_cost step = kn_sheet_step_cost(sheet), build = kn_sheet_build_cost(sheet);
    double per_row = sizeof(struct kn_tridiagonal_row) + sizeof(long double);
    return (knight_cost){build.work + 10 * TEST_WORK +
                             steps * (STEP_FACTOR * step.work + TEST_WORK),
                         build.bytes + 2 * step.bytes + per_row * capacity_for(steps)};
}

/* Runs a sweep that leaves each row's sum of `a` times `out`, and totals them over the window. */
static double sweep_and_total(struct kn_lanczos *lanczos, kn_sweep *sweep, struct kn_pass pass,
                              const double *a)
{
    const struct kn_sheet *sheet = lanczos->sheet;
    pass.sheet = sheet;
    pass.row_sums = lanczos->row_sums;
    kn_sweep_sheet(sweep, &pass, lanczos->pacer->context);
    long double total = 0;
    for (size_t row = 0; row < sheet->row_count; row++) {
        size_t last = sheet->rows[row].start + sheet->rows[row].length - 1;
        total += kn_sheet_unfold_sum(sheet, row, pass.row_sums[row], a[last] * pass.out[last]);
    }
    return (double)total;
}

/* out -= factor * in. Returns the squared norm of what is left. */
static double subtract(struct kn_lanczos *lanczos, double *out, double factor, const double *in)
{
    const struct kn_sheet *sheet = lanczos->sheet;
    double norm_squared =
        sweep_and_total(lanczos, sheet->kernel->subtract,
                        (struct kn_pass){.in = in, .out = out, .in_factor = factor}, out);
    kn_sheet_fill_ghosts(sheet, out);
    return norm_squared;
}

knight_status kn_lanczos_init(struct kn_lanczos *lanczos, struct kn_sheet *sheet,
                              knight_square from, double expected_steps, knight_area *area,
                              struct kn_pacer *pacer)
{
    knight_status status = kn_sheet_build(sheet, &from, area);
    if (status != KNIGHT_OK)
        return status;
    size_t capacity = (size_t)capacity_for(expected_steps);
    *lanczos =
        (struct kn_lanczos){.sheet = sheet,
                            .cell = kn_sheet_cell(sheet, from),
                            .capacity = capacity,
                            .rows = knight_area_take(area, capacity, sizeof *lanczos->rows),
                            .at_start = knight_area_take(area, capacity, sizeof(long double)),
                            .current = kn_sheet_vector(sheet, 1, area),
                            .previous = kn_sheet_vector(sheet, 0, area),
                            .row_sums = knight_area_take(area, sheet->row_count, sizeof(double)),
                            .length = 1,
                            .pacer = pacer};
    if (!lanczos->rows || !lanczos->at_start || !lanczos->current || !lanczos->previous ||
        !lanczos->row_sums)
        return KNIGHT_NO_MEMORY;
    lanczos->squares = lanczos->norm_squared =
        subtract(lanczos, lanczos->current, 0, lanczos->previous);
    return KNIGHT_OK;
}

static void step(struct kn_lanczos *lanczos)
{
    const struct kn_sheet *sheet = lanczos->sheet;
    double *current = lanczos->current, *next = lanczos->previous;
    double scale = ldexp(1, -ilogb(lanczos->norm_squared) / 2);
    struct kn_pass pass = {.in = current,
                           .out = next,
                           .in_factor = scale / sheet->board->leap_count,
                           .out_factor = scale * lanczos->scale * lanczos->beside_squared};
    double along =
        sweep_and_total(lanczos, sheet->kernel->recur, pass, current) / lanczos->norm_squared;
    double norm_squared = subtract(lanczos, next, along, current);

    lanczos->beside_squared = norm_squared / lanczos->norm_squared / (scale * scale);
    long double beside = sqrtl(lanczos->beside_squared);
    lanczos->at_start[lanczos->size] = current[lanczos->cell] / lanczos->length;
    lanczos->rows[lanczos->size++] =
        (struct kn_tridiagonal_row){.diagonal = along / scale, .beside = beside};
    lanczos->exact = beside < 1e-16;
    lanczos->length *= scale * beside;
    lanczos->scale = scale;
    lanczos->norm_squared = norm_squared;
    lanczos->previous = current;
    lanczos->current = next;
}

knight_status kn_lanczos_extend(struct kn_lanczos *lanczos, size_t steps)
{
    double work = STEP_FACTOR * kn_sheet_step_cost(lanczos->sheet).work + TEST_WORK;
    knight_status status = steps > lanczos->capacity - lanczos->size ? KNIGHT_TOO_LARGE : KNIGHT_OK;
    for (size_t i = 0; status == KNIGHT_OK && i < steps && !lanczos->exact; i++) {
        step(lanczos);
        status = kn_pacer_spend(lanczos->pacer, work);
    }
    return status;
}

struct kn_lanczos_reading kn_lanczos_read(const struct kn_lanczos *lanczos)
{
    const struct kn_tridiagonal_row *rows = lanczos->rows, *last = &rows[lanczos->size - 1];
    struct kn_lanczos_reading reading = {.residual = fabsl(last->beside * last->result)};
    for (size_t i = 0; i < lanczos->size; i++) {
        long double term = lanczos->at_start[i] * rows[i].result;
        reading.value += term;
        reading.magnitude += fabsl(term);
        reading.norm += rows[i].result * rows[i].result;
    }
    reading.norm = sqrtl(reading.norm);
    return reading;
}
