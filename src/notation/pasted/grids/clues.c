/* Finds the grid in a puzzle's text. A tour's numbers show which lines and blanks belong to it, but
 * clues are too few for that, and many rows have none. So this settles those questions by the
 * layout alone, or refuses the text, and hands grid.c nothing but rows of numbers and empty cells.
 */
#include "notation/pasted/grids/grids.h"

/* What the records with numbers show. */
struct style {
    size_t width;    /* of the last one. If the rows differ, table.c refuses them */
    uint32_t dashes; /* a bit for each length of dashes that they write an unknown with */
    struct census census;
    bool has_picture;
};

static struct style find_style(struct reader *reader, const struct candidate *all)
{
    struct style style = {0};
    EACH_RECORD (reader, record, *all) {
        style.has_picture |= record->is_in_picture;
        if (has_no_number(reader, record))
            continue;
        style.width = record->count;
        style.dashes |= (uint32_t)record->has_empty_cells << record->dashes;
        census_add(&style.census, values_of(reader, record), record->count);
    }
    return style;
}

static size_t count_cells(const struct reader *reader, const struct record *record, int32_t cell)
{
    size_t count = 0;
    for (size_t i = 0; i < record->count; i++)
        count += values_of(reader, record)[i] == cell;
    return count;
}

/* Markdown has such a line under its first row, which may be the grid's or only a heading. */
static bool is_markdown_rule(const struct reader *reader, const struct record *record)
{
    return record < end_of_records(reader) &&
           (record->is_under_heading || record == first_record(reader) + 1) && record->dashes > 0 &&
           has_no_number(reader, record) &&
           (text_starts_with(reader->text + record->offset, "|-") ||
            (record->has_bars && record->dashes > 2));
}

enum line_kind { ROW, BORDER, EITHER };

static enum line_kind kind_of_line(const struct reader *reader, const struct style *style,
                                   const struct record *record)
{
    if (style->has_picture) /* which marks its rows */
        return record->is_in_picture ? ROW : BORDER;
    if (!has_no_number(reader, record))
        return ROW;
    if (count_cells(reader, record, CELL_MARK) == record->count)
        return record->count == style->width ? ROW : BORDER; /* as a row, it will be refused */
    if (record->dashes == 0)
        return !record->has_empty_cells && is_markdown_rule(reader, record + 1) ? EITHER : ROW;

    /* Dashes are a row if the other rows write their unknowns so. */
    bool is_short = record->dashes <= 2;
    bool is_spelled_so =
        style->dashes ? style->dashes >> record->dashes & 1 : is_short && !record->has_bars;
    if (is_markdown_rule(reader, record))
        return is_spelled_so && !record->is_under_heading ? EITHER : BORDER;
    if (is_spelled_so)
        return ROW;
    return is_short && !record->has_bars && !record->is_under_heading ? EITHER : BORDER;
}

/* A line that may be either is a row if the size that was sent has room for it. */
static bool keep_rows(struct reader *reader, const struct style *style, struct candidate *grid)
{
    int64_t room = reader->options->rows;
    EACH_RECORD (reader, record, *grid) {
        enum line_kind kind = kind_of_line(reader, style, record);
        if (kind == EITHER && reader->options->rows == 0)
            return unreadable_record(reader, record,
                                     "may be a border or a row; give the size too, or write a dot "
                                     "for each unknown");
        room -= kind == ROW;
    }
    EACH_RECORD (reader, record, *grid) {
        enum line_kind kind = kind_of_line(reader, style, record);
        record->is_border = kind == BORDER || (kind == EITHER && room-- <= 0);
    }
    struct record *kept = grid->first;
    EACH_RECORD (reader, record, *grid) {
        if (!record->is_border)
            *kept++ = *record;
        else if (record + 1 < grid->end)
            record[1].gap = add_gaps(add_gaps(record->gap, GAP_RULE), record[1].gap);
    }
    grid->end = kept;
    return may_go_on(reader, 0) &&
           (grid->first < grid->end ||
            unreadable(
                reader, 1,
                "there is no grid here; put each row on a line, with a dot for each unknown"));
}

/* The columns' labels may have no cell above those of the rows. With one, labels.c finds them. */
static bool is_short_heading(const struct reader *reader, const struct record *record,
                             const struct record *row)
{
    return record->count < row->count &&
           count_labels(values_of(reader, record), record->count, 1) == record->count;
}

/* Unless the size shows that they are one grid, the rows must be evenly spaced. The first may have
 * a rule of its own under it. */
static bool check_spacing(struct reader *reader, const struct candidate *grid)
{
    if (grid->end - grid->first == reader->options->rows)
        return true;
    for (const struct record *record = grid->first + 2; record < grid->end; record++) {
        const struct record *above = record - 1;
        bool is_under_heading =
            above == grid->first + 1 && above->gap == GAP_RULE && record->gap == 0;
        if (record->gap != above->gap && !is_under_heading)
            return unreadable(reader, (record->gap > above->gap ? record : above)->line,
                              "a blank line, a rule or text stands above this row; remove it or "
                              "give the size, and keep to one grid at a time");
    }
    return true;
}

