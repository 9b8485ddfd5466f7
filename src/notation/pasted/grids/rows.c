/* Reads what the lists have left as records: rows of cells, which end at line ends, brackets and
 * semicolons. Titles and rules become gaps between them. */
#include "notation/pasted/grids/grids.h"

/* Fewer cells together may be a part of a sentence. A word of fewer letters may be a label. */
enum { LONG_RUN = 3, LONG_WORD = 3 };

/* Cells that no word breaks, among the reader's values. */
struct run {
    uint32_t start, count, written, numbers;
};

/* A record as it is being read. Its cells will be those of its longest run. */
struct phrase {
    struct record record;
    struct run run, best;
    struct token before; /* the last token; TOKEN_END at the start */
    struct token word;   /* the first after a cell, or else the last */
    size_t numbers, words, delimiters, semicolons;
    size_t blanks; /* cells that are empty, but for dashes, which may be a border */
    bool has_rule, has_list, has_two_runs;
};

struct row_reader {
    struct reader *reader;
    struct lexer lexer; /* it ends where the next list begins, if there is one */
    const struct pasted_tour *next_list;
    struct phrase phrase;
    size_t depth;        /* of the open groups, which are brackets that hold rows */
    const char *aside;   /* the end of the last bracket that holds none */
    bool joins_lines;    /* the open group is one row of several, however many lines it takes */
    bool is_after_group; /* one has closed on this line */
    bool may_be_sibling; /* and nothing but delimiters and line ends has come since */
    bool is_under_heading;
    uint8_t gap; /* since the last record */
};

static void add_cell(struct row_reader *rows, int32_t cell)
{
    buffer_add(rows->reader->values, &cell, sizeof cell);
    rows->phrase.blanks += cell == CELL_BLANK;
    rows->phrase.run.count++;
    rows->phrase.run.written += cell_is_written(cell);
    rows->phrase.run.numbers += cell_is_number(cell);
}

/* Keeps the longer run as the best. In "Row 3: - - -" that is the dashes, and not the 3. But a run
 * with no number never replaces one with several. */
static void end_run(struct phrase *phrase)
{
    struct run *run = &phrase->run, *best = &phrase->best;
    phrase->numbers += run->numbers;
    phrase->has_two_runs |= run->numbers >= LONG_RUN && best->numbers >= LONG_RUN;
    if (best->written == 0 ||
        (run->written > best->written && (run->numbers > 0 || best->numbers <= 1)))
        *best = *run;
    *run = (struct run){.start = run->start + run->count};
}

/* A line of prose is a row that went wrong if it has more numbers than words, and a word stands
 * among several of them, fills a field, or could be a mistyped number. */
static bool is_mistyped_row(const struct phrase *phrase)
{
    const char *word = phrase->word.start;
    return phrase->words > 0 && phrase->numbers > phrase->words && !phrase->has_list &&
           ((phrase->numbers >= LONG_RUN && phrase->best.numbers < phrase->numbers) ||
            phrase->delimiters >= 2 || word + strcspn(word, "0123456789.") < phrase->word.end);
}

/* A title stands between records. On a record's own line or in brackets, it is only a caption. */
static void add_title(struct row_reader *rows, bool is_caption)
{
    const struct phrase *phrase = &rows->phrase;
    if (!is_caption && !phrase->has_list)
        skip_line(rows->reader, phrase->record.line);
    rows->gap = add_gaps(rows->gap, is_caption || rows->depth > 0 ? GAP_BLANK : GAP_TITLE);
    rows->is_under_heading =
        phrase->has_list || (phrase->words >= 2 && phrase->numbers == 0 &&
                             (!phrase->record.has_long_word || phrase->delimiters >= 2));
}

