/* The knight's search, 64 squares at a time: the window is cut into 8x8 tiles, each a bitboard,
 * and only the tiles that the frontier is in are visited.
 *
 * No distance is kept. A knight's neighbours are one move nearer or one further, so one bit a
 * square, bit 1 of its distance, tells which, and that is enough to trace the path back. */

#include "solver/path/search.h"

#define EVERY_ROW(bits) (UINT64_C(0x0101010101010101) * (bits))

enum { SIDE = 8, TILE_WORK = 15 };

/* Bit 8 * row + column stands for a square. */
struct tile {
    uint64_t unseen;   /* open, and not reached yet */
    uint64_t fresh[2]; /* reached by the last move: one for even distances, and one for odd */
    uint64_t bit_1;    /* of the distance */
};

/* A ring of tiles with nothing open in them saves every check of the bounds. */
struct tiling {
    struct kn_window window;
    size_t across, count;
    struct tile *tiles;
};

static size_t tile_of(const struct tiling *tiling, knight_square square)
{
    return ((size_t)(square.row - tiling->window.corner.row) / SIDE + 1) * tiling->across +
           (size_t)(square.column - tiling->window.corner.column) / SIDE + 1;
}

static uint64_t bit_of(const struct tiling *tiling, knight_square square)
{
    return UINT64_C(1) << ((size_t)(square.row - tiling->window.corner.row) % SIDE * SIDE +
                           (size_t)(square.column - tiling->window.corner.column) % SIDE);
}