/* As ",1,2,3" is above "a,,7,". Its blank says nothing of how the rows begin. */
static bool is_heading_with_corner(const struct reader *reader, const struct candidate *grid,
                                   const struct record *record)
{
    return record == grid->first && record + 1 < grid->end &&
           *values_of(reader, record) == CELL_BLANK &&
           count_labels(values_of(reader, record), record->count, 1) + 2 >= record->count &&
           is_row_of_labels(reader, record) && *values_of(reader, record + 1) != CELL_BLANK;
}

/* What the rows have at their ends, and in between. */
struct ends {
    bool all_begin_with_label, all_begin_with_blank, all_begin_with_number, all_end_with_blank;
    bool has_inner_blank;
};

static struct ends find_ends(struct reader *reader, const struct candidate *grid)
{
    struct ends ends = {true, true, true, true, .has_inner_blank = false};
    EACH_RECORD (reader, record, *grid) {
        const int32_t *cells = values_of(reader, record);
        if (record->count < 2 || is_heading_with_corner(reader, grid, record))
            continue;
        const int32_t first = cells[0], last = cells[record->count - 1];
        ends.all_begin_with_label &= first == CELL_LABEL;
        ends.all_begin_with_blank &= first == CELL_BLANK;
        ends.all_begin_with_number &= cell_is_number(first);
        ends.all_end_with_blank &= last == CELL_BLANK;
        ends.has_inner_blank |= count_cells(reader, record, CELL_BLANK) >
                                (size_t)(first == CELL_BLANK) + (last == CELL_BLANK);
    }
    return ends;
}

/* A blank is an unknown, except at the end of a line: there it may lie outside a frame of bars, or
 * be padding in a grid that writes its unknowns in another way. */
static bool trim_rows(struct reader *reader, const struct style *style, struct candidate *grid)
{
    const struct ends ends = find_ends(reader, grid);
    const struct census *census = &style->census;
    bool has_padding = !ends.has_inner_blank && (census->written > census->numbers ||
                                                 census->zeros > 1 || census->minus_ones > 0);
    bool has_frame =
        grid->first->has_bars && ends.all_end_with_blank &&
        (ends.all_begin_with_blank || ends.all_begin_with_label || ends.all_begin_with_number) &&
        (int64_t)grid->first->count != reader->options->columns;
    bool trims_start =
        ends.all_begin_with_label || (ends.all_begin_with_blank && (has_frame || has_padding));
    EACH_RECORD (reader, record, *grid) {
        int32_t *cells = values_of(reader, record);
        if (record->count > 1 && cells[record->count - 1] == CELL_BLANK &&
            (has_frame || has_padding))
            record->count--;
        if (record->count > 1 && trims_start) {
            record->start++;
            record->count--;
            cells++;
        }
        for (size_t i = 0; i < record->count; i++) {
            if (cells[i] == CELL_MARK || cells[i] == CELL_LABEL)
                return unreadable_record(reader, record,
                                         "has something that is no clue; write a dot for an "
                                         "unknown or a hole") ||
                       advise(reader, CURE_NAME_HOLES);
            cells[i] = cells[i] == CELL_BLANK ? KNIGHT_EMPTY_CELL : cells[i];
        }
        record->has_empty_cells = count_cells(reader, record, KNIGHT_EMPTY_CELL) > 0;
        record->has_unwritten_cells = false;
        record->dashes = 0;
    }
    return may_go_on(reader, 0);
}

/* Our own picture says what it is of, and has a dash for each hole. */
static void read_picture(struct reader *reader, const struct candidate *grid,
                         struct pasted_tour *tour)
{
    const struct pasted_options *options = reader->options;
    const char *text = reader->text, *piece = strstr(text, PICTURE_CAPTION);
    if (!piece) /* it stood in a comment of PGN */
        return;
    while (piece > text && piece[-1] != ' ')
        piece--;
    const char *kind = piece > text ? piece - 1 : piece;
    while (kind > text && text_is_letter(kind[-1]))
        kind--;
    if (!options->gives_piece && !text_starts_with(piece, "knight'"))
        unreadable(reader, 1 + count_line_ends(text, piece),
                   "this is no knight's puzzle; give its piece too");
    if (!options->demands.closed.given && !options->demands.open.given) {
        reader->out->demands.closed.value = text_starts_with(kind, "closed ");
        reader->out->demands.open.value = text_starts_with(kind, "open ");
    }
    tour->hole_bits = take_memory(reader, tour->count / 64 + 2, sizeof *tour->hole_bits);
    size_t cell = 0;
    EACH_RECORD (reader, record, *grid) {
        for (const char *at = text + record->offset + 1; *at && *at != '\n' && cell < tour->count;
             at++) {
            tour->hole_bits[cell / 64] |= (uint64_t)(*at == '-') << cell % 64;
            cell += *at != ' ' && !text_is_digit(at[1]);
        }
    }
}

void read_clues(struct reader *reader)
{
    struct candidate grid = {.first = first_record(reader), .end = end_of_records(reader)};
    const struct style style = find_style(reader, &grid);
    if (!keep_rows(reader, &style, &grid))
        return;
    if (grid.end - grid.first > 2 && is_short_heading(reader, grid.first, grid.first + 1))
        grid.first++;
    if (grid.end - grid.first > 2 && is_short_heading(reader, grid.end - 1, grid.end - 2))
        grid.end--;
    if (check_spacing(reader, &grid) && trim_rows(reader, &style, &grid))
        read_candidate(reader, &grid);
    if (grid.tour && style.has_picture)
        read_picture(reader, &grid, first_tour(reader));
}
