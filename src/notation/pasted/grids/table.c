/* Decides which of a candidate's lines are rows, and which of its blanks are cells. */
#include <assert.h>

#include "notation/pasted/grids/grids.h"

/* What the rows with numbers have in a column. */
enum { HAS_WRITTEN_CELL = 1, HAS_MARK = 2, HAS_LABEL = 4, HAS_BLANK = 8 };

/* What the records with numbers have in common. */
struct layout {
    struct reader *reader;
    const struct record *first, *end;
    size_t width;      /* of the widest record */
    uint8_t *columns;  /* for each, the flags above; null if every cell is written */
    uint32_t dashes;   /* a bit for each length of dashes that they write an empty cell with */
    bool keeps_blanks; /* they differ in where they have blanks, which are therefore cells */
    bool double_dashes_are_borders, symbols_are_borders;
};

static bool survey(struct layout *layout, const struct candidate *candidate)
{
    struct reader *reader = layout->reader;
    bool has_unwritten_cells = false;
    EACH_RECORD (reader, record, *candidate) {
        layout->width = record->count > layout->width ? record->count : layout->width;
        has_unwritten_cells |= record->has_unwritten_cells;
        if (record->has_empty_cells && !has_no_number(reader, record))
            layout->dashes |= UINT32_C(1) << record->dashes;
    }
    if (!has_unwritten_cells)
        return true;
    uint8_t *columns = layout->columns = take_memory(reader, layout->width, sizeof *columns);
    if (!columns)
        return false;
    size_t written_columns = 0, fewest_in_a_row = SIZE_MAX;
    EACH_RECORD (reader, record, *candidate) {
        if (has_no_number(reader, record))
            continue;
        const int32_t *cells = values_of(reader, record);
        size_t count = record->count, written = 0;
        for (size_t i = 0; i < count; i++) {
            int32_t cell = cells[i];
            written += cell_is_written(cell);
            columns[i] |= cell_is_written(cell) ? HAS_WRITTEN_CELL
                          : cell == CELL_MARK   ? HAS_MARK
                          : cell == CELL_LABEL  ? HAS_LABEL
                                                : HAS_BLANK;
        }
        if (count < layout->width)
            columns[count] |= HAS_BLANK;
        if (written < fewest_in_a_row && !is_row_of_labels(reader, record))
            fewest_in_a_row = written;
    }
    for (size_t i = 0; i < layout->width; i++)
        written_columns += columns[i] & HAS_WRITTEN_CELL;
    layout->keeps_blanks = fewest_in_a_row < written_columns || written_columns <= 1;
    return true;
}

/* A delimiter may end every row, and a bar may begin it. */
static bool is_outside(const struct layout *layout, size_t column)
{
    bool ends_rows = layout->first->has_bars || layout->reader->options->empty_is_hole.value;
    return column == 0 ? layout->first->has_bars : ends_rows && column + 1 == layout->width;
}

/* Where blanks are padding, a column must have something written. Where they are cells, it must
 * only not be a label, or lie outside a frame of bars. */
static inline bool is_column(const struct layout *layout, size_t column)
{
    if (!layout->columns || layout->columns[column] & HAS_WRITTEN_CELL)
        return true;
    return layout->keeps_blanks && !(layout->columns[column] & (HAS_MARK | HAS_LABEL)) &&
           !is_outside(layout, column);
}

static bool is_double_dashes(const struct layout *layout, const struct record *record)
{
    return record->dashes == 2 && has_no_number(layout->reader, record);
}

/* A symbol for each column, or a blank in a box or in brackets. */
static bool is_symbols(const struct layout *layout, const struct record *record)
{
    return (record->has_marks || record->has_bars || record->is_in_brackets) &&
           !record->has_empty_cells && has_no_number(layout->reader, record);
}

/* Lines of a kind are borders if they come between all the rows, or on both sides and nowhere else.
 */
