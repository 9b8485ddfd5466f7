/* Finds the block of rows: the records that are as wide as most are. What stands before and after
 * it is skipped only if it cannot be a row that went wrong. */

#include "api/pasted/record.h"
#include "api/pasted/table.h"

enum { VOTING_ROWS = 9, MOST_DOUBTS = 8 };

/* A line of dashes: a border, or a row of empty cells? */
enum dashes { DASHES_ARE_ROWS, DASHES_ARE_BORDERS };

/* A record with numbers that is next to the block but is not a row of it. */
struct doubt {
    struct record record;
    int32_t first, last, largest;
    size_t labels;
    bool set_apart; /* by a blank line */
};

struct block {
    struct reader *reader;
    struct record_reader records;
    size_t width;
    enum dashes dashes;
    int64_t spelling; /* of the empty cells that stand beside numbers; -1 if there are none */

    size_t rows, first_line, last_line, gap_line;
    size_t tight_rows;   /* that follow the row before with no blank line */
    size_t dash_rows;    /* as wide as the block, whether taken or not */
    size_t first_dashes; /* how many rows came before the first of those */
    bool ends_in_dashes, long_dashes;
    uint64_t pattern;
    bool has_pattern, blank_before;
    struct record interloper; /* the first record after the block's last row so far */
    size_t doubt_count;
    struct doubt doubts[MOST_DOUBTS];
};

/* The width that holds most of the first rows' cells, by Boyer and Moore's majority vote. */
static size_t commonest_width(struct record_reader records)
{
    size_t width = 0, lead = 0, votes = 0;
    struct record record;
    while (votes < VOTING_ROWS && record_read(&records, &record)) {
        records.cells->length = 0;
        if (record.numbers == 0 || (record.words > 0 && record.width <= record.words))
            continue;
        if (record.width == width || record.width >= lead) {
            votes = record.width == width ? votes + 1 : 1;
            lead = record.width == width ? lead + width : record.width - lead + 1;
            width = record.width;
        } else {
            lead -= record.width;
        }
    }
    return width;
}

static const int32_t *cells_of(const struct block *block)
{
    return (const int32_t *)(void *)block->records.cells->bytes + block->rows * block->width;
}

static bool refuse_row(struct block *block, const struct record *record)
{
    if (record->words > 0)
        return unreadable(
            block->reader, record->line,
            "\"%s\" stands among the rows, and is not a whole number or an empty cell",
            record->word.text);
    return unreadable(block->reader, record->line,
                      "it has %zu cells, but the other rows have %zu; write - for an empty cell",
                      record->width, block->width);
}

static bool take_row(struct block *block, const struct record *record)
{
    if (block->interloper.line > 0)
        return refuse_row(block, &block->interloper);
    if (record->numbers > 0 && !block->records.keeps_blanks &&
        count_of_labels(cells_of(block), block->width, 1) == 0) {
        if (block->has_pattern && record->pattern != block->pattern)
            return unreadable(
                block->reader, record->line,
                "its cells do not line up with those of the rows above; write - for an empty cell");
        block->has_pattern = true;
        block->pattern = record->pattern;
    }
    if (record->numbers > 0 && record->spelling >= 0)
        block->spelling = record->spelling;
    if (block->rows > 0 && block->blank_before)
        block->gap_line = record->line;
    if (block->rows == 0 && block->doubt_count > 0)
        block->doubts[block->doubt_count - 1].set_apart = block->blank_before;
    block->tight_rows += block->rows > 0 && !block->blank_before;
    block->first_line = block->rows++ == 0 ? record->line : block->first_line;
    block->last_line = record->line;
    return grid_check_size(block->reader->call, "text", (int64_t)block->rows * 3 / 4 - 2,
                           (int64_t)block->width * 3 / 4 + 1);
}

