/* The kernels of kernel.h, written once for any SIMD width. The including file defines:
 *
 *   KERNEL                the name of the struct kn_kernel to export
 *   TARGET                the attribute that lets a function use the instruction set
 *   lanes, LANES          the type of a SIMD register, and the number of doubles in it
 *   keep(v, bits)         v, with 0 in each lane whose bit is clear
 *   left_1(before, v)     for each lane of v, the cell 1 to its left; `before` precedes v in memory
 *   right_1(v, after)     the same to the right; `after` follows v
 *   left_2, right_2       the same, 2 cells away
 *
 * Every width adds the same numbers in the same order, so every CPU gives the same bits. */
#include <string.h>

#define INLINE TARGET static inline __attribute__((always_inline))

INLINE lanes load(const double *cells)
{
    lanes values;
    memcpy(&values, cells, sizeof values);
    return values;
}

INLINE void store(double *cells, lanes values)
{
    memcpy(cells, &values, sizeof values);
}

/* The four rows that one row's squares leap to: `a` rows away (near) and `b` rows away (far). */
struct neighbours {
    const double *near_above, *near_below, *far_above, *far_below;

    /* For the knight: above + below, at the cells being done and at those just before them. */
    lanes near_before, near, far_before, far;
};

INLINE struct neighbours neighbours_of(const struct kn_layout_row *row, const double *in,
                                       knight_piece piece)
{
    struct neighbours rows = {.near_above = in + row[-piece.a].start,
                              .near_below = in + row[piece.a].start,
                              .far_above = in + row[-piece.b].start,
                              .far_below = in + row[piece.b].start};
    rows.near = load(rows.near_above) + load(rows.near_below);
    rows.far = load(rows.far_above) + load(rows.far_below);
    return rows;
}

/* The sum of a knight's neighbours, for the cells from column `at`. It must be called for each
 * register of the row in turn. Adding the rows in pairs and shifting within registers takes 4
 * aligned loads, where leaper_sum() takes 8 unaligned ones. */
INLINE lanes knight_sum(struct neighbours *rows, size_t at)
{
    lanes near_after = load(rows->near_above + at + LANES) + load(rows->near_below + at + LANES);
    lanes far_after = load(rows->far_above + at + LANES) + load(rows->far_below + at + LANES);
    lanes sum = (left_2(rows->near_before, rows->near) + right_2(rows->near, near_after)) +
                (left_1(rows->far_before, rows->far) + right_1(rows->far, far_after));
    rows->near_before = rows->near;
    rows->near = near_after;
    rows->far_before = rows->far;
    rows->far = far_after;
    return sum;
}

/* The same for any piece. One with only 4 leaps gets each neighbour twice. */
INLINE lanes leaper_sum(const struct neighbours *rows, size_t at, knight_piece piece)
{
    lanes far = (load(rows->far_above + at - piece.a) + load(rows->far_below + at - piece.a)) +
                (load(rows->far_above + at + piece.a) + load(rows->far_below + at + piece.a));
    lanes near = (load(rows->near_above + at - piece.b) + load(rows->near_below + at - piece.b)) +
                 (load(rows->near_above + at + piece.b) + load(rows->near_below + at + piece.b));
    return near + far;
}

/* A running sum for each cell of a block. Every width keeps the same eight, and so rounds alike. */
struct sums {
    lanes parts[KN_BLOCK / LANES];
};

INLINE double total(struct sums sums)
{
    double cells[KN_BLOCK];
    memcpy(cells, &sums, sizeof cells);
    return ((cells[0] + cells[4]) + (cells[2] + cells[6])) +
           ((cells[1] + cells[5]) + (cells[3] + cells[7]));
}

enum operation { STEP, STEP_AND_SUBTRACT, SUBTRACT };

