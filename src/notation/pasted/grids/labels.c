/* Finds what stands around a grid's cells. A tour holds each number once, and that is the evidence:
 * labels repeat numbers that the grid also holds, while a row that merely counts does not. */
#include "notation/pasted/grids/grids.h"

enum side { TOP, BOTTOM, LEFT, RIGHT, SIDES };

static const char *const side_names[] = {"first row", "last row", "first column", "last column"};

static struct table without(struct table table, enum side side)
{
    table.cells += side == TOP ? table.stride : side == LEFT;
    *(side <= BOTTOM ? &table.rows : &table.columns) -= 1;
    return table;
}

static struct table only(struct table table, enum side side)
{
    table.cells += side == BOTTOM  ? (table.rows - 1) * table.stride
                   : side == RIGHT ? table.columns - 1
                                   : 0;
    *(side <= BOTTOM ? &table.rows : &table.columns) = 1;
    return table;
}

static uint32_t line_at(struct table table, enum side side)
{
    return side == BOTTOM ? table.last->line : table.first->line;
}

/* How many cells are not empty, and how many different numbers from 0 to a limit they hold. */
struct tally {
    size_t filled, distinct;
    bool has_zero, has_limit;
};

static bool tally_table(struct reader *reader, struct table table, size_t limit,
                        struct tally *tally)
{
    knight_area area = {.context = reader->context};
    uint8_t *seen = knight_area_take_zeroed(&area, limit + 2, 1);
    *tally = (struct tally){0};
    if (!seen)
        return notation_check_status(reader->error, KNIGHT_NO_MEMORY);
    size_t filled = 0, distinct = 0;
    for (size_t row = 0; row < table.rows && may_go_on(reader, table.columns); row++) {
        const int32_t *cell = table.cells + row * table.stride;
        for (const int32_t *end = cell + table.columns; cell < end; cell++) {
            filled += *cell != KNIGHT_EMPTY_CELL;
            seen[(uint32_t)*cell <= limit ? (size_t)*cell : limit + 1] = 1;
        }
    }
    for (size_t i = 0; i <= limit; i++)
        distinct += seen[i];
    *tally = (struct tally){filled, distinct, seen[0], seen[limit]};
    knight_area_clear(&area);
    return may_go_on(reader, 0);
}

/* A set of sides has a bit for each. */
static bool has_side(unsigned sides, enum side side)
{
    return sides >> side & 1;
}

static struct table without_all(struct table table, unsigned sides)
{
    for (enum side side = TOP; side < SIDES; side++)
        table = has_side(sides, side) ? without(table, side) : table;
    return table;
}

/* Whether each of these sides counts along what they enclose, whatever stands in their corners. */
static bool all_count(struct table table, unsigned sides)
{
    if (table.rows < 2U + has_side(sides, TOP) + has_side(sides, BOTTOM) ||
        table.columns < 2U + has_side(sides, LEFT) + has_side(sides, RIGHT))
        return false;
    for (enum side side = TOP; side < SIDES; side++) {
        if (!has_side(sides, side))
            continue;
        struct table edge = only(without_all(table, sides & ~(1U << side)), side);
        size_t length = edge.rows * edge.columns;
        if (count_labels(edge.cells, length, side <= BOTTOM ? 1 : table.stride) != length)
            return false;
    }
    return true;
}

/* Sets whether the table is full and has at most one wrong number. A side of labels would bring
 * more, so one that counts in such a table does so by chance. Beside a table 1 or 2 wide it may
 * bring only one, so that may have none. */
static bool is_nearly_numbered(struct reader *reader, struct table table, bool *nearly)
{
    struct tally tally = {0};
    size_t area = table.rows * table.columns;
    bool counted = tally_table(reader, table, area, &tally);
    bool is_narrow = table.rows <= 2 || table.columns <= 2;
    *nearly = tally.filled == area && tally.distinct + !is_narrow >= area &&
              !(tally.has_zero && tally.has_limit);
    return counted;
}

/* Whether a corner is a label depends on the other sides, so all sixteen sets are tried. The one
 * that leaves a tour wins, and failing that, the largest. */
static bool choose_sides(struct reader *reader, struct table table, unsigned *chosen)
{
    unsigned largest = 0, tours = 0;
    for (unsigned sides = 1U << SIDES; sides-- > 0;) {
        if (sides > 0 ? !all_count(table, sides) : largest == 0)
            continue;
        struct table core = without_all(table, sides);
        bool is_tour = false;
        bool may_be_tour = (core.rows > 2 && core.columns > 2) || moves_may_be_chance(reader);
        if (may_be_tour && !is_nearly_numbered(reader, core, &is_tour))
            return false;
        *chosen = is_tour ? sides : *chosen;
        tours += is_tour;
        largest = __builtin_popcount(sides) >= __builtin_popcount(largest) ? sides : largest;
    }
    *chosen = tours > 0 ? *chosen : largest;
    return tours <= 1 ||
           unreadable(reader, table.first->line,
                      "two sides count by ones, and either may be the labels; remove the labels") ||
           advise(reader, CURE_JSON_GRID);
}

