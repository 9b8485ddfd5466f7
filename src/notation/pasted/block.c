#include "notation/pasted/block.h"

#include <stdlib.h>

#include "notation/pasted/table.h"

enum { VOTING_ROWS = 9 };

/* Room for the largest grid in its narrowest shape, with labels all round. */
enum { MAX_CELLS = 9000000 };

static bool check_room(struct block *block)
{
    knight_status status = block->records.cells->status;
    struct notation_error *error = block->reader->error;
    if (status == KNIGHT_TOO_LARGE)
        return notation_fail(error, KNIGHT_TOO_LARGE,
                             "The text holds more than the limit of %d cells, labels included.",
                             MAX_CELLS);
    return notation_check_status(error, status);
}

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

bool block_refuse_row(struct block *block, const struct record *record)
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

static bool refuse_blanks(struct block *block, const struct record *record)
{
    return unreadable(
        block->reader, record->line,
        "its cells do not line up with those of the rows above; write - for an empty cell");
}

/* Blanks that fall alike in every row are padding. A heading may differ where labels are words. */
static bool lines_up(struct block *block, const struct record *record)
{
    struct record above = block->model;
    bool counts = count_of_labels(cells_of(block), block->width, 1) > 0;
    bool exempt = (counts || block->model_counts) && record->words + above.words > 0;
    block->model = *record;
    block->model_start = cells_of(block)[0];
    block->model_counts = counts;
    return above.line == 0 || record->pattern == above.pattern || exempt ||
           block->records.keeps_blanks;
}

static bool take_row(struct block *block, const struct record *record)
{
    if (block->stray_line.line > 0)
        return block_refuse_row(block, &block->stray_line);
    if (record->numbers > 0 && !lines_up(block, record))
        return refuse_blanks(block, record);
    if (record->numbers > 0 && record->spelling >= 0)
        block->dashes.beside_numbers |= UINT64_C(1) << record->spelling;
    block->dashes.below = false;
    if (block->rows > 0 && block->blank_before)
        block->gap_line = record->line;
    if (block->rows == 0 && block->doubt_count > 0)
        block->doubts[block->doubt_count - 1].set_apart = block->blank_before;
    block->tight_rows += block->rows > 0 && !block->blank_before;
    block->first_line = block->rows++ == 0 ? record->line : block->first_line;
    block->last_line = record->line;

    /* Gives up early on a huge grid, with a margin for labels that are yet to be dropped. */
    return grid_check_size((int64_t)block->rows * 3 / 4 - 2, (int64_t)block->width * 3 / 4 + 1,
                           block->reader->error);
}

static bool note_doubt(struct block *block, const struct record *record)
{
    if (block->doubt_count == MAX_DOUBTS)
        return block_refuse_row(block, record);
    const int32_t *cells = cells_of(block);
    struct doubt *doubt = &block->doubts[block->doubt_count++];
    *doubt = (struct doubt){*record,
                            cells[0],
                            cells[record->width - 1],
                            0,
                            count_of_labels(cells, record->width, 1),
                            block->rows == 0 || block->blank_before || block->stray_line.line > 0};
    for (size_t i = 0; i < record->width; i++)
        doubt->largest = cells[i] > doubt->largest ? cells[i] : doubt->largest;
    return true;
}

static bool dashes_are_a_row(struct block *block, const struct record *record)
{
    struct dashes *dashes = &block->dashes;
    uint64_t spelling = UINT64_C(1) << record->spelling;

    /* The first line of dashes may underline a heading. Markdown makes one of any first row. */
    bool underlines =
        dashes->lines++ == 0 &&
        (block->heading_before || (block->rows == 1 && block->records.delimiter == '|'));
    dashes->alone |= spelling;
    if (underlines)
        return record->spelling < SPELLED_BETWEEN_BARS &&
               dashes->beside_numbers & dashes->as_rows & spelling;
    if (record->spelling % SPELLED_BETWEEN_BARS > 1) {
        dashes->long_lines++;
        dashes->above |= block->rows == 0;
        dashes->below = true;
    }
    return dashes->as_rows & spelling;
}

/* For a record with no number among its cells. */
static bool is_empty_row(struct block *block, const struct record *record)
{
    if (record->has_rule || record->width != block->width)
        return false;
    if (block->records.bracketed)
        return true;
    if (record->spelling < 0) /* blanks: at the top, they may pad a title or be a table's heading */
        return record->words <= 2 &&
               (block->rows > 0 || (!block->records.framed && !record->has_caption));

    /* A border has no label. */
    return record->spelling == SPELLED_OTHERWISE ||
           (record->words > 0 && record->spelling % SPELLED_BETWEEN_BARS <= 2) ||
           dashes_are_a_row(block, record);
}

