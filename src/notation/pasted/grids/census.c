/* Quick questions about cells, which several stages ask. */
#include "notation/pasted/grids/grids.h"

void census_add(struct census *census, const int32_t *cells, size_t count)
{
    /* Most cells are positive, and this loop has no branch, so the compiler can vectorise it. */
    uint64_t sum = 0;
    uint32_t others = 0;
    uint16_t squares = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t positive = (uint32_t)(cells[i] > 0 ? cells[i] : 0);
        sum += positive;
        squares = (uint16_t)(squares + positive * positive);
        others += cells[i] <= 0;
    }
    for (size_t i = 0, left = others; left > 0; i++) {
        if (cells[i] > 0)
            continue;
        left--;
        census->written += cell_is_written(cells[i]);
        census->numbers += cell_is_number(cells[i]);
        census->zeros += cells[i] == 0;
        census->minus_ones += cells[i] == -1;
    }
    census->sum += sum;
    census->squares += squares;
    census->written += count - others;
    census->numbers += count - others;
    census->positives += count - others;
}

struct census census_of(const struct reader *reader, const struct record *record)
{
    struct census census = {0};
    census_add(&census, values_of(reader, record), record->count);
    return census;
}

bool census_sums_like_1_to_n(struct census census)
{
    uint64_t n = census.positives;

    return 2 * census.sum == n * (n + 1) &&
           (uint16_t)(6 * census.squares) == (uint16_t)(n * (n + 1) * (2 * n + 1));
}

bool census_is_complete(struct census census)
{
    return census_sums_like_1_to_n(census) &&
           census.positives + (census.zeros == 1) == census.written;
}

bool has_no_number(const struct reader *reader, const struct record *record)
{
    for (size_t i = 0; i < record->count; i++)
        if (cell_is_number(values_of(reader, record)[i]))
            return false;
    return true;
}

size_t count_labels(const int32_t *cells, size_t count, size_t stride)
{
    size_t start = 0;
    while (start < count && !cell_is_number(cells[start * stride]))
        start++;
    while (start < count && !cell_is_number(cells[(count - 1) * stride]))
        count--;
    if (count - start < 2)
        return 0;
    int64_t first = cells[start * stride], last = cells[(count - 1) * stride];
    int64_t step = first < last ? 1 : -1, least = first < last ? first : last;
    for (size_t i = start; i < count; i++)
        if (cells[i * stride] != first + step * (int64_t)(i - start))
            return 0;
    return least == 0 || least == 1 ? count - start : 0;
}

bool is_row_of_labels(const struct reader *reader, const struct record *record)
{
    return count_labels(values_of(reader, record), record->count, 1) > 0;
}

bool unreadable_record(struct reader *reader, const struct record *record, const char *cause)
{
    if (reader->options->is_path)
        cause = "is no part of a list of squares that are written alike, such as e4 f6 or (2, 3) "
                "(4, 4); a path must be one such list";
    return unreadable_text(reader, record->line, reader->text + record->offset, SIZE_MAX, cause);
}

const struct record *find_mistyped_row(const struct record *above, const struct record *below)
{
    if (below->count < above->count)
        return below->words > above->words ? below : NULL;
    return above->words > below->words ? above : NULL;
}

bool refuse_mistyped_row(struct reader *reader, const struct record *row)
{
    struct lexer lexer = lexer_at(reader, reader->text + row->offset);
    lexer.line = row->line;
    if (row + 1 < end_of_records(reader))
        lexer.end = reader->text + row[1].offset;

    /* The last is taken, since the first may be a label such as R1. */
    struct token mistyped = {0};
    for (struct token token = lexer_next(&lexer);
         token.kind != TOKEN_END && token.line <= row->last_line; token = lexer_next(&lexer))
        if (token.kind == TOKEN_WORD || token.kind == TOKEN_NAME)
            for (const char *at = token.start; at < token.end; at++)
                mistyped = text_is_digit(*at) ? token : mistyped;
    if (!mistyped.start || reader->options->is_path)
        return unreadable_record(reader, row,
                                 "has something that is not a whole number or an empty cell; "
                                 "mend it, or write - for an empty cell");
    return unreadable_text(reader, mistyped.line, mistyped.start,
                           (size_t)(mistyped.end - mistyped.start),
                           "is not a whole number or an empty cell; mend it");
}
