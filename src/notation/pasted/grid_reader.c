/* Makes a grid of the block of rows. What stands before and after the block is skipped only if it
 * cannot be a row that went wrong. */
#include "notation/pasted/grid_reader.h"

#include "notation/pasted/alignment.h"
#include "notation/pasted/block.h"
#include "notation/pasted/table.h"

static bool is_harmless(const struct doubt *doubt, const struct table *table, bool numbered)
{
    const struct record *record = &doubt->record;
    size_t area = table->rows * table->columns;
    bool gives_size = record->width <= 2;
    for (int i = 0; i < 2; i++) {
        size_t number = (size_t)(i == 0 ? doubt->first : doubt->last);
        gives_size &= number == table->rows || number == table->columns || number == area;
    }
    if (doubt->labels > table->columns && !doubt->set_apart) /* it heads a column that was lost */
        return doubt->labels == table->stride && record->delimiters == 0;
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
            return block_refuse_row(block, &block->doubts[i].record);
    return true;
}

static bool read_block(struct reader *reader, struct record_reader records)
{
    struct block block;
    if (!block_find(&block, reader, records))
        return false;
    bool may_hide_blanks = !block.dashes.beside_numbers && !records.keeps_blanks &&
                           !records.bracketed &&
                           (records.delimiter == 0 || records.delimiter == '|');
    if (may_hide_blanks && !check_alignment(reader, block.start, block.last_line, block.width))
        return false;

    struct table table = {(int32_t *)(void *)records.cells->bytes,
                          block.rows,
                          block.width,
                          block.width,
                          block.first_line,
                          block.last_line};
    if (!table_trim(&table, reader) ||
        !grid_check_size((int64_t)table.rows, (int64_t)table.columns, reader->error) ||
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
    struct notation_error *error = reader->error;
    struct record_reader plain = {
        .lexer = reader->lexer, .bracketed = layout.bracketed, .cells = reader->storage};
    plain.delimiter = (char)(layout.bracketed ? 0 : layout.delimiter);
    plain.framed = plain.delimiter == '|' && !layout.bars_only_divide;
    if (read_block(reader, plain))
        return true;
    struct record_reader others[] = {plain, plain};
    others[0].keeps_blanks = true;
    others[1].delimiter = 0;
    others[1].row_end = ';';
    const bool applies[] = {plain.delimiter != 0,
                            !layout.bracketed && strchr(reader->lexer.text, ';')};
    struct notation_error first = *error;
    for (size_t i = 0; i < 2 && error->status == KNIGHT_INVALID; i++) {
        if (applies[i] && read_block(reader, others[i]))
            return true;
    }
    if (error->status == KNIGHT_INVALID)
        *error = first;
    return false;
}