static void add_record(struct row_reader *rows, bool is_broken)
{
    const struct phrase *phrase = &rows->phrase;
    struct record record = phrase->record;
    record.start = phrase->best.start;
    record.count = phrase->best.count;
    record.has_unwritten_cells = phrase->best.written < phrase->best.count;
    record.has_empty_cells = phrase->best.numbers < phrase->best.written;
    record.is_broken = is_broken;
    record.words = /* the mask shows the compiler that it fits */
        (phrase->words < MAX_RECORD_WORDS ? phrase->words : MAX_RECORD_WORDS) & MAX_RECORD_WORDS;
    record.is_under_heading = rows->is_under_heading;
    record.gap = rows->gap;
    if (phrase->words > 0 && phrase->best.numbers == 0 && record.dashes <= 2)
        record.dashes = 0; /* with a label, they cannot be a border */
    buffer_add(&rows->reader->records, &record, sizeof record);
    rows->phrase.record.start = record.start + record.count;
    rows->gap = 0;
    rows->is_under_heading = false;
}

/* A caption stands before or after a group, on its line. */
static void end_phrase(struct row_reader *rows, bool is_caption)
{
    struct phrase *phrase = &rows->phrase;
    const struct run *best = &phrase->best;
    if (phrase->before.kind == TOKEN_END)
        return;
    if (phrase->before.kind == TOKEN_DELIMITER && rows->depth == 0)
        add_cell(rows, CELL_BLANK);
    end_run(phrase);
    is_caption |= rows->is_after_group;

    /* Among clues, empty cells show a row as numbers do. */
    const struct pasted_options *options = rows->reader->options;
    bool is_row_of_clues =
        options->is_clues && phrase->blanks > 0 && phrase->blanks + phrase->numbers > phrase->words;

    /* A row of a spreadsheet may be a label and blanks, as in b,,,7 or c,,, */
    bool is_label_and_blanks =
        !phrase->record.has_long_word && best->count >= LONG_RUN && phrase->words == 1;
    bool is_prose =
        phrase->has_list ||
        (best->written < LONG_RUN && (is_caption || (phrase->words > 0 && !is_label_and_blanks)));

    /* A lone dot or dash is a row only in a grid that is said to have one column. */
    bool may_be_one_cell =
        is_row_of_clues ||
        (options->columns == 1 && options->form == PASTED_GRID && phrase->record.dashes <= 2);
    bool is_rule = phrase->numbers + phrase->words == 0 && !phrase->record.is_in_picture &&
                   (phrase->has_rule || is_prose || (best->count <= 1 && !may_be_one_cell));
    bool loses_numbers =
        phrase->has_two_runs || phrase->numbers - (is_prose ? 0 : best->numbers) > A_FEW_NUMBERS;
    if (loses_numbers)
        unreadable_record(rows->reader, &phrase->record,
                          "has many numbers among words, so it may be a tour or a part of one; "
                          "mend it, or remove it");
    if (is_rule)
        rows->gap = add_gaps(rows->gap, is_caption ? 0 : GAP_RULE);
    else if (is_prose && !is_mistyped_row(phrase) && !is_row_of_clues)
        add_title(rows, is_caption);
    else
        add_record(rows, is_prose || loses_numbers);
    rows->reader->values->length = phrase->record.start * sizeof(int32_t);
    *phrase = (struct phrase){0};
}

/* A word ends a run, unless it comes first as a label. A symbol before it begins a comment. */
static void add_word(struct row_reader *rows, const struct token *word)
{
    struct phrase *phrase = &rows->phrase;
    if (phrase->before.kind == TOKEN_MARK && phrase->run.count > 0) {
        phrase->run.count--;
        rows->reader->values->length -= sizeof(int32_t);
    }
    phrase->word = phrase->best.written == 0 ? *word : phrase->word;
    phrase->words++;
    phrase->has_list |= word->kind == TOKEN_LIST;
    phrase->record.has_long_word |=
        word->kind != TOKEN_NAME && word->end - word->start >= LONG_WORD;
    if (phrase->run.written + phrase->best.written > 0)
        end_run(phrase);
}

/* A label takes a place if a delimiter follows it. In brackets, a line that begins with a delimiter
 * merely goes on from the line before. The first semicolon ends a row if cells were divided in
 * another way before it, as in [1 4 7; 12 9 2]. */
