#include "notation/pasted/record.h"

/* The run of cells that is being read. It follows the record's best so far in the buffer. */
struct run {
    size_t width, numbers, field;
    uint64_t pattern;
    bool field_is_filled; /* since the last delimiter */
};

static inline void count_cell(struct run *run, int32_t cell)
{
    run->width++;
    run->numbers += cell != KNIGHT_EMPTY_CELL;
    run->field++;
    run->pattern += run->field * run->field;
    run->field_is_filled = true;
}

static inline void add_cell(struct buffer *cells, struct run *run, int32_t cell)
{
    buffer_add(cells, &cell, sizeof cell);
    count_cell(run, cell);
}

/* After a number, takes those that follow it in the plainest way, with one comma or space before
 * each, just as their tokens would be taken. Returns how many delimiters it passed. */
static size_t add_plain_numbers(struct record_reader *reader, struct run *whole_run)
{
    const struct lexer lexer = reader->lexer;
    const char *at = lexer.at, separator = *at;
    if (separator != ',' && separator != ' ')
        return 0;
    struct run run = *whole_run;
    int32_t cells[64];
    size_t count = 0;
    for (const char *end; count < sizeof cells / sizeof *cells && *at == separator &&
                          (end = lexer_short_number(&lexer, at + 1, &cells[count]));
         at = end)
        count_cell(&run, cells[count++]);
    buffer_add(reader->cells, cells, count * sizeof *cells);
    reader->lexer.at = at;
    *whole_run = run;
    return separator == reader->delimiter ? count : 0;
}

static struct run end_run(struct buffer *cells, struct record *record, struct run run)
{
    size_t bytes = run.width * sizeof(int32_t), best_bytes = record->width * sizeof(int32_t);
    if (cells->status != KNIGHT_OK)
        return (struct run){0};

    /* Empty cells outweigh one number, which is their label, but no more. */
    if (run.width > record->width && (run.numbers > 0 || record->numbers <= 1)) {
        char *start = cells->bytes + cells->length - bytes;
        if (best_bytes > 0)
            memmove(start - best_bytes, start, bytes);
        cells->length -= best_bytes;
        record->other_numbers += record->numbers;
        record->width = run.width;
        record->numbers = run.numbers;
        record->pattern = run.pattern;
    } else {
        cells->length -= bytes;
        record->other_numbers += run.numbers;
    }
    return (struct run){.field_is_filled = true};
}

static struct run take_word(struct record_reader *reader, struct record *record, struct run run,
                            struct token word)
{
    size_t length = (size_t)(reader->lexer.at - word.start);
    if (record->words++ == 0) {
        record->word = lexer_excerpt(&reader->lexer, word);
        record->has_caption = run.numbers == 0 && length >= 3 && !text_is_digit(*word.start);
    }

    /* A lone x may stand for a hole, so it takes a field: rows then differ in their patterns. */
    size_t field = length == 1 ? run.field + 1 : 0;
    run = end_run(reader->cells, record, run);
    run.field = field;
    return run;
}

bool record_read(struct record_reader *reader, struct record *record)
{
    struct lexer *lexer = &reader->lexer;
    *record = (struct record){.line = lexer->line, .spelling = -1};
    if (lexer->at == lexer->end)
        return false;

    bool in_group = false, captioned = false;
    size_t delimiters = 0;
    struct run run = {.field_is_filled = reader->framed};
    for (bool ended = false; !ended;) {
        struct token token = lexer_next(lexer);
        if (token.kind == TOKEN_NUMBER) {
            add_cell(reader->cells, &run, grid_cell(token.value));
            delimiters += add_plain_numbers(reader, &run);
        } else if (token.kind == TOKEN_DELIMITER && token.value == reader->delimiter) {
            if (!run.field_is_filled && reader->keeps_blanks)
                add_cell(reader->cells, &run, KNIGHT_EMPTY_CELL);
            run.field += !run.field_is_filled;
            run.field_is_filled = false;
            delimiters++;
        } else if (token.kind == TOKEN_EMPTY) {
            add_cell(reader->cells, &run, KNIGHT_EMPTY_CELL);
            record->spelling = token.value;
        } else if (token.kind == TOKEN_WORD || token.kind == TOKEN_SQUARE) {
            run = take_word(reader, record, run, token);
        } else if ((token.kind == TOKEN_COLON && record->words > 0 && !captioned) ||
                   (token.kind == TOKEN_OPEN && reader->bracketed)) {
            captioned |= token.kind == TOKEN_COLON;
            in_group |= token.kind == TOKEN_OPEN;
            record->line = lexer->line;
            run = end_run(reader->cells, record, run);
        } else if (token.kind == TOKEN_COLON && token.value == '=' && run.width >= 3) {
            run = end_run(reader->cells, record, run); /* the row's sum follows */
        } else if (token.kind == TOKEN_CLOSE && reader->bracketed) {
            ended = run.width >= 2;
            in_group = false;
        } else {
            run.field += token.kind == TOKEN_MARK && !in_group;
            record->has_rule |= token.kind == TOKEN_RULE;
            ended = token.kind == TOKEN_END || (token.kind == TOKEN_NEWLINE && !in_group) ||
                    (token.kind == TOKEN_DELIMITER && token.value == reader->row_end);
        }
    }
    if (reader->keeps_blanks && delimiters > 0 && !reader->framed && !run.field_is_filled)
        add_cell(reader->cells, &run, KNIGHT_EMPTY_CELL);
    end_run(reader->cells, record, run);
    record->has_caption |= captioned;
    record->delimiters = delimiters;
    return true;
}