static uint64_t low_bits(int64_t count)
{
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

/* The 64 bits of a bitmap that start at `index`. */
static uint64_t bits_from(const uint64_t *bits, size_t index)
{
    return bits[index / 64] >> (index % 64) | bits[index / 64 + 1] << 1 << (63 - index % 64);
}

/* Opens up to eight tiles side by side, from 64 columns of their eight rows. */
static void open_strip(const struct tiling *tiling, const knight_board *board, knight_square corner)
{
    const struct kn_window window = tiling->window;
    int64_t rows = window.corner.row + window.rows - corner.row;
    int64_t columns = kn_min(window.corner.column + window.columns - corner.column, 64);
    uint64_t tiles[SIDE] = {0};
    for (int64_t row = 0; row < rows && row < SIDE; row++) {
        tiles[row] = low_bits(columns);
        if (board->blocked_bits)
            tiles[row] &= ~bits_from(board->blocked_bits,
                                     (size_t)((corner.row + row) * board->columns + corner.column));
    }

    /* Transposes the 8x8 bytes, by swapping blocks of 4, 2 and 1. */
    static const uint64_t masks[] = {
        [1] = 0x00FF00FF00FF00FF, [2] = 0x0000FFFF0000FFFF, [4] = 0xFFFFFFFF};
#pragma GCC unroll 3
    for (int size = 4; size > 0; size /= 2) {
#pragma GCC unroll 8
        for (int i = 0; i < SIDE; i++) {
            if (i & size)
                continue;
            uint64_t swapped = (tiles[i] >> (SIDE * size) ^ tiles[i + size]) & masks[size];
            tiles[i] ^= swapped << (SIDE * size);
            tiles[i + size] ^= swapped;
        }
    }
    struct tile *first = &tiling->tiles[tile_of(tiling, corner)];
    for (int64_t i = 0; i * SIDE < columns; i++)
        first[i].unseen = tiles[i];
}

static void open_tiles(const struct tiling *tiling, const knight_board *board)
{
    const struct kn_window window = tiling->window;
    for (int64_t row = 0; row < window.rows; row += SIDE)
        for (int64_t column = 0; column < window.columns; column += 64)
            open_strip(tiling, board,
                       knight_square_add(window.corner, (knight_square){row, column}));
    knight_square square;
    for (struct kn_blocked_scan scan = {.board = board, .window = window};
         board->blocked_list && kn_blocked_next(&scan, &square);)
        tiling->tiles[tile_of(tiling, square)].unseen &= ~bit_of(tiling, square);
}

/* The tiles that the next move has reached so far. */
struct frontier {
    struct tile *tiles;
    uint32_t *end;
    int parity;
};

/* Without a branch, which a ragged frontier would mispredict half of the time. */
static inline void reach(struct frontier *next, size_t index, uint64_t squares)
{
    struct tile *tile = &next->tiles[index];
    uint64_t before = tile->fresh[next->parity], after = before | (squares & tile->unseen);
    tile->fresh[next->parity] = after;
    *next->end = (uint32_t)index;
    next->end += (before == 0) & (after != 0);
}

/* Finishes the moves that have gone one column (and so go two rows), or two (and so go one). */
static inline void reach_column(struct frontier *next, size_t index, size_t across, uint64_t by_1,
                                uint64_t by_2)
{
    reach(next, index - across, by_1 << 48 | by_2 << 56);
    reach(next, index, by_1 << 16 | by_1 >> 16 | by_2 << 8 | by_2 >> 8);
    reach(next, index + across, by_1 >> 48 | by_2 >> 56);
}

static inline void leap_from(struct frontier *next, size_t index, size_t across, uint64_t squares)
{
    uint64_t left_1 = squares & EVERY_ROW(0x01), left_2 = squares & EVERY_ROW(0x03);
    uint64_t right_1 = squares & EVERY_ROW(0x80), right_2 = squares & EVERY_ROW(0xC0);
    if (left_2)
        reach_column(next, index - 1, across, left_1 << 7, left_2 << 6);
    reach_column(next, index, across, (squares ^ left_1) >> 1 | (squares ^ right_1) << 1,
                 (squares ^ left_2) >> 2 | (squares ^ right_2) << 2);
    if (right_2)
        reach_column(next, index + 1, across, right_1 >> 7, right_2 >> 6);
}

/* Searches from the target until it meets the start. `lists` has room for two lists of tiles. */
static knight_status spread(int64_t *distance, const struct tiling *tiling, struct kn_trip trip,
                            uint32_t *lists, const knight_context *context)
{
    struct tile *tiles = tiling->tiles, *goal = &tiles[tile_of(tiling, trip.from)];
    const uint64_t goal_bit = bit_of(tiling, trip.from);
    const size_t across = tiling->across;
    struct kn_pacer pacer = {.context = context};
    uint32_t *const list_for[] = {lists, lists + tiling->count}; /* each parity */
    struct frontier next = {tiles, list_for[0], 0};
    reach(&next, tile_of(tiling, trip.to), bit_of(tiling, trip.to));
    for (int64_t moves = 0;; moves++) {
        int parity = next.parity;
        const uint32_t *first = list_for[parity], *end = next.end;
        if (first == end || (goal->fresh[parity] & goal_bit)) {
            *distance = first == end ? KNIGHT_UNREACHABLE : moves;
            return KNIGHT_OK;
        }

        /* A move changes colour, so no square of this frontier can be reached from it again. */
        next = (struct frontier){tiles, list_for[!parity], !parity};
        uint64_t bit_1 = moves & 2 ? UINT64_MAX : 0;
        for (const uint32_t *index = first; index < end; index++) {
            struct tile *tile = &tiles[*index];
            uint64_t squares = tile->fresh[parity];
            tile->fresh[parity] = 0;
            tile->unseen ^= squares;
            tile->bit_1 |= squares & bit_1;
            leap_from(&next, *index, across, squares);
        }
        if (kn_pacer_stops(&pacer, TILE_WORK * (double)(end - first)))
            return KNIGHT_STOPPED;
    }
}

static bool is_at_distance(const struct tiling *tiling, const knight_board *board,
                           knight_square square, int64_t distance)
{
    if (!kn_window_contains(tiling->window, square))
        return false;
    const struct tile *tile = &tiling->tiles[tile_of(tiling, square)];
    uint64_t bit = bit_of(tiling, square);
    if (distance & 2)
        return tile->bit_1 & bit;
    return !((tile->bit_1 | tile->unseen) & bit) && !knight_board_is_blocked(board, square);
}

static void trace(knight_path *out, struct kn_trip trip, const struct tiling *tiling)
{
    out->squares[0] = trip.from;
    for (int64_t move = 1, leap = 0; move <= out->distance; move++) {
        knight_square *next = &out->squares[move];
        for (;; leap = (leap + 1) % 8) {
            *next = knight_square_add(next[-1], trip.board->leaps[leap]);
            if (is_at_distance(tiling, trip.board, *next, out->distance - move))
                break;
        }
    }
}

knight_status kn_search_tiles(knight_path *out, struct kn_trip trip, struct kn_window window)
{
    knight_area area = {.context = out->memory.context};
    struct tiling tiling = {.window = window,
                            .across = (size_t)(window.columns + SIDE - 1) / SIDE + 2};
    tiling.count = ((size_t)(window.rows + SIDE - 1) / SIDE + 2) * tiling.across;
    tiling.tiles = knight_area_take_zeroed(&area, tiling.count, sizeof *tiling.tiles);
    uint32_t *lists = knight_area_take(&area, 2 * tiling.count, sizeof *lists);
    knight_status status = KNIGHT_NO_MEMORY;
    int64_t distance = KNIGHT_UNREACHABLE;
    if (tiling.tiles && lists) {
        open_tiles(&tiling, trip.board);
        status = spread(&distance, &tiling, trip, lists, area.context);
    }
    if (status == KNIGHT_OK)
        status = kn_path_prepare(out, distance, trip.longest);
    if (status == KNIGHT_OK && out->squares)
        trace(out, trip, &tiling);
    knight_area_clear(&area);
    return status;
}
