/* The kernels themselves, written once for any vector width. The including file defines:
 *
 *   KERNEL, TARGET, LANES     the name to export, its function attribute, doubles in a vector
 *   lanes                     the vector type
 *   keep(v, bits)             v with the lanes whose bit is clear set to 0
 *   left_1(before, v), ...    what lies 1 or 2 cells to the left or right of each lane of v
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
    lanes near_before, near, far_before, far; /* the knight's sums of those pairs, as it slides */
};

INLINE struct neighbours neighbours_of(const struct kn_sheet_row *row, const double *in,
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

/* Adding the rows in pairs and shifting in registers takes 4 aligned loads, not 8 split ones. */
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

INLINE lanes leaper_sum(const struct neighbours *rows, size_t at, knight_piece piece)
{
    lanes far = (load(rows->far_above + at - piece.a) + load(rows->far_below + at - piece.a)) +
                (load(rows->far_above + at + piece.a) + load(rows->far_below + at + piece.a));
    lanes near = (load(rows->near_above + at - piece.b) + load(rows->near_below + at - piece.b)) +
                 (load(rows->near_above + at + piece.b) + load(rows->near_below + at + piece.b));
    return near + far;
}

/* A block's worth of running sums, so that every width keeps the same eight. */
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

enum operation { STEP, RECUR, SUBTRACT };

/* Inlined with constant `operation` and `is_knight`, which leaves no branch in the inner loop. */
INLINE void sweep(const struct kn_pass *pass, size_t first, size_t end, enum operation operation,
                  bool is_knight)
{
    const struct kn_sheet *sheet = pass->sheet;
    const knight_piece piece = is_knight ? KNIGHT_PIECE_KNIGHT : sheet->board->piece;
    const double in_factor = pass->in_factor, out_factor = pass->out_factor;
    const double once = sheet->board->leap_count / 8.0; /* a piece with 4 leaps adds each twice */
    for (size_t turn = first; turn < end; turn++) {
        /* SUBTRACT follows RECUR, so it goes backwards, to begin with what is still in the cache.
         */
        size_t index = operation == SUBTRACT ? first + end - 1 - turn : turn;
        const struct kn_sheet_row *row = sheet->rows + index;
        struct neighbours rows = neighbours_of(row, pass->in, piece);
        const uint8_t *live = sheet->live + row->start / KN_BLOCK;
        const double *in = pass->in + row->start;
        double *out = pass->out + row->start;
        struct sums sums = {0};
        for (size_t block = 0, length = row->length; block < length; block += KN_BLOCK) {
            unsigned bits = *live++;
#pragma GCC unroll 4
            for (size_t lane = 0; lane < KN_BLOCK; lane += LANES) {
                size_t at = block + lane;
                lanes value;
                if (operation == SUBTRACT)
                    value = load(out + at) - in_factor * load(in + at);
                else if (is_knight)
                    value = knight_sum(&rows, at);
                else
                    value = once * leaper_sum(&rows, at, piece);
                if (operation == RECUR)
                    value = in_factor * value - out_factor * load(out + at);
                value = keep(value, bits >> lane);
                store(out + at, value);
                sums.parts[lane / LANES] += value * (operation == RECUR ? load(in + at) : value);
            }
        }
        if (operation != STEP)
            pass->row_sums[index] = total(sums);
    }
}

TARGET static void step(const struct kn_pass *pass, size_t first, size_t end)
{
    if (knight_board_has_knight(pass->sheet->board))
        sweep(pass, first, end, STEP, true);
    else
        sweep(pass, first, end, STEP, false);
}

TARGET static void recur(const struct kn_pass *pass, size_t first, size_t end)
{
    if (knight_board_has_knight(pass->sheet->board))
        sweep(pass, first, end, RECUR, true);
    else
        sweep(pass, first, end, RECUR, false);
}

TARGET static void subtract(const struct kn_pass *pass, size_t first, size_t end)
{
    sweep(pass, first, end, SUBTRACT, false);
}

TARGET static void mix_rows(double *out, const double *weights, const double *matrix, size_t size)
{
    size_t stride = kn_whole_blocks(size);
    memset(out, 0, stride * sizeof *out);
    for (size_t row = 0; row < size; row++) {
        double weight = weights[row];
        for (size_t at = 0; weight != 0 && at < stride; at += LANES)
            store(out + at, load(out + at) + weight * load(matrix + row * stride + at));
    }
}

const struct kn_kernel KERNEL = {step, recur, subtract, mix_rows};
