/* A tour holds each number once, and that is the evidence used here: labels repeat numbers that
 * the grid also holds, while a row that merely counts upwards does not. */
#include "notation/pasted/table.h"

enum { CELLS_BETWEEN_PAUSES = 1 << 18 };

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

static size_t line_of(struct table table, enum side side)
{
    return side == BOTTOM ? table.last_line : table.first_line;
}

size_t count_of_labels(const int32_t *cells, size_t count, size_t stride)
{
    for (; count > 0 && *cells == KNIGHT_EMPTY_CELL; count--)
        cells += stride;
    while (count > 0 && cells[(count - 1) * stride] == KNIGHT_EMPTY_CELL)
        count--;
    if (count < 2)
        return 0;
    int64_t first = cells[0], last = cells[(count - 1) * stride], step = first < last ? 1 : -1;
    for (size_t i = 0; i < count; i++)
        if (cells[i * stride] != first + step * (int64_t)i)
            return 0;
    return (first < last ? first : last) == 0 || (first < last ? first : last) == 1 ? count : 0;
}

struct tally {
    size_t filled, distinct; /* the latter counts numbers from 0 to a limit */
    bool has_zero, has_limit;
};

static bool tally_of(struct tally *tally, struct table table, size_t limit, struct reader *reader)
{
    knight_area area = {.context = reader->storage->context};
    uint8_t *seen = knight_area_take_zeroed(&area, limit + 2, 1);
    if (!seen)
        return notation_check_status(reader->error, KNIGHT_NO_MEMORY);
    size_t filled = 0, distinct = 0, rows_between_pauses = CELLS_BETWEEN_PAUSES / table.columns + 1;
    for (size_t row = 0; row < table.rows; row++) {
        if ((row + 1) % rows_between_pauses == 0 && pace_should_stop(reader->lexer.pace))
            break;
        for (const int32_t *cell = table.cells + row * table.stride, *end = cell + table.columns;
             cell < end; cell++) {
            filled += *cell != KNIGHT_EMPTY_CELL;
            seen[(uint32_t)*cell <= limit ? (size_t)*cell : limit + 1] = 1;
        }
    }
    for (size_t i = 0; i <= limit; i++)
        distinct += seen[i];
    *tally = (struct tally){filled, distinct, seen[0], seen[limit]};
    knight_area_clear(&area);
    return !reader->lexer.pace->stopped || notation_check_status(reader->error, KNIGHT_STOPPED);
}

bool table_is_numbered(bool *numbered, struct table table, struct reader *reader)
{
    struct tally tally = {0};
    size_t area = table.rows * table.columns;
    bool counted = tally_of(&tally, table, area, reader);
    *numbered = tally.distinct == area && tally.has_zero != tally.has_limit;
    return counted;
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

/* Whether each of these sides counts along what they enclose, whatever stands in their corners.
 * One label may be missing at an end, where a delimiter closes each row. */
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
        size_t labels = count_of_labels(edge.cells, length, side <= BOTTOM ? 1 : table.stride);
        if (labels != length && (labels + 1 != length || labels <= 2))
            return false;
    }
    return true;
}

/* Sets whether the table is full and has at most one wrong number. A side of labels would bring
 * more, so one that counts in such a table does so by chance. */
static bool is_nearly_numbered(bool *nearly, struct table table, struct reader *reader)
{
    struct tally tally = {0};
    size_t area = table.rows * table.columns;
    bool counted = tally_of(&tally, table, area, reader);
    *nearly =
        tally.filled == area && tally.distinct + 1 >= area && !(tally.has_zero && tally.has_limit);
    return counted;
}

/* Whether a corner is a label depends on the other sides, so all sixteen sets are tried. The one
 * that leaves a tour wins, and failing that, the largest. */