static bool are_borders(const struct layout *layout,
                        bool (*is_of_kind)(const struct layout *, const struct record *))
{
    const struct record *first = layout->first, *last = layout->end - 1;
    size_t inside = 0, undivided = 0;
    for (const struct record *record = first + 1; record <= last; record++) {
        inside += record < last && is_of_kind(layout, record);
        undivided += !is_of_kind(layout, record) && !is_of_kind(layout, record - 1);
    }
    return inside > 0 ? inside > 1 && undivided == 0
                      : is_of_kind(layout, first) && is_of_kind(layout, last);
}

/* The same goes for columns of symbols, but each line may also begin with the mark of a comment. */
static bool check_columns_of_symbols(const struct layout *layout)
{
    size_t written = 0, left = 0, inside = 0, right = 0;
    for (size_t column = 0; layout->columns && column < layout->width; column++) {
        unsigned holds = layout->columns[column];
        bool is_boxed = holds == HAS_BLANK && layout->first->has_bars &&
                        !is_column(layout, column) && !is_outside(layout, column);
        if (holds & HAS_WRITTEN_CELL) {
            written++;
            inside += right;
            right = 0;
        } else if (holds == HAS_MARK || is_boxed) {
            ++*(written == 0 ? &left : &right);
        }
    }
    const char *text = layout->reader->text + layout->first->offset;
    bool has_comment = strchr("#%*", *text) && text[strspn(text, "#%*")] == ' ';
    if ((left == right || (has_comment && left == right + 1)) &&
        (inside == 0 || inside + 1 == written))
        return true;
    return unreadable(layout->reader, layout->first->line,
                      "a column of symbols or blanks may be a border, or may be unvisited squares; "
                      "remove it, or write - for an empty cell");
}

/* Whether a line of dashes stands where a heading is underlined. Markdown makes one of any first
 * row. */
static bool may_underline(const struct layout *layout, const struct record *record)
{
    if (record->gap > 0 || record == first_record(layout->reader))
        return record->is_under_heading;
    return record->is_under_heading || is_row_of_labels(layout->reader, record - 1) ||
           (record == layout->first + 1 && record->has_bars);
}

/* Whether a record is a row, as opposed to a border or padding. Dashes are a row if they are
 * spelled as the grid's empty cells are. If it has none, single dashes are, and so are double ones,
 * unless they frame the rows or come between all of them. */
static bool is_row(const struct layout *layout, const struct record *record)
{
    const struct record *first = layout->first, *last = layout->end - 1;
    if (!has_no_number(layout->reader, record))
        return true;
    if (!record->has_empty_cells) { /* symbols or blanks, which may be Markdown's empty heading */
        bool is_heading = record == first && record < last && record->has_bars &&
                          (record[1].gap > 0 || record[1].dashes > 0) && !record->has_marks &&
                          last->gap == 0;
        bool is_padding = !is_symbols(layout, record) || layout->symbols_are_borders;
        return !is_heading && ((layout->keeps_blanks && !record->has_marks) || !is_padding);
    }
    if (record->dashes == 0 || record->is_in_brackets)
        return true;
    bool is_spelled_so = layout->dashes >> record->dashes & 1;
    if (may_underline(layout, record))
        return is_spelled_so && !text_starts_with(layout->reader->text + record->offset, "|-");
    if (layout->dashes != 0)
        return is_spelled_so;
    return record->dashes == 1 || (record->dashes == 2 && !layout->double_dashes_are_borders);
}

/* Moves a row's `count` cells to `out`. The table is built in place. */
static bool copy_row(const struct layout *layout, const struct record *row, int32_t *out,
                     size_t count)
{
    const int32_t *cells = values_of(layout->reader, row), *end = out + count;
    assert(out <= cells);
    if (!layout->columns) {
        memmove(out, cells, count * sizeof *cells);
        return true;
    }
    bool is_heading = is_row_of_labels(layout->reader, row);
    for (size_t column = 0; out < end; column++) {
        if (!is_column(layout, column))
            continue;
        if (column < row->count && cells[column] == CELL_LABEL && !is_heading)
            return refuse_mistyped_row(layout->reader, row);
        if (column >= row->count || (cells[column] == CELL_MARK && !is_heading))
            return unreadable_record(layout->reader, row,
                                     "has a symbol, or nothing, where other rows have a number; "
                                     "write - for an empty cell");
        *out++ = cell_is_written(cells[column]) ? cells[column] : KNIGHT_EMPTY_CELL;
    }
    return true;
}