static bool add_delimiter(struct row_reader *rows, const struct token *token)
{
    struct phrase *phrase = &rows->phrase;
    const struct token *before = &phrase->before;
    if (before->kind == TOKEN_END ? rows->depth == 0
                                  : before->kind == token->kind && before->value == token->value)
        add_cell(rows, CELL_BLANK);
    else if (before->start == phrase->word.start && phrase->best.written == 0)
        add_cell(rows, CELL_LABEL);
    phrase->delimiters++;
    phrase->record.has_bars |= token->value == '|';
    bool is_divided =
        phrase->run.written >= 2 || (rows->reader->options->is_clues && phrase->delimiters > 1);
    return token->value == ';' && phrase->semicolons++ == 0 && is_divided && phrase->words == 0;
}

/* This is nearly all of a large grid. */
static void add_plain_numbers(struct row_reader *rows)
{
    enum { BATCH = 1024 };
    struct buffer *values = rows->reader->values;
    int32_t *room = (int32_t *)(void *)buffer_reserve(values, BATCH * sizeof *room);
    uint32_t count =
        room ? (uint32_t)lexer_plain_numbers(&rows->lexer, room, BATCH, rows->joins_lines) : 0;
    values->length += count * sizeof *room;
    rows->phrase.run.count += count;
    rows->phrase.run.written += count;
    rows->phrase.run.numbers += count;
}

static void add_to_phrase(struct row_reader *rows, const struct token *token)
{
    struct phrase *phrase = &rows->phrase;
    struct record *record = &phrase->record;
    bool starts_line = token->line != record->last_line, ends_row = false;
    if (phrase->before.kind == TOKEN_END) {
        *record =
            (struct record){(uint32_t)(token->start - rows->reader->text), token->line,
                            .start = count_values(rows->reader), .is_in_brackets = rows->depth > 0,
                            .is_in_picture = token->kind == TOKEN_PICTURE_ROW};
        phrase->run.start = phrase->best.start = record->start;
    }
    record->last_line = token->line;
    switch (token->kind) {
    case TOKEN_NUMBER:
        add_cell(rows, token->value);
        if (phrase->run.count > A_FEW_NUMBERS)
            add_plain_numbers(rows);
        break;
    case TOKEN_EMPTY:
        add_cell(rows, KNIGHT_EMPTY_CELL);
        record->dashes = (uint8_t)token->value;
        phrase->blanks += token->value == 0;
        break;
    case TOKEN_MARK: /* in brackets, a line may begin with the mark of a comment */
        if (rows->depth == 0 || !starts_line || *token->end != ' ')
            add_cell(rows, CELL_MARK);
        record->has_marks = true;
        break;
    case TOKEN_COLON: /* after a caption, or before a row's sum */
        if (phrase->words > 0 || (*token->start == '=' && phrase->run.written >= LONG_RUN))
            end_run(phrase);
        break;
    case TOKEN_DELIMITER:
        ends_row = add_delimiter(rows, token);
        break;
    case TOKEN_WORD:
    case TOKEN_NAME:
    case TOKEN_LIST:
        add_word(rows, token);
        break;
    default:
        phrase->has_rule |= token->kind == TOKEN_RULE;
    }
    if (!ends_row || !rows->reader->options->is_clues) /* or it would add a blank cell */
        phrase->before = *token;
    rows->may_be_sibling &= token->kind == TOKEN_DELIMITER;
    if (ends_row)
        end_phrase(rows, false);
}

static bool is_followed_by_bracket(const char *at)
{
    at += strspn(at, " ,;\t\r");
    at += *at == '\n';
    return strspn(at + strspn(at, " \t"), "([{") > 0;
}

/* A bracket is only an aside if it holds one cell, which changes nothing, or if it holds two that
 * are no row of several, or the few arguments of a call. Those are read as one word. */
