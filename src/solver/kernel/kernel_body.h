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

/* What the squares of one row add up. */
struct neighbours {
    /* For each leap, the cell that the row's first square reads. */
    const double *of_leap[KNIGHT_MAX_LEAP_COUNT];

    /* For the knight: the rows that are 1 (near) and 2 (far) away, and above + below at the cells
     * being done and at those just before them. */
    const double *near_above, *near_below, *far_above, *far_below;
    lanes near_before, near, far_before, far;
};

INLINE void find_knights_rows(struct neighbours *rows, const struct kn_layout_row *row,
                              const double *in)
{
    rows->near_above = in + row[-1].start;
    rows->near_below = in + row[1].start;
    rows->far_above = in + row[-2].start;
    rows->far_below = in + row[2].start;
    rows->near_before = rows->far_before = (lanes){0};
    rows->near = load(rows->near_above) + load(rows->near_below);
    rows->far = load(rows->far_above) + load(rows->far_below);
}

/* The sum of a knight's neighbours, for the cells from column `at`. It must be called for each
 * register of the row in turn. Adding the rows in pairs and shifting within registers takes 4
 * aligned loads, where any_sum() takes 8 unaligned ones. */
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

/* The same for any piece. */
INLINE lanes any_sum(const struct neighbours *rows, size_t at, int leap_count)
{
    lanes sum = load(rows->of_leap[0] + at);
#pragma GCC unroll 8
    for (int i = 1; i < leap_count; i++)
        sum += load(rows->of_leap[i] + at);
    return sum;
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

enum { KNIGHTS_LEAPS = 0 }; /* in place of their number */

/* Inlined with constant `operation` and `leap_count`, which leaves no branch in the inner loop. */
INLINE void sweep(const struct kn_pass *pass, size_t first, size_t end, enum operation operation,
                  int leap_count)
{
    const struct kn_layout *layout = pass->layout;
    const double in_factor = pass->in_factor, out_factor = pass->out_factor;
    for (size_t turn = first; turn < end; turn++) {
        /* SUBTRACT runs right after another sweep, whose last rows are still in the cache. So it
         * goes backwards. */
        size_t index = operation == SUBTRACT ? first + end - 1 - turn : turn;
        const struct kn_layout_row *row = layout->rows + index;
        struct neighbours rows;
        if (leap_count == KNIGHTS_LEAPS)
            find_knights_rows(&rows, row, pass->in);
#pragma GCC unroll 8
        for (int i = 0; i < leap_count; i++)
            rows.of_leap[i] =
                pass->in + row[layout->neighbours[i].row].start + layout->neighbours[i].column;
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
                else if (leap_count == KNIGHTS_LEAPS)
                    value = knight_sum(&rows, at);
                else
                    value = any_sum(&rows, at, leap_count);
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

/* Each number of leaps up to eight gets a loop of its own, which takes a sixth off its time. */
INLINE void sweep_for_piece(const struct kn_pass *pass, size_t first, size_t end,
                            enum operation operation)
{
    const knight_board *board = pass->layout->board;
    int leap_count = knight_board_has_knight(board) ? KNIGHTS_LEAPS : board->leap_count;
#pragma GCC unroll 9
    for (int constant = KNIGHTS_LEAPS; constant <= 8; constant++)
        if (leap_count == constant)
            sweep(pass, first, end, operation, constant);
    if (leap_count > 8)
        sweep(pass, first, end, operation, leap_count);
}

TARGET static void step(const struct kn_pass *pass, size_t first, size_t end)
{
    sweep_for_piece(pass, first, end, STEP);
}

TARGET static void step_and_subtract(const struct kn_pass *pass, size_t first, size_t end)
{
    sweep_for_piece(pass, first, end, STEP_AND_SUBTRACT);
}

TARGET static void subtract(const struct kn_pass *pass, size_t first, size_t end)
{
    sweep(pass, first, end, SUBTRACT, 1); /* which reads no neighbour */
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

TARGET static void add_scaled(double *sum, double factor, const double *values, size_t count)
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

typedef uint64_t word_lanes __attribute__((vector_size(sizeof(lanes)), may_alias));

/* Adds up so many words of each neighbour's row. Inlined with a constant number, which keeps the
 * sums in registers. */
INLINE void add_words(uint64_t *out, const uint64_t *in, size_t stride, struct kn_node node,
                      size_t words)
{
    word_lanes sums[2 * KN_BLOCK / LANES] = {0};
    for (uint32_t i = 0; i < node.degree; i++) {
        const word_lanes *row = (const word_lanes *)(in + node.neighbours[i] * stride);
#pragma GCC unroll 8
        for (size_t part = 0; part < words / LANES; part++)
            sums[part] += row[part];
    }
#pragma GCC unroll 8
    for (size_t part = 0; part < words / LANES; part++)
        ((word_lanes *)out)[part] = sums[part];
}

/* The same for one word. Most nodes have a knight's eight leaps, and need no loop. */
INLINE uint64_t add_word(const uint64_t *in, size_t stride, struct kn_node node)
{
    uint64_t sum = 0;
    if (node.degree == 8) {
#pragma GCC unroll 8
        for (uint32_t i = 0; i < 8; i++)
            sum += in[node.neighbours[i] * stride];
        return sum;
    }
    for (uint32_t i = 0; i < node.degree; i++)
        sum += in[node.neighbours[i] * stride];
    return sum;
}

TARGET static void add_rows(uint64_t *out, const uint64_t *in, struct kn_row_shape shape,
                            const struct kn_node *nodes, size_t count)
{
    enum { TWO_BLOCKS = 2 * KN_BLOCK };
    const size_t stride = shape.stride, width = shape.width;
    if (stride == 1) {
        for (size_t i = 0; i < count; i++)
            out[i] = add_word(in, 1, nodes[i]);
        return;
    }
    for (size_t i = 0; i < count; i++, out += stride) {
        size_t at = 0;
        for (; at < width && stride < KN_BLOCK; at++)
            out[at] = add_word(in + at, stride, nodes[i]);
        for (; at + KN_BLOCK < width; at += TWO_BLOCKS)
            add_words(out + at, in + at, stride, nodes[i], TWO_BLOCKS);
        if (at < width)
            add_words(out + at, in + at, stride, nodes[i], KN_BLOCK);
    }
}

const struct kn_kernel KERNEL = {
    .step = step,
    .step_and_subtract = step_and_subtract,
    .subtract = subtract,
    .dot = dot,
    .add_scaled = add_scaled,
    .multiply = multiply,
    .add_rows = add_rows,
};
