/* The board is cut into small blocks. The root block holds the start, and is toured by search.
 * Every other block is spliced into a neighbour's tour: a corner has only two moves, so the
 * neighbour's tour is sure to make the one from its corner a to a', and that move is replaced by
 *
 *     . a | . .        a, then b, then a path over the whole block to b', then a'.
 *     . . | b'b
 *     a'. | . .        (rows run along the seam, and columns away from it)
 *
 * The paths are found by search too, once for each size of block. Only finitely many searches can
 * ever be asked for, and the tests make them all. */
#include "solver/tour/rectangle.h"

#include <string.h>

#include "solver/tour/theorems.h"

enum { MARGIN = 2, LARGEST_BLOCK = 16 * 16, MOST_PATTERNS = 64 };

/* How a side of the board is cut, which depends on the length of the other side: the seam. */
struct recipe {
    int64_t unit, least_cut,
        least_root; /* a cut is a multiple of the unit, and 0 or least_cut up */
    knight_square b, b_prime;
    bool in_halves; /* a board 4 wide is two halves that one move joins, so each has its own path */
};

static const struct recipe SEAM_OF_3 = {4, 4, 9, {2, 0}, {1, 0}, false};
static const struct recipe SEAM_OF_4 = {3, 3, 7, {1, 1}, {3, 0}, true};
static const struct recipe WIDE = {2, 6, 5, {1, 1}, {1, 0}, false};

static const knight_square A = {0, -1}, A_PRIME = {2, -2};

/* Takes a block's own coordinates to the board's. */
struct frame {
    knight_square origin, along, away;
    int64_t seam, depth;
};

/* A block's links, as they lie on the board. */
struct pattern {
    struct frame frame;
    uint8_t links[LARGEST_BLOCK];
};

struct builder {
    const knight_board *board;
    const struct recipe *recipe;
    const knight_context *context;

    /* For each square, the XOR of the leaps to its two neighbours in the tour: whichever a walk
     * comes by, this gives the other. */
    uint8_t *links;
    uint8_t leap_of[5][5];

    struct pattern *patterns;
    size_t pattern_count;
};

static knight_square place(struct frame frame, knight_square square)
{
    return (knight_square){
        frame.origin.row + square.row * frame.along.row + square.column * frame.away.row,
        frame.origin.column + square.row * frame.along.column + square.column * frame.away.column};
}

static struct frame mirrored(struct frame frame)
{
    frame.origin = place(frame, (knight_square){frame.seam - 1, 0});
    frame.along = (knight_square){-frame.along.row, -frame.along.column};
    return frame;
}

static struct kn_window window_of(const struct builder *builder, struct frame frame)
{
    return kn_window_around(builder->board, frame.origin,
                            place(frame, (knight_square){frame.seam - 1, frame.depth - 1}), 0);
}

/* Adds a move to the tour, or takes it out again. */
static void toggle(const struct builder *builder, uint8_t *links, struct kn_window window,
                   knight_square a, knight_square b)
{
    links[kn_window_index(window, a)] ^=
        builder->leap_of[b.row - a.row + 2][b.column - a.column + 2];
    links[kn_window_index(window, b)] ^=
        builder->leap_of[a.row - b.row + 2][a.column - b.column + 2];
}

/* Adds the moves of a block's numbered cells. */
static void link_cells(const struct builder *builder, uint8_t *links, struct kn_window window,
                       struct frame frame, const int32_t *cells)
{
    knight_square order[LARGEST_BLOCK];
    size_t count = 0;
    for (int64_t i = 0; i < frame.seam * frame.depth; i++) {
        if (cells[i] != KNIGHT_EMPTY_CELL) {
            order[cells[i]] = place(frame, (knight_square){i / frame.depth, i % frame.depth});
            count++;
        }
    }
    for (size_t i = 1; i < count; i++)
        toggle(builder, links, window, order[i - 1], order[i]);
}

/* The half of a block 4 wide that b is not in: outer squares of one colour, inner of the other. */
static uint64_t other_half(struct frame frame)
{
    uint64_t bits = 0;
    for (int64_t i = 0; i < 4 * frame.depth; i++) {
        int64_t row = i / frame.depth;
        bits |= (uint64_t)((row + i % frame.depth) % 2 == (row == 1 || row == 2)) << i;
    }
    return bits;
}

