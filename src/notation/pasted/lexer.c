#include "notation/pasted/lexer.h"

#include <strings.h>

#include "base/number_read.h"
#include "notation/pasted/glyph.h"
#include "notation/square.h"

enum { BYTES_BETWEEN_PAUSES = 16384, MAX_DIGITS = 400 };

static void set_pause(struct lexer *lexer, const char *at)
{
    lexer->pause = lexer->end - at > BYTES_BETWEEN_PAUSES ? at + BYTES_BETWEEN_PAUSES : lexer->end;
}

struct lexer lexer_start(const char *text, struct pace *pace)
{
    struct lexer lexer = {
        .text = text, .at = text, .end = text + strlen(text), .pace = pace, .line = 1};
    set_pause(&lexer, text);
    return lexer;
}

/* False at the end of the text, or if the lexer has been told to stop. */
static bool may_read(struct lexer *lexer, const char *at)
{
    if (at < lexer->pause)
        return true;
    if (at == lexer->end || pace_should_stop(lexer->pace))
        return false;
    set_pause(lexer, at);
    return true;
}

static char glyph_before(const struct lexer *lexer, const char *at)
{
    if (at == lexer->text || at == lexer->colour_end)
        return '\n';
    const char *start = at - 1;
    while (start > lexer->text && at - start < 4 && (*start & 0xC0) == 0x80)
        start--;
    return glyph_at(start).as;
}

static bool is_alphanumeric(char c)
{
    return text_is_letter(c) || text_is_digit(c);
}

static const char *end_of_word(struct lexer *lexer, const char *at)
{
    for (struct glyph glyph; may_read(lexer, at) && is_alphanumeric((glyph = glyph_at(at)).as);)
        at += glyph.length;
    return at;
}

static const char *skip_digits(const char *at)
{
    for (int count = 0; count < MAX_DIGITS && text_is_digit(*at); count++)
        at++;
    return at;
}

/* Whether a number's whole part, fraction or exponent is too long to read without a pause. */
static bool is_endless(const char *digits)
{
    const char *at = skip_digits(digits);
    if (*at == '.')
        at = skip_digits(at + 1);
    if ((*at | 0x20) == 'e')
        at = skip_digits(at + 1 + (at[1] == '-' || at[1] == '+'));
    return text_is_digit(*at);
}

static struct token finish(struct lexer *lexer, const char *end, enum token_kind kind,
                           int64_t value)
{
    struct token token = {.kind = kind, .value = value, .start = lexer->at};
    lexer->at = end;
    return token;
}

/* The end of a date or a time that starts here, or null. Its parts are not cells. */
static const char *end_of_stamp(const struct lexer *lexer, const char *start)
{
    static const char *const shapes[] = {"0000-00-00", "0000/00/00", "00/00/0000", "00-00-0000",
                                         "00:00:00"};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        const char *shape = shapes[i], *at = start;
        for (; *shape && (*shape == '0' ? text_is_digit(*at) : *at == *shape); shape++)
            at++;

        /* Within a longer chain, such as 01:04:07:10, they are cells after all. */
        char joint = shapes[i][strspn(shapes[i], "0")];
        if (!*shape && !text_is_digit(*at) && *at != joint && glyph_before(lexer, start) != joint)
            return at;
    }
    return NULL;
}

static struct token read_number(struct lexer *lexer, const char *digits)
{
    bool negative = digits != lexer->at;
    if (is_endless(digits))
        return finish(lexer, end_of_word(lexer, digits), TOKEN_WORD, 0);
    struct number number = number_read(digits);
    const char *end = number.end;
    const char *stamp_end =
        *end == '-' || *end == '/' || *end == ':' ? end_of_stamp(lexer, digits) : NULL;
    if (stamp_end)
        return finish(lexer, stamp_end, TOKEN_WORD, 0);
    if (lexer->decimal_comma && end[0] == ',' && end[1] == '0')
        end += 1 + strspn(end + 1, "0");

    /* 3x4 is a word, and so is the -1- with which some programs mark the start. */
    const char *word_end = end_of_word(lexer, end);
    if (number.kind != NUMBER_INTEGER || word_end != end || (negative && *end == '-'))
        return finish(lexer, word_end, TOKEN_WORD, 0);
    return finish(lexer, end, TOKEN_NUMBER, negative ? -number.value : number.value);
}

/* Reads e4, Ne4 or Nxe4, and returns its end; null if there is none. */
static const char *read_square(const char *at, struct token *token)
{
    at += strchr("NnSK", *at) && text_is_letter(at[1]);
    at += *at == 'x' && text_is_letter(at[1]);
    return square_read_name(at, &token->column, &token->value);
}