static bool note_doubt(struct block *block, const struct record *record)
{
    if (block->doubt_count == MOST_DOUBTS)
        return refuse_row(block, record);
    const int32_t *cells = cells_of(block);
    struct doubt *doubt = &block->doubts[block->doubt_count++];
    *doubt = (struct doubt){*record,
                            cells[0],
                            cells[record->width - 1],
                            0,
                            count_of_labels(cells, record->width, 1),
                            block->rows == 0 || block->blank_before || block->interloper.line > 0};
    for (size_t i = 0; i < record->width; i++)
        doubt->largest = cells[i] > doubt->largest ? cells[i] : doubt->largest;
    return true;
}

/* Dashes that are spelled as the grid's empty cells are, and other cells with no number. */
static bool is_empty_row(struct block *block, const struct record *record)
{
    if (record->has_rule || record->width != block->width)
        return false;
    if (record->spelling < 0) /* blanks: between bars, at the top, they are a table's heading */
        return block->records.delimiter != '|' || block->rows > 0;
    if (record->spelling == SPELLED_OTHERWISE)
        return true;
    block->first_dashes = block->dash_rows++ == 0 ? block->rows : block->first_dashes;
    block->long_dashes |= record->spelling > 1;
    return block->dashes == DASHES_ARE_ROWS && record->spelling == block->spelling;
}

static bool take_record(struct block *block, const struct record *record)
{
    size_t dash_rows = block->dash_rows;
    bool is_text = record->words > 0 && (record->numbers == 0 ||
                                         record->numbers + record->other_numbers <= record->words);
    bool is_row = record->numbers > 0 ? record->width == block->width
                                      : record->words <= 1 && is_empty_row(block, record);
    if (is_row || block->dash_rows > dash_rows)
        block->ends_in_dashes = block->dash_rows > dash_rows;
    if (is_row)
        return take_row(block, record);
    if (record->words == 0 && record->numbers == 0)
        return true;
    if (!is_text && !note_doubt(block, record))
        return false;

    /* Between bracketed rows, text is a comment. */
    if (block->rows > 0 && block->interloper.line == 0 && !(is_text && block->records.bracketed))
        block->interloper = *record;
    if (record->line != block->last_line)
        reader_skip_line(block->reader, record->line);
    return true;
}

static bool scan(struct block *block)
{
    struct record_reader records = block->records;
    struct record record;
    block->reader->out->skipped_count = 0;
    buffer_rewind(records.cells, 0);
    while (record_read(&records, &record)) {
        if (!problem_unless_ok(&block->reader->call->problem, records.cells->status) ||
            !take_record(block, &record))
            return false;
        bool is_blank =
            record.numbers == 0 && record.words == 0 && record.spelling < 0 && !record.has_rule;
        block->blank_before = is_blank && record.line != block->last_line;
        records.cells->length = block->rows * block->width * sizeof(int32_t);
    }
    return true;
}

/* What dashes mean is known only once the whole block has been seen, so it may be read again. */
static bool scan_twice_if_needed(struct block *block)
{
    struct block again = *block;
    again.dashes = DASHES_ARE_ROWS;
    if (!scan(block))
        return false;
    if (block->dash_rows == 0)
        return true;
    again.spelling = block->spelling;
    if (block->spelling < 0) {
        /* The grid is full. Lone dashes are then an unvisited row, unless they stand where borders
         * do: under a heading, between bars, or all around. */
        bool between_bars = block->records.delimiter == '|';
        bool under_heading = block->first_dashes == 0
                                 ? block->doubt_count > 0 && block->doubts[0].labels > 0
                                 : block->first_dashes == 1 && (between_bars || block->long_dashes);
        bool all_around = block->dash_rows >= 2 && block->long_dashes &&
                          ((block->first_dashes == 0 && block->ends_in_dashes) ||
                           block->dash_rows + 1 >= block->rows);
        if (under_heading || all_around || (between_bars && block->long_dashes))
            return true;
        again.spelling = block->long_dashes ? 2 : 1;
    }
    *block = again;
    return scan(block);
}

