/* Recognises the shape by a census of the text's beginning: whatever most of the tokens belong to.
 * The readers then hold the whole text to that shape. */
#include "notation/pasted/layout.h"

#include <strings.h>

#include "notation/grid.h"

enum { CENSUS_BYTES = 32768 };

/* Cells that stand together, by one idea of together. */
struct group {
    size_t cells, numbers;
    size_t paired; /* numbers so far in groups of exactly two */
};

struct line {
    size_t squares, numbers, empties, words;
    size_t run, longest_run; /* of numbers that no word or square breaks */
    int64_t first;
    size_t bars;
    bool begins_with_bar, ends_with_bar;
    bool names_row;
    bool names_column; /* its last word did, with at most one before it */
};

struct census {
    struct line line;

    /* Squares, or numbers? Each line votes for one. */
    size_t square_votes, number_votes;

    /* Pairs, or rows? Most numbers are in twos, by one of four ideas of a group. */
    size_t numbers; /* but for the numbers of moves */
    int64_t least, most, sum;
    struct group by_commas, by_breaks, by_lines, in_brackets;
    size_t counting_lines, other_lines; /* of numbers: three that begin with the line's count */
    int64_t next_count;
    bool columns_first;

    /* Rows in brackets, or on lines? And what divides the cells? */
    size_t bracket_groups, bracketed_cells;
    bool group_is_open, nests;
    size_t bars, unframed_bars; /* in the last line with any, and in one with none at its ends */
    size_t delimiters[128], commas_before_zero, inner_commas;
};

static void end_group(struct group *group)
{
    group->paired += group->cells == 2 && group->numbers == 2 ? 2 : 0;
    group->cells = group->numbers = 0;
}

static void end_brackets(struct census *census)
{
    if (census->group_is_open && census->in_brackets.cells >= 2) {
        census->bracket_groups++;
        census->bracketed_cells += census->in_brackets.cells;
    }
    if (!census->group_is_open)
        census->in_brackets.cells = 0;
    end_group(&census->in_brackets);
}

static void end_line(struct census *census)
{
    struct line line = census->line;
    end_group(&census->by_lines);
    size_t cells = line.longest_run + (line.numbers > 0 && line.squares == 0 ? line.empties : 0);
    if (cells >= 2 && line.words < cells && line.squares <= 2 * cells)
        census->number_votes += cells;
    else
        census->square_votes += line.squares;
    if (line.words == 0 && line.numbers > 0) {
        bool counts =
            line.numbers == 3 && line.empties == 0 &&
            (census->counting_lines > 0 ? line.first == census->next_count : line.first <= 1);
        census->counting_lines += counts;
        census->other_lines += !counts;
        census->next_count = line.first + 1;
    }
    if (line.bars > 0)
        census->bars = line.bars;
    if (line.bars > 0 && !line.begins_with_bar && !line.ends_with_bar)
        census->unframed_bars = line.bars;
    census->line = (struct line){0};
}

static void count_cell(struct census *census, bool is_number)
{
    struct group *groups[] = {&census->by_commas, &census->by_breaks, &census->by_lines,
                              &census->in_brackets};
    for (size_t i = 0; i < sizeof groups / sizeof groups[0]; i++) {
        groups[i]->cells++;
        groups[i]->numbers += is_number;
    }
}

static void count_number(struct census *census, const struct lexer *lexer, int64_t value)
{
    struct line *line = &census->line;
    line->first = line->numbers++ == 0 ? value : line->first;
    line->longest_run = ++line->run > line->longest_run ? line->run : line->longest_run;
    if (lexer_after_ordinal(lexer) && !census->group_is_open) {
        end_group(&census->by_breaks);
        return;
    }
    count_cell(census, true);
    value = grid_cell(value);
    census->least = census->numbers == 0 || value < census->least ? value : census->least;
    census->most = census->numbers++ == 0 || value > census->most ? value : census->most;
    census->sum += value;
    if (lexer->at[0] == ',' && text_is_digit(lexer->at[1])) {
        census->inner_commas++;
        census->commas_before_zero += !text_is_digit(lexer->at[1 + strspn(lexer->at + 1, "0")]);
    }
}

/* A heading such as step,col,row, or a pair such as {"col": 2, "row": 1}, gives the order. */
static void count_word(struct census *census, const char *word)
{
    struct line *line = &census->line;
    census->columns_first |= line->names_column && strcasecmp(word, "row") == 0;
    line->names_row |= strcasecmp(word, "row") == 0;
    line->names_column = line->words++ <= 1 && !line->names_row &&
                         (strcasecmp(word, "col") == 0 || strcasecmp(word, "column") == 0);
    line->run = 0;
}

