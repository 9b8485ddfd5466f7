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

TARGET static void step(const struct kn_pass *pass, size_t first, size_t end)
{
    const struct kn_sheet *sheet = pass->sheet;
    for (const struct kn_sheet_row *row = sheet->rows + first; row < sheet->rows + end; row++) {
        struct neighbours rows = neighbours_of(row, pass->in, KNIGHT_PIECE_KNIGHT);
        const uint8_t *live = sheet->live + row->start / KN_BLOCK;
        double *out = pass->out + row->start;
        for (size_t block = 0, length = row->length; block < length; block += KN_BLOCK) {
            unsigned bits = *live++;
#pragma GCC unroll 4
            for (size_t lane = 0; lane < KN_BLOCK; lane += LANES)
                store(out + block + lane, keep(knight_sum(&rows, block + lane), bits >> lane));
        }
    }
}

const struct kn_kernel KERNEL = {step};