static bool means_empty(const char *word, size_t length)
{
    static const char *const words[] = {"null", "none", "nil", "nan", "na"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (strlen(words[i]) == length && strncasecmp(word, words[i], length) == 0)
            return true;
    return false;
}

/* A long word is passed more than once, and each pass needs its pauses. */
static void go_back(struct lexer *lexer, const char *word_end)
{
    if (word_end - lexer->at > BYTES_BETWEEN_PAUSES)
        set_pause(lexer, lexer->at);
}

static struct token read_word(struct lexer *lexer)
{
    struct token square = {.kind = TOKEN_SQUARE, .start = lexer->at};
    if (!lexer->squares_end || lexer->at >= lexer->squares_end) {
        const char *end = end_of_word(lexer, lexer->at), *at = lexer->at;
        go_back(lexer, end);
        while (at && at < end)
            at = may_read(lexer, at) ? read_square(at, &square) : NULL;
        if (!at && end[0] == '/' && text_is_digit(end[1])) /* a spreadsheet's #DIV/0! is no 0 */
            end = end_of_word(lexer, end + 1);
        if (!at)
            return finish(lexer, end,
                          means_empty(lexer->at, (size_t)(end - lexer->at)) ? TOKEN_EMPTY
                                                                            : TOKEN_WORD,
                          SPELLED_OTHERWISE);
        lexer->squares_end = end;
        go_back(lexer, end);
    }
    lexer->at = lexer->pace->stopped ? lexer->end : read_square(lexer->at, &square);
    return square;
}

/* Whether this is the dot of Lisp's (6 . 4). */
static bool joins_a_pair(const struct lexer *lexer, const char *dot)
{
    const char *before = dot - 1;
    if (dot - lexer->text < 3 || *before != ' ' || !text_is_digit(before[-1]) || dot[1] != ' ' ||
        *skip_digits(dot + 2 + (dot[2] == '-')) != ')')
        return false;
    while (--before > lexer->text && text_is_digit(*before))
        continue;
    return *before == '(';
}

/* Whether dashes have the colon of Markdown's |:--|, as against that of 1:-:3. */
static bool sets_alignment(const struct lexer *lexer, const char *start, const char *end)
{
    return (glyph_before(lexer, start) == ':' &&
            strchr("| \r\n", glyph_before(lexer, start - 1))) ||
           (*end == ':' && strchr("| \r\n", end[1]));
}

/* A run of one symbol. Its meaning depends on what it touches; TOKEN_END stands for none. */
static struct token read_symbols(struct lexer *lexer, char symbol)
{
    const char *end = lexer->at;
    int64_t count = 0;
    for (; may_read(lexer, end) && glyph_at(end).as == symbol; count++)
        end += glyph_at(end).length;
    char before = glyph_before(lexer, lexer->at), after = glyph_at(end).as;
    bool follows_text = is_alphanumeric(before) || strchr(")]}", before);
    bool touches_text = follows_text || is_alphanumeric(after);
    if (symbol == '<' && (after == '-' || after == '=' || *lexer->at != '<'))
        return finish(lexer, end + strspn(end, "-="), TOKEN_ARROW, -1);
    if (symbol == '>' || ((symbol == '-' || symbol == '=') && after == '>'))
        return finish(lexer, end + (symbol != '>' ? glyph_at(end).length : 0), TOKEN_ARROW, 1);
    if (symbol == '-' && count == 1 && text_is_digit(after) && !follows_text)
        return read_number(lexer, end);
    if (symbol == '=' && count == 1)
        return finish(lexer, end, TOKEN_COLON, '=');
    if (touches_text || strchr("/\\!~", symbol) ||
        (symbol == '.' && joins_a_pair(lexer, lexer->at)))
        return finish(lexer, end, TOKEN_END, 0);
    if (symbol == '=' || (symbol == '+' && (after == '-' || before == '-' || *lexer->at != '+')) ||
        (symbol == '-' ? sets_alignment(lexer, lexer->at, end) : count > (symbol == '_' ? 2 : 3)))
        return finish(lexer, end, TOKEN_RULE, 0);
    if (symbol == '-')
        return finish(lexer, end, TOKEN_EMPTY,
                      (count < MAX_DASHES ? count : MAX_DASHES) +
                          (before == '|' && after == '|' ? SPELLED_BETWEEN_BARS : 0));
    if (symbol == '.' || symbol == '_')
        return finish(lexer, end, symbol == '.' && count == 3 ? TOKEN_WORD : TOKEN_EMPTY,
                      SPELLED_OTHERWISE);
    return finish(lexer, end, TOKEN_MARK, 0);
}

struct token lexer_read(struct lexer *lexer)
{
    while (may_read(lexer, lexer->at)) {
        struct glyph glyph = glyph_at(lexer->at);
        const char *after = lexer->at + glyph.length;
        if (text_is_digit(glyph.as))
            return read_number(lexer, lexer->at);
        if (text_is_letter(glyph.as))
            return read_word(lexer);
        if (glyph.as == '\n' || glyph.as == '\r') {
            lexer->line++;
            return finish(lexer, after + (glyph.as == '\r' && *after == '\n'), TOKEN_NEWLINE, 0);
        }
        if (glyph.as == '\033' && *after == '[') { /* a terminal's colours */
            after += 1 + strspn(after + 1, "0123456789;");
            lexer->at = lexer->colour_end = after + text_is_letter(*after);
            continue;
        }
        if (strchr(",;|&\t", glyph.as))
            return finish(lexer, after, TOKEN_DELIMITER, glyph.as);
        if (strchr("([{", glyph.as) || (*lexer->at == '<' && text_is_digit(*after)))
            return finish(lexer, after, TOKEN_OPEN, 0);
        if (strchr(")]}", glyph.as) ||
            (*lexer->at == '>' && text_is_digit(glyph_before(lexer, lexer->at)) &&
             !text_is_letter(*after)))
            return finish(lexer, after, TOKEN_CLOSE, 0);
        if (glyph.as == ':')
            return finish(lexer, after, TOKEN_COLON, 0);
        if (glyph.as <= ' ' || strchr("\"'`", glyph.as)) {
            lexer->at = after;
            continue;
        }
        struct token token = read_symbols(lexer, glyph.as);
        if (token.kind != TOKEN_END)
            return token;
    }
    lexer->at = lexer->end;
    return (struct token){.kind = TOKEN_END, .start = lexer->at};
}

struct excerpt lexer_excerpt(const struct lexer *lexer, struct token token)
{
    return text_excerpt(token.start, (size_t)(lexer->at - token.start));
}
