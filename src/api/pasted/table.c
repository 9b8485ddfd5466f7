/* A tour holds each number once, and that is the evidence used here: labels repeat numbers that
 * the grid also holds, while a row that merely counts upwards does not. */
#include "api/pasted/table.h"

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

static size_t labels_along(struct table table, enum side side)
{
    struct table edge = only(table, side);
    return count_of_labels(edge.cells, edge.rows * edge.columns, side <= BOTTOM ? 1 : table.stride);
}

struct tally {
    size_t filled, distinct; /* the latter counts numbers from 0 to a limit */
    bool has_zero, has_limit;
};

static bool tally_of(struct tally *tally, struct table table, size_t limit, struct reader *reader)
{
    knight_area area = {.context = reader->call->context};
    uint8_t *seen = knight_area_take_zeroed(&area, limit + 2, 1);
    if (!seen)
        return refuse_no_memory(&reader->call->problem);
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
    return !reader->lexer.pace->stopped ||
           problem_unless_ok(&reader->call->problem, KNIGHT_STOPPED);
}

bool table_is_numbered(bool *numbered, struct table table, struct reader *reader)
{
    struct tally tally = {0};
    size_t area = table.rows * table.columns;
    bool counted = tally_of(&tally, table, area, reader);
    *numbered = tally.distinct == area && tally.has_zero != tally.has_limit;
    return counted;
}

/* A side that counts, but for the corners that it shares with other such sides. */
static void find_counting_sides(struct table table, bool counts[SIDES])
{
    for (int round = 0; round < 2; round++) {
        for (enum side side = TOP; side < SIDES; side++) {
            struct table rest = table;
            for (enum side other = side <= BOTTOM ? LEFT : TOP, end = other + 2; other < end;
                 other++)
                rest = counts[other] ? without(rest, other) : rest;
            size_t length = side <= BOTTOM ? rest.columns : rest.rows,
                   labels = labels_along(rest, side);
            size_t across = side <= BOTTOM ? table.rows : table.columns;
            counts[side] |= across > (side % 2 && counts[side - 1] ? 3U : 2U) && labels > 0 &&
                            labels + (round == 0) >= length && (labels == length || labels > 2);
        }
    }
}

static bool drop_labels(struct table *table, struct reader *reader)
{
    bool counts[SIDES] = {false};
    find_counting_sides(*table, counts);
    struct table core = *table;
    for (enum side side = TOP; side < SIDES; side++)
        core = counts[side] ? without(core, side) : core;
    for (enum side side = TOP; side < SIDES; side++) {
        struct tally tally;
        size_t length = side <= BOTTOM ? core.columns : core.rows;
        if (!counts[side])
            continue;
        if (!tally_of(&tally, core, length - 1, reader))
            return false;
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
    struct tally tally;
    if (!tally_of(&tally, table, table.rows * table.columns, reader))
        return false;
    if (tally.distinct == tally.filled)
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