/* Clues are too few to repeat the labels. But a side that counts can be clues only if the piece
 * steps along it, as a king does, and then it takes the size to tell. */
static bool drop_labels_of_clues(struct reader *reader, struct table *table, unsigned sides)
{
    const struct pasted_options *options = reader->options;
    for (enum side side = TOP; side < SIDES; side++) {
        bool is_row = side <= BOTTOM;
        if (!has_side(sides, side))
            continue;
        if (knight_board_is_leap(&options->plane, (knight_square){0, 0},
                                 (knight_square){!is_row, is_row})) {
            if (options->rows == 0)
                return unreadable(
                    reader, line_at(*table, side),
                    "the %s counts by ones, so it may be labels or may be clues; give the size too",
                    side_names[side]);
            if (is_row ? (int64_t)table->rows <= options->rows
                       : (int64_t)table->columns <= options->columns)
                continue;
        }
        *table = without(*table, side);
    }
    return true;
}

bool drop_labels(struct reader *reader, struct table *table)
{
    unsigned sides = 0;
    if (!choose_sides(reader, *table, &sides))
        return false;
    if (reader->options->is_clues)
        return drop_labels_of_clues(reader, table, sides);
    struct table core = without_all(*table, sides);
    for (enum side side = TOP; side < SIDES; side++) {
        struct tally tally = {0};
        size_t length = side <= BOTTOM ? core.columns : core.rows;
        if (!has_side(sides, side))
            continue;
        if (!tally_table(reader, core, length - 1, &tally))
            return false;

        /* If the core holds the side's numbers too, they are labels; if none of them, moves. */
        size_t possible = tally.filled < length - 1 ? tally.filled : length - 1;
        if (tally.distinct == 0)
            continue;
        if (2 * tally.distinct < possible)
            return unreadable(reader, line_at(*table, side),
                              "the %s counts by ones, so it may be labels or may be moves; "
                              "remove the labels. Of a table of steps, keep only the columns for "
                              "the step and the square",
                              side_names[side]) ||
                   advise(reader, CURE_JSON_GRID);
        if (side <= BOTTOM)
            skip_line(reader, line_at(*table, side));
        *table = without(*table, side);
    }
    return true;
}

/* Sets whether the table is full, and holds each number once when these sides are taken away. */
static bool is_tour_without(struct reader *reader, struct table table, enum side side,
                            enum side other, bool *is_tour)
{
    struct table rest = without_all(table, 1U << side | 1U << other);
    struct tally tally, edge;
    if (rest.rows <= 2 || rest.columns <= 2)
        return true;
    if (!tally_table(reader, rest, rest.rows * rest.columns, &tally) ||
        !tally_table(reader, only(table, side), 0, &edge))
        return false;
    *is_tour = tally.distinct == rest.rows * rest.columns && tally.has_zero != tally.has_limit &&
               edge.filled >= 2;
    return true;
}

bool check_faulty_table(struct reader *reader, struct table table, bool *is_doubtful)
{
    struct tally tally;
    if (!tally_table(reader, table, table.rows * table.columns, &tally))
        return false;
    if (tally.distinct + 1 >= tally.filled) /* one wrong number is a fault of the tour */
        return true;
    if (tally.distinct >= SMALLEST_TOUR && tally.filled % tally.distinct == 0)
        return unreadable(
            reader, table.first->line,
            "this seems to be several grids; put a blank line after each, and none beside another");
    *is_doubtful |= 2 * tally.distinct < tally.filled;
    if (*is_doubtful && (table.rows > 2 * table.columns || table.columns > 2 * table.rows))
        return unreadable(reader, table.first->line,
                          "this narrow table has few move numbers, so it may be one of steps; keep "
                          "only the squares, one to a line") ||
               advise(reader, CURE_JSON_GRID);
    for (enum side side = TOP; side < SIDES; side++) {
        for (enum side other = side; other < SIDES; other++) {
            bool is_tour = false;
            if (!is_tour_without(reader, table, side, other, &is_tour))
                return false;
            if (is_tour)
                return unreadable(reader, line_at(table, side),
                                  "the grid is complete without its %s, which may be sums or "
                                  "labels; remove it",
                                  side_names[side]) ||
                       advise(reader, CURE_JSON_GRID);
        }
    }
    return true;
}