static bool choose_sides(unsigned *chosen, struct table table, struct reader *reader)
{
    unsigned largest = 0, tours = 0;
    for (unsigned sides = 1U << SIDES; sides-- > 0;) {
        if (sides > 0 ? !all_count(table, sides) : largest == 0)
            continue;
        struct table core = without_all(table, sides);
        bool is_tour = false;
        if (core.rows > 2 && core.columns > 2 && !is_nearly_numbered(&is_tour, core, reader))
            return false;
        *chosen = is_tour ? sides : *chosen;
        tours += is_tour;
        largest = __builtin_popcount(sides) >= __builtin_popcount(largest) ? sides : largest;
    }
    *chosen = tours > 0 ? *chosen : largest;
    return tours <= 1 || unreadable(reader, table.first_line,
                                    "two sides count by ones, and either may be the labels; remove "
                                    "the labels, or send the grid as JSON");
}

static bool drop_labels(struct table *table, struct reader *reader)
{
    unsigned sides = 0;
    if (!choose_sides(&sides, *table, reader))
        return false;
    struct table core = without_all(*table, sides);
    for (enum side side = TOP; side < SIDES; side++) {
        struct tally tally = {0};
        size_t length = side <= BOTTOM ? core.columns : core.rows;
        if (!has_side(sides, side))
            continue;
        if (!tally_of(&tally, core, length - 1, reader))
            return false;

        /* If the core holds the side's numbers too, they are labels; if none of them, moves. */
        size_t possible = tally.filled < length - 1 ? tally.filled : length - 1;
        if (tally.distinct == 0 || (length == 2 && tally.filled < 2))
            continue;
        if (2 * tally.distinct < possible)
            return unreadable(reader, line_of(*table, side),
                              "the %s counts by ones, so it may be labels or may be moves; "
                              "remove the labels, or send the grid as JSON",
                              side_names[side]);
        if (side <= BOTTOM)
            reader_skip_line(reader, line_of(*table, side));
        *table = without(*table, side);
    }
    return true;
}

/* As in 1 - 4 - 7. No unfinished tour has every second column empty and the others full. */
static void drop_separating_dashes(struct table *table)
{
    if (table->columns < 5 || table->columns % 2 == 0)
        return;
    for (size_t row = 0; row < table->rows; row++)
        for (size_t column = 0; column < table->columns; column++)
            if ((table->cells[row * table->stride + column] == KNIGHT_EMPTY_CELL) != column % 2)
                return;
    table->columns = (table->columns + 1) / 2;
    for (size_t row = 0; row < table->rows; row++)
        for (size_t column = 0; column < table->columns; column++)
            table->cells[row * table->stride + column] =
                table->cells[row * table->stride + 2 * column];
}

bool table_trim(struct table *table, struct reader *reader)
{
    drop_separating_dashes(table);
    return drop_labels(table, reader);
}

static bool has_numbers_only(struct table table)
{
    for (size_t row = 0; row < table.rows; row++)
        for (size_t column = 0; column < table.columns; column++)
            if (table.cells[row * table.stride + column] == KNIGHT_EMPTY_CELL)
                return false;
    return true;
}

bool table_check_extent(struct table table, size_t gap_line, struct reader *reader)
{
    struct tally tally = {0};
    if (!tally_of(&tally, table, table.rows * table.columns, reader))
        return false;
    if (tally.distinct + 1 >= tally.filled) /* one wrong number is a fault of the tour */
        return true;
    if (gap_line > 0 && 4 * tally.distinct < 3 * tally.filled)
        return unreadable(reader, gap_line,
                          "a second grid seems to begin here; send one tour at a time");

    /* One or two sides more than a tour: sums, or labels of a kind that is not known. */
    for (enum side first = TOP; first < SIDES && table.rows > 2 && table.columns > 2; first++) {
        for (enum side second = first; second < SIDES; second++) {
            struct table rest =
                second == first ? without(table, first) : without(without(table, first), second);
            bool numbered = false;
            if (rest.rows > 2 && rest.columns > 2 && has_numbers_only(only(rest, first)) &&
                !table_is_numbered(&numbered, rest, reader))
                return false;
            if (numbered &&
                has_numbers_only(only(without(table, first <= BOTTOM ? RIGHT : BOTTOM), first)))
                return unreadable(reader, line_of(table, first),
                                  "the grid is complete without its %s, which may be sums or "
                                  "labels; remove it, or send the grid as JSON",
                                  side_names[first]);
        }
    }
    return true;
}
