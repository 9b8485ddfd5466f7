/* The window is cut into 8x8 tiles, each a bitboard, and only the tiles that the frontier is in
 * are visited.
 *
 * No whole distance is kept. The neighbours of a square at distance d are at d - 1 or d + 1, and
 * those two numbers differ in bit 1 (the bit worth 2). So that one bit of each square's distance is
 * enough to trace the path back.
 *
 * A large window is searched twice. The first search keeps to a narrow band along the straight line
 * between the ends, so it is quick. If it finds a path, the second can leave out every tile from
 * which even an empty board would give a longer one. Among scattered obstacles that is most of
 * them, which saves up to three quarters of the time. Where a wall cuts the band, the first search
 * adds a few percent. */
#include <assert.h>

#include "solver/base.h"
#include "solver/blocked.h"
#include "solver/moves.h"
#include "solver/pacer.h"
#include "solver/path/methods.h"

/* In a bitboard, bit SIDE * row + column stands for a square. So a shift left by 1 moves every
 * square one column right, and a shift left by ROWS(1) moves every square one row down. */
enum { SIDE = 8 };
#define ROWS(count) (SIDE * (count))

/* The squares in the given columns of every row; bit 0 of `columns` is the leftmost. */
#define IN_EVERY_ROW(columns) (UINT64_C(0x0101010101010101) * (columns))

enum {
    STRIP_COLUMNS = 64,      /* as many as one word of the board's bitmap holds */
    WORK_PER_TILE = 15,      /* a rough guess, which only paces the polls */
    BAND_MARGIN = 16,        /* the band holds every square within this many of the line */
    MIN_SIDE_FOR_BAND = 256, /* in a narrower window the band would be too much of the whole */
};

struct tile {
    uint64_t unseen;         /* open, and not expanded yet */
    uint64_t frontier[2];    /* reached, and still to be expanded; by the parity of the distance */
    uint64_t distance_bit_1; /* the expanded squares whose distance has that bit set */
};

/* The tiles in reading order. A border of tiles with nothing open surrounds the window, so that a
 * move needs no check of the bounds. */
struct tiling {
    struct kn_window window;
    size_t per_row, count; /* with the border */
    struct tile *tiles;
};

/* The tiles needed along a side of so many squares, with the border at each end. */
static size_t tiles_along(int64_t squares)
{
    return (size_t)(squares + SIDE - 1) / SIDE + 2;
}

static size_t tile_index_of(const struct tiling *tiling, knight_square square)
{
    knight_square offset = kn_offset(tiling->window.corner, square);
    return ((size_t)offset.row / SIDE + 1) * tiling->per_row + (size_t)offset.column / SIDE + 1;
}

static uint64_t bit_of(const struct tiling *tiling, knight_square square)
{
    knight_square offset = kn_offset(tiling->window.corner, square);
    return UINT64_C(1) << (ROWS((size_t)offset.row % SIDE) + (size_t)offset.column % SIDE);
}

/* Moves byte j of word i to byte i of word j. Seen as a matrix of bytes, the upper right and lower
 * left 4x4 blocks are swapped, then the same is done within each 4x4 block, and each 2x2 block. */
static inline void transpose_bytes(uint64_t words[SIDE])
{
    static const uint64_t low_half_of_blocks[] = {
        [4] = 0x00000000FFFFFFFF, [2] = 0x0000FFFF0000FFFF, [1] = 0x00FF00FF00FF00FF};
#pragma GCC unroll 3
    for (int half = 4; half > 0; half /= 2) {
#pragma GCC unroll 8
        for (int upper = 0; upper < SIDE; upper++) {
            if (upper & half)
                continue; /* in the lower half of its block */
            int lower = upper + half, shift = 8 * half;

            /* XOR with the bits in which two values differ turns each into the other. */
            uint64_t differing =
                ((words[upper] >> shift) ^ words[lower]) & low_half_of_blocks[half];
            words[upper] ^= differing << shift;
            words[lower] ^= differing;
        }
    }
}

