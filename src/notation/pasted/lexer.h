/* Splits pasted text into tokens, and drops decoration: spaces, quotes, emphasis and the like. */
#ifndef NOTATION_PASTED_LEXER_H
#define NOTATION_PASTED_LEXER_H

#include "base/eight_bytes.h"
#include "base/text.h"
#include "knight/context.h"

enum token_kind {
    TOKEN_END,
    TOKEN_NEWLINE,
    TOKEN_NUMBER,    /* a whole number */
    TOKEN_EMPTY,     /* dashes, a dot or null; `value` tells one spelling from another */
    TOKEN_SQUARE,    /* e4, with its rank in `value` */
    TOKEN_WORD,      /* anything else with letters or digits in it, fractions too */
    TOKEN_DELIMITER, /* `value` is one of , ; | & and tab */
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_COLON, /* or, with `value` set, an equals sign: what ends a caption */
    TOKEN_ARROW, /* `value` is 1 for forwards and -1 for backwards */
    TOKEN_RULE,  /* a piece of a horizontal border */
    TOKEN_MARK   /* a symbol that stands alone */
};

/* Spellings of an empty cell: a run of dashes is its length. */
enum { SPELLED_OTHERWISE = 0, MAX_DASHES = 31, SPELLED_BETWEEN_BARS = 32 };

struct token {
    enum token_kind kind;
    int column; /* of a square */
    int64_t value;
    const char *start;
};

/* Shared by every pass over one text, so that once one is told to stop, all are. */
struct pace {
    const knight_context *context;
    bool stopped;
};

static inline bool pace_should_stop(struct pace *pace)
{
    return pace->stopped = pace->stopped || knight_should_stop(pace->context);
}

/* A lexer that is told to stop skips to the end of the text, so its callers need not ask. */
struct lexer {
    const char *text, *at, *end; /* a NUL stands at the end */
    const char *pause;           /* where to ask next whether to stop; never past the end */
    struct pace *pace;
    size_t line;             /* from 1 */
    bool decimal_comma;      /* 12,0 is twelve */
    const char *colour_end;  /* of the last escape sequence, whose m is no letter */
    const char *squares_end; /* of a word such as a1b3c5 that is being handed out */
};

struct lexer lexer_start(const char *text, struct pace *pace);

struct token lexer_read(struct lexer *lexer);

/* Reads a short number that a comma or a space ends, if that is what stands at `at`, and returns
 * its end; else null. A huge grid is nearly all such numbers. */
static inline const char *lexer_short_number(const struct lexer *lexer, const char *at,
                                             int32_t *value)
{
    if (lexer->pause - at < 8 || lexer->decimal_comma)
        return NULL;
    int length = eight_bytes_leading_digits(at);
    if (length == 0 || (at[length] != ',' && (unsigned char)at[length] > ' '))
        return NULL;
    uint64_t digits = eight_bytes_as_digits(at) << (64 - 8 * length);
    digits = (digits * 10 + (digits >> 8)) & UINT64_C(0x00FF00FF00FF00FF);
    digits = (digits * 100 + (digits >> 16)) & UINT64_C(0x0000FFFF0000FFFF);
    *value = (int32_t)(uint32_t)(digits * 10000 + (digits >> 32));
    return at + length;
}

/* The next token, with a quick way for the commonest. */
static inline struct token lexer_next(struct lexer *lexer)
{
    const char *at = lexer->at;
    while (*at == ' ' && at < lexer->pause)
        at++;
    if (*at == ',' && at < lexer->pause) {
        lexer->at = at + 1;
        return (struct token){TOKEN_DELIMITER, 0, ',', at};
    }
    int32_t value;
    const char *end = lexer_short_number(lexer, at, &value);
    lexer->at = end ? end : at;
    return end ? (struct token){TOKEN_NUMBER, 0, value, at} : lexer_read(lexer);
}

/* Whether the number that was just read is written as a move's number is: 12. or 12) or 12: */
static inline bool lexer_after_ordinal(const struct lexer *lexer)
{
    return *lexer->at == '.' || *lexer->at == ')' || *lexer->at == ':';
}

/* The text of the token that was just read. */
struct excerpt lexer_excerpt(const struct lexer *lexer, struct token token);

#endif