/* As in 7,,,, or h,,,, straight after the row that is labelled 6 or g. */
static bool is_label_of_blanks(const struct block *block, const struct record *record)
{
    const struct record *above = &block->model;
    if (above->line == 0 || block->stray_line.line > 0 || record->delimiters < 2 ||
        record->delimiters != above->delimiters || record->words != above->words)
        return false;
    return record->width == 0
               ? record->words > 0
               : record->width == 1 && llabs((int64_t)cells_of(block)[0] - block->model_start) == 1;
}

static bool take_record(struct block *block, const struct record *record)
{
    bool is_text = record->words > 0 && (record->numbers == 0 ||
                                         record->numbers + record->other_numbers <= record->words);
    if (record->numbers > 0 ? record->width == block->width : is_empty_row(block, record))
        return take_row(block, record);
    if (is_label_of_blanks(block, record))
        return refuse_blanks(block, record);
    if (record->words == 0 && record->numbers == 0)
        return true;
    if (!is_text && !note_doubt(block, record))
        return false;

    /* Between bracketed rows, text is a comment. */
    if (block->rows > 0 && block->stray_line.line == 0 && !(is_text && block->records.bracketed))
        block->stray_line = *record;
    if (record->line != block->last_line)
        reader_skip_line(block->reader, record->line);
    return true;
}

/* Labels that count, or short words, one for each column that is not itself of labels. */
static bool names_the_columns(const struct block *block, const struct record *record)
{
    if (record->words >= 2 && record->words + 2 >= block->width && !record->has_caption)
        return true;
    return record->numbers > 0 && count_of_labels(cells_of(block), record->width, 1) > 0;
}

static bool scan(struct block *block)
{
    struct record_reader records = block->records;
    struct record record;
    block->reader->out->skipped_count = 0;
    buffer_rewind(records.cells, 0);
    for (struct lexer start = records.lexer; record_read(&records, &record);
         start = records.lexer) {
        if (block->rows == 0)
            block->start = start;
        if (!check_room(block))
            return false;
        bool is_heading = block->rows == 0 && names_the_columns(block, &record);
        if (!take_record(block, &record))
            return false;
        bool is_blank =
            record.numbers == 0 && record.words == 0 && record.spelling < 0 && !record.has_rule;
        block->blank_before = is_blank && record.line != block->last_line;
        block->heading_before = is_heading;
        records.cells->length = block->rows * block->width * sizeof(int32_t);
    }
    return true;
}

/* Lines of dashes are rows if they are spelled as the grid's empty cells are. If it has none,
 * lone dashes are, and double ones too unless they frame the grid or divide all its rows. */
static uint64_t dashes_that_are_rows(const struct block *block)
{
    const struct dashes *dashes = &block->dashes;
    const uint64_t lone = 1U << 1 | UINT64_C(1) << (SPELLED_BETWEEN_BARS + 1), twice = 1U << 2;
    bool are_borders = (dashes->above && dashes->below) || dashes->long_lines + 1 >= block->rows;
    uint64_t empty =
        dashes->beside_numbers ? dashes->beside_numbers : lone | (are_borders ? 0 : twice);
    return dashes->alone & empty;
}

/* The first scan takes all lines of dashes for borders. */
static bool scan_twice_if_needed(struct block *block)
{
    struct block again = *block;
    if (!scan(block))
        return false;
    again.dashes.as_rows = dashes_that_are_rows(block);
    again.dashes.beside_numbers = block->dashes.beside_numbers;
    if (again.dashes.as_rows == 0)
        return true;
    *block = again;
    return scan(block);
}

bool block_find(struct block *block, struct reader *reader, struct record_reader records)
{
    records.cells->limit = MAX_CELLS * sizeof(int32_t);
    *block =
        (struct block){.reader = reader, .records = records, .width = commonest_width(records)};
    if (!check_room(block))
        return false;
    if (block->width == 0)
        return unreadable(
            reader, 1,
            "there is no grid of move numbers here, and no list of squares such as e4 or (2, 3)");
    if (!scan_twice_if_needed(block))
        return false;
    if (block->rows < 2 && block->doubt_count > 0)
        return block_refuse_row(block, &block->doubts[0].record);
    if (block->rows < 2)
        return unreadable(
            reader, block->first_line,
            "the grid has only one row. curl -d @file strips line ends; use --data-binary @file");
    if (block->width < 2)
        return unreadable(reader, block->first_line,
                          "the grid has only one column; put each row of the board on a line");
    return true;
}