/* Marks the open squares of up to eight tiles side by side, as far as the board's bitmap tells. */
static void open_strip(const struct tiling *tiling, const knight_board *board, knight_square corner)
{
    const struct kn_window window = tiling->window;
    int64_t rows = kn_min(window.corner.row + window.rows - corner.row, SIDE);
    int64_t columns = kn_min(window.corner.column + window.columns - corner.column, STRIP_COLUMNS);

    /* Each word starts as one row of all the tiles, and ends as all the rows of one tile. */
    uint64_t open[SIDE] = {0};
    for (int64_t row = 0; row < rows; row++) {
        open[row] = kn_low_bits(columns);
        if (board->blocked_bits)
            open[row] &= ~kn_blocked_bits_from(
                board, (knight_square){corner.row + row, corner.column}, STRIP_COLUMNS);
    }
    transpose_bytes(open);
    struct tile *strip = &tiling->tiles[tile_index_of(tiling, corner)];
    for (int64_t i = 0; i * SIDE < columns; i++)
        strip[i] = (struct tile){.unseen = open[i]};
}

/* Whether any of a strip is near the line through the ends. The cross product of the line's
 * direction and the way to a square is the square's distance from the line, times its length.
 * It is taken for the strip's middle, and compared with the most by which it can differ from that
 * anywhere in the strip, or within the margin around it. */
static bool is_in_band(struct kn_path_query query, knight_square corner)
{
    const knight_square half = {SIDE / 2, STRIP_COLUMNS / 2};
    knight_square line = kn_offset(query.from, query.to);
    knight_square to_middle = kn_offset(query.from, knight_square_add(corner, half));
    return kn_abs(line.row * to_middle.column - line.column * to_middle.row) <=
           kn_abs(line.row) * (half.column + BAND_MARGIN) +
               kn_abs(line.column) * (half.row + BAND_MARGIN);
}

enum extent { BAND_ONLY, WHOLE_WINDOW };

/* Makes those tiles ready for a new search. */
static void open_tiles(const struct tiling *tiling, struct kn_path_query query, enum extent extent)
{
    const knight_board *board = query.board;
    const struct kn_window window = tiling->window;
    for (int64_t row = 0; row < window.rows; row += SIDE) {
        for (int64_t column = 0; column < window.columns; column += STRIP_COLUMNS) {
            knight_square corner = knight_square_add(window.corner, (knight_square){row, column});
            if (extent == WHOLE_WINDOW || is_in_band(query, corner))
                open_strip(tiling, board, corner);
        }
    }
    if (!board->blocked_list)
        return;
    struct kn_blocked_scan scan = {.board = board, .window = window};
    knight_square square;
    while (kn_blocked_next(&scan, &square))
        tiling->tiles[tile_index_of(tiling, square)].unseen &= ~bit_of(tiling, square);
}

/* The frontier that is being built: its squares are in the tiles, which are listed by index. */
struct frontier {
    struct tile *tiles;
    uint32_t *list_end;
    int parity; /* of its distance */
};

/* Adds those of the squares that are unseen to the frontier, and lists the tile if they are its
 * first. The index is always written and only sometimes kept, because on a ragged frontier a branch
 * would be mispredicted half of the time. Border tiles are never kept, so the list has room. */
static inline void reach(struct frontier *next, size_t index, uint64_t squares)
{
    struct tile *tile = &next->tiles[index];
    uint64_t before = tile->frontier[next->parity];
    uint64_t after = before | (squares & tile->unseen);
    tile->frontier[next->parity] = after;
    *next->list_end = (uint32_t)index;
    next->list_end += (before == 0) & (after != 0);
}

/* The second half of a move: squares that have gone one column go two rows up and down, and those
 * that have gone two columns go one row. What is shifted out of the top of the tile comes in at
 * the bottom of the tile above, and likewise below. */
static inline void move_vertically(struct frontier *next, size_t index, size_t per_row,
                                   uint64_t gone_1, uint64_t gone_2)
{
    reach(next, index - per_row, (gone_1 << ROWS(SIDE - 2)) | (gone_2 << ROWS(SIDE - 1)));
    reach(next, index,
          (gone_1 << ROWS(2)) | (gone_1 >> ROWS(2)) | (gone_2 << ROWS(1)) | (gone_2 >> ROWS(1)));
    reach(next, index + per_row, (gone_1 >> ROWS(SIDE - 2)) | (gone_2 >> ROWS(SIDE - 1)));
}