static bool is_aside(struct row_reader *rows, struct token *open)
{
    enum { FURTHEST_LOOK = 32, START_AND_END = 4 };
    bool is_call = *open->start == '(' && rows->phrase.before.end == open->start;
    struct lexer ahead = rows->lexer;
    size_t cells = 0, depth = 1, most = is_call ? START_AND_END : 2;
    for (int i = 0; i < FURTHEST_LOOK && depth > 0 && cells <= most; i++) {
        enum token_kind kind = lexer_next(&ahead).kind;
        cells += kind == TOKEN_NUMBER || kind == TOKEN_EMPTY || kind == TOKEN_MARK ||
                 (kind == TOKEN_DELIMITER && rows->may_be_sibling);
        depth += (size_t)((kind == TOKEN_OPEN) - (kind == TOKEN_CLOSE));
    }
    if (depth > 0 || (cells == 2 && (rows->may_be_sibling || (rows->phrase.words == 0 &&
                                                              is_followed_by_bracket(ahead.at)))))
        return false;
    rows->aside = ahead.at;
    if (cells > 1) {
        *open = (struct token){TOKEN_WORD, .line = open->line, open->start, ahead.at};
        rows->lexer = ahead;
        rows->phrase.numbers += cells;
    }
    return true;
}

/* One of several groups is one row. In a group that stands alone, as a flat array in C does, each
 * line is a row. */
static void open_group(struct row_reader *rows)
{
    const char *bracket =
        rows->may_be_sibling ? "" : rows->lexer.at + strcspn(rows->lexer.at, "()[]{}");
    end_phrase(rows, true);
    rows->joins_lines = rows->may_be_sibling || (*bracket && strchr(")]}", *bracket) &&
                                                 is_followed_by_bracket(bracket + 1));
    rows->is_after_group = rows->may_be_sibling = false;
    rows->depth++;
}

/* A row in brackets is no further from the next than a line would be. */
static void close_group(struct row_reader *rows)
{
    end_phrase(rows, false);
    rows->gap = add_gaps(rows->gap, rows->joins_lines ? 0 : GAP_BLANK);
    rows->depth--;
    rows->joins_lines = false;
    rows->is_after_group = rows->may_be_sibling = true;
}

static void end_line(struct row_reader *rows, bool is_blank)
{
    if (!rows->joins_lines || is_blank)
        end_phrase(rows, false);
    rows->is_after_group = false;
    if (is_blank) {
        rows->gap = add_gaps(rows->gap, GAP_BLANK);
        rows->depth = 0; /* so that a stray bracket in prose does no harm */
        rows->joins_lines = rows->may_be_sibling = rows->is_under_heading = false;
    }
}

/* All that a list has read is one token. */
static struct token next_token(struct row_reader *rows)
{
    struct reader *reader = rows->reader;
    const struct pasted_tour *list = rows->next_list;
    bool has_list = list < first_tour(reader) + count_tours(reader);
    rows->lexer.end = reader->text + (has_list ? list->start : reader->length);
    struct token token = lexer_next(&rows->lexer);
    if (token.kind == TOKEN_END && has_list) {
        token.kind = TOKEN_LIST;
        token.end = rows->lexer.at = reader->text + list->end;
        rows->lexer.line = list->last_line;
        rows->next_list++;
    }
    return token;
}

void read_records(struct reader *reader)
{
    struct row_reader rows = {reader, lexer_at(reader, reader->text), first_tour(reader),
                              .aside = reader->text};
    rows.lexer.has_decimal_commas = reader->has_decimal_commas;
    for (struct token token = {.kind = TOKEN_NEWLINE};
         token.kind != TOKEN_END && !reader->values->status && !reader->records.status;) {
        bool starts_line = token.kind == TOKEN_NEWLINE;
        token = next_token(&rows);
        if (token.kind == TOKEN_NEWLINE || token.kind == TOKEN_END)
            end_line(&rows, starts_line || token.kind == TOKEN_END);
        else if (token.kind == TOKEN_OPEN && token.start >= rows.aside && !is_aside(&rows, &token))
            open_group(&rows);
        else if (token.kind == TOKEN_CLOSE && token.start >= rows.aside && rows.depth > 0)
            close_group(&rows);
        else if (token.kind != TOKEN_JOINT)
            add_to_phrase(&rows, &token);
    }
    check_room(reader, reader->values, MAX_VALUES, "numbers");
    check_room(reader, &reader->records, MAX_ROWS, "rows");
}