static const char *advice_on_size(const struct reader *reader)
{
    return reader->options->is_clues ? ". If this is one run of cells, give its size" : "";
}

/* What makes no rectangle may be a grid that has lost its line ends, or a run that wraps. */
static bool advise_on_lines(struct reader *reader)
{
    return advise(reader, CURE_LINE_ENDS) ||
           (!reader->options->is_clues && advise(reader, CURE_READ_AS));
}

/* People count the cells that they see. Blanks are counted too only if they are the difference. */
static bool refuse_uneven_row(struct reader *reader, const struct record *row,
                              const struct record *above)
{
    const struct record *mistyped = find_mistyped_row(above, row);
    if (mistyped)
        return refuse_mistyped_row(reader, mistyped);
    size_t cells = census_of(reader, row).written, cells_above = census_of(reader, above).written;
    bool blanks_differ = cells == cells_above;
    return unreadable(reader, row->line,
                      "it has %zu cells, but the row above has %zu; write - for an empty cell%s",
                      blanks_differ ? row->count : cells,
                      blanks_differ ? above->count : cells_above, advice_on_size(reader)) ||
           advise_on_lines(reader);
}

/* Counts the rows, and marks the other records as borders. False if they make no rectangle. */
static bool choose_rows(const struct layout *layout, const struct candidate *candidate,
                        struct table *table)
{
    struct reader *reader = layout->reader;
    bool may_be_padded = layout->columns && !layout->keeps_blanks;
    EACH_RECORD (reader, record, *candidate) {
        record->is_border = !is_row(layout, record);
        if (record->is_border)
            continue;
        if (table->last && record->count != table->last->count && !may_be_padded)
            return refuse_uneven_row(reader, record, table->last);
        table->first = table->first ? table->first : record;
        table->last = record;
        table->rows++;
    }
    if (table->rows < 2 || table->columns < 2)
        return unreadable(reader, candidate->first->line,
                          "the grid has only one %s; put each row on a line%s",
                          table->rows < 2 ? "row" : "column", advice_on_size(reader)) ||
               advise_on_lines(reader);
    return true;
}

/* A dash and a space before every line, and no other empty cell, are bullets or comment marks. An
 * indented dash is a cell in a fixed column, and so is one that the request has room for. */
static void drop_bullets(struct reader *reader, const struct candidate *candidate)
{
    if (reader->options->empty_is_hole.value || reader->options->is_clues)
        return;
    EACH_RECORD (reader, record, *candidate) {
        const char *text = reader->text + record->offset;
        if (*text != '-' || text[strspn(text, "-")] != ' ' ||
            (record->offset > 0 && text[-1] == ' '))
            return;
        struct census census = census_of(reader, record);
        if (census.numbers + 1 != census.written ||
            reader->options->columns == (int64_t)census.written)
            return;
    }
    EACH_RECORD (reader, record, *candidate) {
        record->start++;
        record->count--;
        record->has_empty_cells = false;
    }
}

bool make_table(struct reader *reader, const struct candidate *candidate, struct table *table)
{
    struct layout layout = {.reader = reader, .first = candidate->first, .end = candidate->end};
    drop_bullets(reader, candidate);
    if (!survey(&layout, candidate) || !may_go_on(reader, 0) || !check_columns_of_symbols(&layout))
        return false;
    layout.double_dashes_are_borders = are_borders(&layout, is_double_dashes);
    layout.symbols_are_borders = are_borders(&layout, is_symbols);
    *table = (struct table){.keeps_blanks = layout.keeps_blanks};
    for (size_t column = 0; column < layout.width; column++)
        table->columns += is_column(&layout, column);
    table->stride = table->columns;
    if (!choose_rows(&layout, candidate, table))
        return may_go_on(reader, 0);
    int32_t *out = table->cells = values_of(reader, candidate->first);
    EACH_RECORD (reader, record, *candidate) {
        if (record->is_border)
            continue;
        if (!copy_row(&layout, record, out, table->columns))
            return false;
        out += table->columns;
    }
    return may_go_on(reader, 0);
}