/* Makes all eight moves from the squares of one tile, starting with one or two columns sideways.
 * Squares in the outer one or two columns cross into the far side of the next tile. */
static inline void move_from(struct frontier *next, size_t index, size_t per_row, uint64_t squares)
{
    uint64_t left_1 = squares & IN_EVERY_ROW(0x01), left_2 = squares & IN_EVERY_ROW(0x03);
    uint64_t right_1 = squares & IN_EVERY_ROW(0x80), right_2 = squares & IN_EVERY_ROW(0xC0);
    if (left_2)
        move_vertically(next, index - 1, per_row, left_1 << (SIDE - 1), left_2 << (SIDE - 2));
    uint64_t staying_1 = ((squares ^ left_1) >> 1) | ((squares ^ right_1) << 1);
    uint64_t staying_2 = ((squares ^ left_2) >> 2) | ((squares ^ right_2) << 2);
    move_vertically(next, index, per_row, staying_1, staying_2);
    if (right_2)
        move_vertically(next, index + 1, per_row, right_1 >> (SIDE - 1), right_2 >> (SIDE - 2));
}

/* How many lines lie between a line of the window and the nearest in a row or column of tiles. */
static int64_t lines_to_tile(int64_t line, uint32_t tile)
{
    int64_t first = ((int64_t)tile - 1) * SIDE; /* tile 0 is the border */
    return kn_max(0, kn_max(first - line, line - (first + SIDE - 1)));
}

/* Takes those tiles off the frontier's list that are more than `moves_left` from the goal even on
 * an empty board, where a move gains at most 2 along one axis and 3 along both. Such a tile is too
 * far for every later frontier too, so it may keep its squares.
 *
 * Nor does this mislead trace(). A square that is dropped once is never expanded later, so the
 * distances are still those of a breadth-first search, of a board with fewer squares. And no square
 * of a shortest path is among those left out. */
static void drop_distant_tiles(struct frontier *frontier, uint32_t *list,
                               const struct tiling *tiling, knight_square goal, int64_t moves_left)
{
    const knight_square offset = kn_offset(tiling->window.corner, goal);
    const uint32_t per_row = (uint32_t)tiling->per_row, *list_end = frontier->list_end;
    frontier->list_end = list;
    for (const uint32_t *index = list; index < list_end; index++) {
        int64_t rows = lines_to_tile(offset.row, *index / per_row);
        int64_t columns = lines_to_tile(offset.column, *index % per_row);
        if (kn_max(rows, columns) <= 2 * moves_left && rows + columns <= 3 * moves_left)
            *frontier->list_end++ = *index;
    }
}

/* Searches from the end until it meets the start. `*distance` comes in as the length of some path,
 * or as KNIGHT_UNREACHABLE if none is known. `lists` has room for two lists of every tile. */