/* Inlined with constant `operation` and `is_knight`, which leaves no branch in the inner loop. */
INLINE void sweep(const struct kn_pass *pass, size_t first, size_t end, enum operation operation,
                  bool is_knight)
{
    const struct kn_layout *layout = pass->layout;
    const knight_piece piece = is_knight ? KNIGHT_PIECE_KNIGHT : layout->board->piece;
    const double in_factor = pass->in_factor, out_factor = pass->out_factor;
    const double undo_repeats = layout->board->leap_count / 8.0; /* see leaper_sum() */
    for (size_t turn = first; turn < end; turn++) {
        /* SUBTRACT runs right after another sweep, whose last rows are still in the cache. So it
         * goes backwards. */
        size_t index = operation == SUBTRACT ? first + end - 1 - turn : turn;
        const struct kn_layout_row *row = layout->rows + index;
        struct neighbours rows = neighbours_of(row, pass->in, piece);
        const uint8_t *live = layout->live + row->start / KN_BLOCK;
        const double *in = pass->in + row->start;
        double *out = pass->out + row->start;
        struct sums sums = {0};
        for (size_t block = 0, length = row->length; block < length; block += KN_BLOCK) {
            unsigned live_bits = *live++;
#pragma GCC unroll 4
            for (size_t lane = 0; lane < KN_BLOCK; lane += LANES) {
                size_t at = block + lane;
                lanes value;
                if (operation == SUBTRACT)
                    value = load(out + at) - in_factor * load(in + at);
                else if (is_knight)
                    value = knight_sum(&rows, at);
                else
                    value = undo_repeats * leaper_sum(&rows, at, piece);
                if (operation == STEP_AND_SUBTRACT)
                    value = in_factor * value - out_factor * load(out + at);
                value = keep(value, live_bits >> lane);
                store(out + at, value);
                lanes other = operation == STEP_AND_SUBTRACT ? load(in + at) : value;
                sums.parts[lane / LANES] += value * other;
            }
        }
        if (operation != STEP)
            pass->row_sums[index] = total(sums);
    }
}

TARGET static void step(const struct kn_pass *pass, size_t first, size_t end)
{
    if (knight_board_has_knight(pass->layout->board))
        sweep(pass, first, end, STEP, true);
    else
        sweep(pass, first, end, STEP, false);
}

TARGET static void step_and_subtract(const struct kn_pass *pass, size_t first, size_t end)
{
    if (knight_board_has_knight(pass->layout->board))
        sweep(pass, first, end, STEP_AND_SUBTRACT, true);
    else
        sweep(pass, first, end, STEP_AND_SUBTRACT, false);
}

TARGET static void subtract(const struct kn_pass *pass, size_t first, size_t end)
{
    sweep(pass, first, end, SUBTRACT, false);
}

TARGET static double dot(const double *a, const double *b, size_t count)
{
    struct sums sums = {0};
    for (size_t block = 0; block < count; block += KN_BLOCK) {
#pragma GCC unroll 4
        for (size_t lane = 0; lane < KN_BLOCK; lane += LANES)
            sums.parts[lane / LANES] += load(a + block + lane) * load(b + block + lane);
    }
    return total(sums);
}

TARGET static inline void add_scaled(double *sum, double factor, const double *values, size_t count)
{
#pragma GCC unroll 2
    for (size_t at = 0; at < count; at += LANES)
        store(sum + at, load(sum + at) + factor * load(values + at));
}

TARGET static void multiply(double *out, const double *a, const double *b, size_t count)
{
#pragma GCC unroll 2
    for (size_t at = 0; at < count; at += LANES)
        store(out + at, load(a + at) * load(b + at));
}

TARGET static void row_times_matrix(double *out, const double *row, const double *matrix,
                                    size_t size)
{
    size_t stride = kn_padded_count(size);
    memset(out, 0, stride * sizeof *out);
    for (size_t i = 0; i < size; i++)
        if (row[i] != 0)
            add_scaled(out, row[i], matrix + i * stride, stride);
}

const struct kn_kernel KERNEL = {
    .step = step,
    .step_and_subtract = step_and_subtract,
    .subtract = subtract,
    .row_times_matrix = row_times_matrix,
    .dot = dot,
    .add_scaled = add_scaled,
    .multiply = multiply,
};