static knight_status solve_pattern(const struct builder *builder, struct pattern *pattern,
                                   struct frame frame)
{
    const struct recipe *recipe = builder->recipe;
    knight_board block;
    knight_tour tour = {0};
    int32_t cells[LARGEST_BLOCK];
    knight_status status = knight_board_init(&block, frame.seam, frame.depth, KNIGHT_PIECE_KNIGHT);
    if (status == KNIGHT_OK && recipe->in_halves)
        status = knight_board_block_bits(&block, &(uint64_t){other_half(frame)}, builder->context);
    struct kn_tour_task task = {
        .board = &block, .wish = {&recipe->b, 1, false}, .end = &recipe->b_prime};
    if (status == KNIGHT_OK)
        status = kn_tour_search(&tour, cells, &task, builder->context);
    knight_board_clear(&block);
    if (status != KNIGHT_OK || tour.proof)
        return status != KNIGHT_OK ? status : KNIGHT_INVALID;
    *pattern = (struct pattern){.frame = frame};
    link_cells(builder, pattern->links, window_of(builder, frame), frame, cells);
    if (recipe->in_halves)
        link_cells(builder, pattern->links, window_of(builder, frame), mirrored(frame), cells);
    return KNIGHT_OK;
}

static void splice(const struct builder *builder, struct frame frame)
{
    struct kn_window board = kn_window_of_board(builder->board);
    toggle(builder, builder->links, board, place(frame, A), place(frame, A_PRIME));
    toggle(builder, builder->links, board, place(frame, A), place(frame, builder->recipe->b));
    toggle(builder, builder->links, board, place(frame, A_PRIME),
           place(frame, builder->recipe->b_prime));
}

static knight_status add_block(struct builder *builder, struct frame frame)
{
    struct pattern *pattern = builder->patterns, *end = pattern + builder->pattern_count;
    while (pattern < end &&
           !(pattern->frame.seam == frame.seam && pattern->frame.depth == frame.depth &&
             knight_square_equals(pattern->frame.away, frame.away)))
        pattern++;
    knight_status status = pattern == end ? solve_pattern(builder, pattern, frame) : KNIGHT_OK;
    if (status != KNIGHT_OK)
        return status;
    builder->pattern_count += pattern == end;
    struct kn_window window = window_of(builder, frame);
    uint8_t *corner =
        builder->links + kn_window_index(kn_window_of_board(builder->board), window.corner);
    for (int64_t row = 0; row < window.rows; row++)
        memcpy(corner + row * builder->board->columns, pattern->links + row * window.columns,
               (size_t)window.columns);
    splice(builder, frame);
    if (builder->recipe->in_halves)
        splice(builder, mirrored(frame));
    return KNIGHT_OK;
}

enum direction { LEFT, RIGHT, UP, DOWN, DIRECTIONS };

/* All that lies beyond one side of a block, up to the edge of the board. */
static struct frame beyond(const knight_board *board, struct kn_window block,
                           enum direction direction)
{
    int64_t top = block.corner.row, left = block.corner.column, bottom = top + block.rows,
            right = left + block.columns;
    const struct frame frames[] = {
        [LEFT] = {{top, left - 1}, {1, 0}, {0, -1}, block.rows, left},
        [RIGHT] = {{top, right}, {1, 0}, {0, 1}, block.rows, board->columns - right},
        [UP] = {{top - 1, left}, {0, 1}, {-1, 0}, block.columns, top},
        [DOWN] = {{bottom, left}, {0, 1}, {1, 0}, block.columns, board->rows - bottom}};
    return frames[direction];
}

/* Lays a chain of blocks. From each in an upright chain, chains go left and right. */
static knight_status add_chain(struct builder *builder, struct kn_window from,
                               enum direction direction)
{
    int64_t usual = builder->recipe->least_cut;
    knight_status status = KNIGHT_OK;
    for (struct frame rest = beyond(builder->board, from, direction);
         rest.depth > 0 && status == KNIGHT_OK;) {
        struct frame block = rest;
        block.depth = rest.depth < 2 * usual ? rest.depth : usual;
        status = add_block(builder, block);
        for (enum direction side = LEFT; direction >= UP && side <= RIGHT && status == KNIGHT_OK;
             side++)
            status = add_chain(builder, window_of(builder, block), side);
        rest.origin = place(rest, (knight_square){0, block.depth});
        rest.depth -= block.depth;
    }
    return status;
}

static int64_t largest_cut(const struct recipe *recipe, int64_t at_most)
{
    return at_most < recipe->least_cut ? 0 : at_most - at_most % recipe->unit;
}