static knight_status spread(int64_t *distance, const struct tiling *tiling,
                            struct kn_path_query query, uint32_t *lists,
                            const knight_context *context)
{
    struct tile *tiles = tiling->tiles;
    const struct tile *goal_tile = &tiles[tile_index_of(tiling, query.from)];
    const uint64_t goal_bit = bit_of(tiling, query.from);
    const size_t per_row = tiling->per_row;
    const int64_t known_length = *distance;
    struct kn_pacer pacer = {.context = context};
    uint32_t *const list_for_parity[] = {lists, lists + tiling->count};
    struct frontier next = {tiles, list_for_parity[0], 0};
    reach(&next, tile_index_of(tiling, query.to), bit_of(tiling, query.to));
    for (int64_t moves = 0;; moves++) {
        int parity = next.parity;
        if (known_length != KNIGHT_UNREACHABLE)
            drop_distant_tiles(&next, list_for_parity[parity], tiling, query.from,
                               known_length - moves);
        const uint32_t *list = list_for_parity[parity], *list_end = next.list_end;
        if (list == list_end) {
            *distance = KNIGHT_UNREACHABLE;
            return KNIGHT_OK;
        }
        if (goal_tile->frontier[parity] & goal_bit) {
            *distance = moves;
            return KNIGHT_OK;
        }

        /* A square stays unseen until its own tile's turn. That is safe, since a move changes
         * colour: no square of this frontier can be reached from another. */
        next = (struct frontier){tiles, list_for_parity[!parity], !parity};
        uint64_t bit_1_mask = moves & 2 ? UINT64_MAX : 0;
        for (const uint32_t *index = list; index < list_end; index++) {
            struct tile *tile = &tiles[*index];
            uint64_t squares = tile->frontier[parity];
            tile->frontier[parity] = 0;
            tile->unseen ^= squares;
            tile->distance_bit_1 |= squares & bit_1_mask;
            move_from(&next, *index, per_row, squares);
        }
        if (kn_pacer_should_stop(&pacer, (double)WORK_PER_TILE * (double)(list_end - list)))
            return KNIGHT_STOPPED;
    }
}

/* Only for a square that is one move from a square at `distance` + 1. */
static bool is_at_distance(const struct tiling *tiling, const knight_board *board,
                           knight_square square, int64_t distance)
{
    if (!kn_window_contains(tiling->window, square))
        return false;
    const struct tile *tile = &tiling->tiles[tile_index_of(tiling, square)];
    uint64_t bit = bit_of(tiling, square);
    if (distance & 2)
        return tile->distance_bit_1 & bit;

    /* The bit is also clear for squares that were never expanded, and for blocked ones. */
    return !((tile->distance_bit_1 | tile->unseen) & bit) &&
           !knight_board_is_blocked(board, square);
}

/* Lists the path. Each move tries the leap before it first, and then the others in turn. */
static void trace(knight_path *out, struct kn_path_query query, const struct tiling *tiling)
{
    const knight_board *board = query.board;
    int leap = 0;
    out->squares[0] = query.from;
    for (int64_t move = 1; move <= out->distance; move++) {
        for (;; leap = (leap + 1) % KN_LEAPER_LEAPS) {
            out->squares[move] = knight_square_add(out->squares[move - 1], board->leaps[leap]);
            if (is_at_distance(tiling, board, out->squares[move], out->distance - move))
                break;
        }
    }
}

knight_status kn_tiles_find_path(knight_path *out, struct kn_path_query query,
                                 struct kn_window window)
{
    assert(knight_board_has_knight(query.board) && kn_can_search(window));
    assert(kn_window_contains(window, query.from) && kn_window_contains(window, query.to));
    knight_area area = {.context = out->memory.context};
    struct tiling tiling = {.window = window, .per_row = tiles_along(window.columns)};
    tiling.count = tiles_along(window.rows) * tiling.per_row;
    uint32_t *lists = knight_area_take(&area, 2 * tiling.count, sizeof *lists);
    knight_status status = lists ? KNIGHT_OK : KNIGHT_NO_MEMORY;
    tiling.tiles = kn_take_zeroed(&area, tiling.count, sizeof *tiling.tiles, &status);

    /* Opening the tiles again erases the first search, which leaves only its distance as a bound.
     */
    int64_t distance = KNIGHT_UNREACHABLE;
    if (lists && tiling.tiles && kn_min(window.rows, window.columns) >= MIN_SIDE_FOR_BAND) {
        open_tiles(&tiling, query, BAND_ONLY);
        status = spread(&distance, &tiling, query, lists, area.context);
    }
    if (lists && tiling.tiles && status == KNIGHT_OK) {
        open_tiles(&tiling, query, WHOLE_WINDOW);
        status = spread(&distance, &tiling, query, lists, area.context);
    }
    if (status == KNIGHT_OK)
        status = kn_path_set_distance(out, distance, query.max_listed_moves);
    if (status == KNIGHT_OK && out->squares)
        trace(out, query, &tiling);
    knight_area_clear(&area);
    return status;
}