static bool is_harmless(const struct doubt *doubt, const struct table *table, bool numbered)
{
    const struct record *record = &doubt->record;
    size_t area = table->rows * table->columns;
    bool gives_size = record->width <= 2;
    for (int i = 0; i < 2; i++) {
        size_t number = (size_t)(i == 0 ? doubt->first : doubt->last);
        gives_size &= number == table->rows || number == table->columns || number == area;
    }
    if (gives_size || doubt->labels == table->columns ||
        (record->has_caption && record->width + 1 < table->columns))
        return true;

    /* A grid that lacked a row would lack numbers. */
    return numbered &&
           (doubt->set_apart || record->has_caption || (size_t)doubt->largest > 4 * area);
}

static bool check_doubts(struct block *block, const struct table *table)
{
    bool numbered = false;
    if (block->doubt_count > 0 && !table_is_numbered(&numbered, *table, block->reader))
        return false;
    for (size_t i = 0; i < block->doubt_count; i++)
        if (!is_harmless(&block->doubts[i], table, numbered))
            return refuse_row(block, &block->doubts[i].record);
    return true;
}

static bool read_block(struct reader *reader, struct record_reader records)
{
    struct block block = {.reader = reader,
                          .records = records,
                          .width = commonest_width(records),
                          .dashes = DASHES_ARE_BORDERS,
                          .spelling = -1};
    if (!problem_unless_ok(&reader->call->problem, records.cells->status))
        return false;
    if (block.width == 0)
        return unreadable(
            reader, 1,
            "there is no grid of move numbers here, and no list of squares such as e4 or (2, 3)");
    if (!scan_twice_if_needed(&block))
        return false;
    if (block.rows < 2 && block.doubt_count > 0)
        return refuse_row(&block, &block.doubts[0].record);
    if (block.rows < 2)
        return unreadable(
            reader, block.first_line,
            "the grid has only one row. curl -d @file strips line ends; use --data-binary @file");
    if (block.width < 2)
        return unreadable(reader, block.first_line,
                          "the grid has only one column; put each row of the board on a line");

    struct table table = {(int32_t *)(void *)records.cells->bytes,
                          block.rows,
                          block.width,
                          block.width,
                          block.first_line,
                          block.last_line};
    if (!table_trim(&table, reader) ||
        !grid_check_size(reader->call, "text", (int64_t)table.rows, (int64_t)table.columns) ||
        !check_doubts(&block, &table) ||
        !table_check_extent(table, block.tight_rows > 0 ? block.gap_line : 0, reader))
        return false;
    for (size_t row = 1; row < table.rows && table.stride != table.columns; row++)
        memmove(table.cells + row * table.columns, table.cells + row * table.stride,
                table.columns * sizeof(int32_t));
    reader->out->grid = (struct grid){(int64_t)table.rows, (int64_t)table.columns, table.cells};
    return true;
}

/* The plain reading first. Then blanks as empty cells, as a spreadsheet writes them; then rows on
 * one line, as MATLAB does. If all fail, the plain reading's reason stands. */
bool read_as_grid(struct reader *reader)
{
    struct layout layout = reader->layout;
    struct problem *problem = &reader->call->problem;
    struct record_reader plain = {
        .lexer = reader->lexer, .bracketed = layout.bracketed, .cells = reader->storage};
    plain.delimiter = (char)(layout.bracketed ? 0 : layout.delimiter);
    if (read_block(reader, plain))
        return true;
    struct record_reader others[] = {plain, plain};
    others[0].keeps_blanks = true;
    others[1].delimiter = 0;
    others[1].row_end = ';';
    const bool applies[] = {plain.delimiter != 0,
                            !layout.bracketed && strchr(reader->lexer.text, ';')};
    struct problem first = *problem;
    for (size_t i = 0; i < 2 && problem->code == PROBLEM_UNREADABLE_TOUR; i++) {
        if (applies[i] && read_block(reader, others[i])) {
            problem->code = PROBLEM_NONE;
            return true;
        }
    }
    if (problem->code == PROBLEM_UNREADABLE_TOUR)
        *problem = first;
    return false;
}