/* Cuts as much as can be from both ends of a side, keeping a margin about the start. */
static void cut_side(int64_t *first, int64_t *length, const struct recipe *recipe, int64_t start)
{
    int64_t before = largest_cut(recipe, start - MARGIN),
            after = largest_cut(recipe, *length - 1 - start - MARGIN);
    while (*length - before - after < recipe->least_root && before + after > 0) {
        int64_t *larger = before > after ? &before : &after;
        *larger = largest_cut(recipe, *larger - 1);
    }
    *first = before;
    *length -= before + after;
}

/* Its tour is closed wherever the board's can be, as a closed tour starts anywhere. */
static knight_status add_root(knight_tour *out, struct builder *builder, struct kn_window root,
                              knight_square start, bool closed)
{
    knight_board block;
    int32_t cells[LARGEST_BLOCK];
    knight_board_init(&block, root.rows, root.columns, KNIGHT_PIECE_KNIGHT);
    knight_square back = {-root.corner.row, -root.corner.column};
    start = knight_square_add(start, back);
    struct kn_tour_task task = {.board = &block, .wish = {&start, 1, closed}};
    for (enum direction direction = LEFT; direction < DIRECTIONS; direction++) {
        struct frame frame = beyond(builder->board, root, direction);
        frame.origin = knight_square_add(frame.origin, back);
        for (int half = 0; frame.depth > 0 && half <= builder->recipe->in_halves;
             half++, frame = mirrored(frame)) {
            task.moves[task.move_count][0] = place(frame, A);
            task.moves[task.move_count++][1] = place(frame, A_PRIME);
        }
    }
    knight_status status = kn_tour_search(out, cells, &task, builder->context);
    if (status == KNIGHT_OK && !out->proof)
        link_cells(builder, builder->links, kn_window_of_board(builder->board),
                   (struct frame){root.corner, {1, 0}, {0, 1}, root.rows, root.columns}, cells);
    return status;
}

static knight_status number_cells(int32_t *cells, const struct builder *builder,
                                  knight_square start)
{
    const knight_board *board = builder->board;
    ptrdiff_t steps[8], at = (ptrdiff_t)kn_window_index(kn_window_of_board(board), start);
    for (int i = 0; i < 8; i++)
        steps[i] = board->leaps[i].row * board->columns + board->leaps[i].column;

    /* The leap back is the leap's number XOR 4. The start has one link, so it is "come to" by 4. */
    const uint8_t *links = builder->links;
    unsigned leap = 4;
    for (int32_t number = 0, count = (int32_t)(board->rows * board->columns); number < count;
         number++) {
        cells[at] = number;
        leap = (leap ^ 4) ^ links[at];
        at += steps[leap];
        if (number % 65536 == 65535 && knight_should_stop(builder->context))
            return KNIGHT_STOPPED;
    }
    return KNIGHT_OK;
}

static knight_status construct(knight_tour *out, int32_t *cells, struct builder *builder,
                               knight_square start, bool closed)
{
    const knight_board *board = builder->board;
    for (uint8_t i = 0; i < 8; i++)
        builder->leap_of[board->leaps[i].row + 2][board->leaps[i].column + 2] = i;
    struct kn_window root = kn_window_of_board(board);
    cut_side(&root.corner.row, &root.rows, builder->recipe, start.row);
    cut_side(&root.corner.column, &root.columns, builder->recipe, start.column);
    knight_status status = add_root(out, builder, root, start, closed);
    for (enum direction direction = LEFT;
         direction < DIRECTIONS && status == KNIGHT_OK && !out->proof; direction++)
        status = add_chain(builder, root, direction);
    return status != KNIGHT_OK || out->proof ? status : number_cells(cells, builder, start);
}

knight_status kn_tour_rectangle(knight_tour *out, int32_t *cells, const knight_board *board,
                                knight_square start, bool closed, const knight_context *context)
{
    *out = kn_apply_theorems(board, start, closed);
    if (out->proof)
        return KNIGHT_OK;
    int64_t narrow = kn_min(board->rows, board->columns),
            wide = kn_max(board->rows, board->columns);
    knight_area area = {.context = context};
    struct builder builder = {.board = board,
                              .recipe = narrow == 3   ? &SEAM_OF_3
                                        : narrow == 4 ? &SEAM_OF_4
                                                      : &WIDE,
                              .context = context,
                              .links = knight_area_take_zeroed(&area, (size_t)(narrow * wide), 1),
                              .patterns =
                                  knight_area_take(&area, MOST_PATTERNS, sizeof *builder.patterns)};
    knight_status status =
        builder.links && builder.patterns
            ? construct(out, cells, &builder, start, kn_has_closed_tour(narrow, wide))
            : KNIGHT_NO_MEMORY;
    knight_area_clear(&area);
    return status;
}