static bool is_delimiter(struct token token, char which)
{
    return token.kind == TOKEN_DELIMITER && token.value == which;
}

static void count_token(struct census *census, const struct lexer *lexer, struct token token,
                        struct token before)
{
    bool is_space = token.kind == TOKEN_NEWLINE || is_delimiter(token, '\t');
    if (!is_delimiter(token, ',') && !is_delimiter(before, ',') &&
        !(is_space && census->group_is_open))
        end_group(&census->by_commas);
    if (token.kind == TOKEN_NEWLINE || token.kind == TOKEN_ARROW || is_delimiter(token, ';'))
        end_group(&census->by_breaks);
    if (token.kind != TOKEN_NEWLINE)
        census->line.ends_with_bar = is_delimiter(token, '|');
    switch (token.kind) {
    case TOKEN_NUMBER:
        count_number(census, lexer, token.value);
        break;
    case TOKEN_EMPTY:
        census->line.empties++;
        count_cell(census, false);
        break;
    case TOKEN_DELIMITER:
        census->delimiters[token.value]++;
        census->line.bars += token.value == '|';
        census->line.begins_with_bar |= token.value == '|' && before.kind == TOKEN_NEWLINE;
        if (is_delimiter(before, (char)token.value) && !census->group_is_open) /* a blank cell */
            count_cell(census, false);
        break;
    case TOKEN_SQUARE:
        census->line.squares++;
        census->line.run = 0;
        break;
    case TOKEN_WORD:
        count_word(census, lexer_excerpt(lexer, token).text);
        break;
    case TOKEN_OPEN:
        census->nests |=
            census->group_is_open && before.kind != TOKEN_NUMBER && census->in_brackets.cells == 0;
        census->group_is_open = true;
        census->in_brackets.cells = census->in_brackets.numbers = 0;
        break;
    case TOKEN_CLOSE:
        end_brackets(census);
        census->group_is_open = false;
        break;
    case TOKEN_NEWLINE:
        end_line(census);
        break;
    default:
        break;
    }
}

/* Bars and semicolons win with half as many: commas may be decimal, and tabs indentation. */
static char commonest_delimiter(const struct census *census)
{
    char commonest = 0;
    size_t most = 0;
    for (const char *candidate = "|;&,\t"; *candidate; candidate++) {
        size_t weight = census->delimiters[(size_t)*candidate] * (strchr("|;", *candidate) ? 2 : 1);
        if (weight > most) {
            commonest = *candidate;
            most = weight;
        }
    }
    return commonest;
}

/* Two columns of numbers are pairs, unless they are each number once, as a narrow grid's are. */
static bool is_each_number_once(const struct census *census)
{
    int64_t count = (int64_t)census->numbers;
    return count >= 4 && (census->least == 0 || census->least == 1) &&
           census->most - census->least + 1 == count &&
           2 * census->sum == count * (census->least + census->most);
}

struct layout layout_of(struct lexer lexer)
{
    struct census census = {0};
    struct token token, before = {.kind = TOKEN_NEWLINE};
    while ((token = lexer_read(&lexer)).kind != TOKEN_END && lexer.at - lexer.text < CENSUS_BYTES) {
        count_token(&census, &lexer, token, before);
        before = token;
    }
    end_group(&census.by_commas);
    end_group(&census.by_breaks);
    end_brackets(&census);
    end_line(&census);

    struct layout layout = {.delimiter = commonest_delimiter(&census),
                            .columns_first = census.columns_first};
    size_t most = census.numbers / 2;
    layout.bars_only_divide = census.unframed_bars == census.bars;
    layout.decimal_comma =
        census.inner_commas >= 4 && census.commas_before_zero == census.inner_commas;
    layout.bracketed =
        census.bracketed_cells > most &&
        (census.bracket_groups >= 2 || census.nests || census.in_brackets.paired > 0);
    layout.numbered_lines =
        !layout.bracketed && census.counting_lines >= 4 && census.other_lines <= 1;
    bool paired = layout.bracketed
                      ? census.in_brackets.paired > census.bracketed_cells / 2
                      : census.by_commas.paired > most || census.by_breaks.paired > most ||
                            census.by_lines.paired > most;
    if (census.square_votes > census.number_votes)
        layout.shape = SHAPE_SQUARES;
    else if (layout.numbered_lines ||
             (paired && !layout.decimal_comma && !is_each_number_once(&census)))
        layout.shape = SHAPE_PAIRS;
    return layout;
}
