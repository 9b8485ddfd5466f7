#include "api/json/scan.h"

#include "base/number_read.h"
#include "base/number_write.h"

struct scan {
    const char *start, *end;
    struct json_size size;
    struct problem *problem;
};

/* Each scan_ function returns where it stopped, or null once it has recorded a problem. */
static char *scan_value(struct scan *scan, char *at, int depth);

static char *expected(const struct scan *scan, const char *at, const char *what)
{
    size_t line = 1, column = 1;
    for (const char *c = scan->start; c < at; c++) {
        line += *c == '\n';
        column = *c == '\n' ? 1 : column + ((*c & 0xC0) != 0x80);
    }
    refuse(scan->problem, PROBLEM_MALFORMED_JSON, NULL,
           "The body is not valid JSON at line %zu, column %zu: expected %s%s.", line, column, what,
           at == scan->end ? ", but the body ends there" : "");
    return NULL;
}

static char *skip_spaces(char *at)
{
    while (*at <= ' ' && text_is_space(*at))
        at++;
    return at;
}

/* The code unit of a \uXXXX escape, or -1. */
static int escaped_unit(const char *at)
{
    if (at[0] != '\\' || at[1] != 'u')
        return -1;
    int unit = 0;
    for (int i = 2; i < 6; i++) {
        if (text_hex_digit(at[i]) < 0)
            return -1;
        unit = unit * 16 + text_hex_digit(at[i]);
    }
    return unit;
}

static char *scan_escape(const struct scan *scan, char *at)
{
    if (at[1] && strchr("\"\\/bfnrt", at[1]))
        return at + 2;
    int unit = escaped_unit(at);
    if (unit < 0)
        return expected(scan, at, "an escape such as \\n or \\u00e9");
    if (unit == 0)
        return expected(scan, at, "a character other than \\u0000");
    if (unit < 0xD800 || unit > 0xDFFF)
        return at + 6;
    int next = escaped_unit(at + 6);
    if (unit > 0xDBFF || next < 0xDC00 || next > 0xDFFF)
        return expected(scan, at, "both halves of a surrogate pair");
    return at + 12;
}

/* Whether eight bytes are all printable ASCII other than a quote or a backslash. */
static bool all_plain(const char *at)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    uint64_t word;
    memcpy(&word, at, sizeof word);
    uint64_t borrows =
        (word - ones * ' ') | ((word ^ ones * '"') - ones) | ((word ^ ones * '\\') - ones);
    return ((word | borrows) & ones * 0x80) == 0;
}

static char *scan_string(struct scan *scan, char *opening)
{
    char *at = opening + 1;
    while (scan->end - at >= 8 && all_plain(at))
        at += 8;
    while (at && *at != '"') {
        unsigned char c = (unsigned char)*at;
        if (c == '\\')
            at = scan_escape(scan, at);
        else if (c < ' ')
            return expected(scan, at, "a closing quote (in a string, write a line break as \\n)");
        else if (c < 0x80)
            at++;
        else if (text_utf8_length(at, NULL) > 0)
            at += text_utf8_length(at, NULL);
        else
            return expected(scan, at, "valid UTF-8");
    }
    if (!at)
        return NULL;
    scan->size.strings++;
    scan->size.string_bytes += (size_t)(at - opening) + 1;
    return at + 1;
}

/* No field takes a fraction, so all that matters of a number is which integer it is, if any.
 * A double would round 8.0000000000000001 and 1e-400 to integers, and cJSON reads only the first
 * 63 characters, so each such number is replaced by a short one of the same kind. */
static void make_unmistakable(char *token, struct number number)
{
    size_t length = (size_t)(number.end - token);
    char plain[NUMBER_ROOM];
    const char *text = number.kind == NUMBER_FRACTION ? "0.5" : "1e999";
    if (number.kind == NUMBER_INTEGER) {
        *number_write_integer(plain, number.value) = '\0';
        text = plain;
    }
    size_t used = strlen(text);
    for (size_t i = 0; used <= length && i < length; i++)
        token[i] = (char)(i < used ? text[i] : ' ');
}

static char *scan_number(const struct scan *scan, char *token)
{
    char *first = token + (*token == '-'), *at = first;
    while (text_is_digit(*at))
        at++;
    if (at == first)
        return expected(scan, token, "a value");
    if (*first == '0' && at - first > 1)
        return expected(scan, token, "a number without leading zeros");
    if (*at != '.' && (*at | 0x20) != 'e' && at - first < 16)
        return at;
    struct number number = number_read(token);
    make_unmistakable(token, number);
    return token + (number.end - token);
}

static char *scan_word(const struct scan *scan, char *at, const char *word)
{
    size_t length = strlen(word);
    return strncmp(at, word, length) == 0 ? at + length : expected(scan, at, "a value");
}

static char *scan_name(struct scan *scan, char *at)
{
    if (*at != '"')
        return expected(scan, at, "a field name in double quotes");
    at = scan_string(scan, at);
    if (!at)
        return NULL;
    at = skip_spaces(at);
    return *at == ':' ? skip_spaces(at + 1) : expected(scan, at, "a colon");
}

/* Passes over short whole numbers that a comma follows, which is nearly all of a large body. */
static char *skip_short_numbers(struct scan *scan, char *at)
{
    size_t count = 0;
    for (int length; scan->end - at >= 8; count++) {
        length = text_leading_digits(at);
        if (length == 0 || at[length] != ',' || (*at == '0' && length > 1))
            break;
        at = skip_spaces(at + length + 1);
    }
    scan->size.values += count;
    return at;
}

static char *scan_members(struct scan *scan, char *at, char closing, int depth)
{
    if (depth > JSON_MAX_DEPTH) {
        refuse(scan->problem, PROBLEM_TOO_LARGE, NULL,
               "The body nests arrays and objects deeper than the limit of %d.", JSON_MAX_DEPTH);
        return NULL;
    }
    at = skip_spaces(at);
    if (*at == closing)
        return at + 1;
    for (;; at = skip_spaces(at + 1)) {
        at = closing == '}' ? scan_name(scan, at) : skip_short_numbers(scan, at);
        if (at)
            at = scan_value(scan, at, depth);
        if (!at)
            return NULL;
        at = skip_spaces(at);
        if (*at == closing)
            return at + 1;
        if (*at != ',')
            return expected(scan, at, closing == '}' ? "a comma or }" : "a comma or ]");
    }
}

static inline char *scan_value(struct scan *scan, char *at, int depth)
{
    scan->size.values++;
    switch (*at) {
    case '{':
        return scan_members(scan, at + 1, '}', depth + 1);
    case '[':
        return scan_members(scan, at + 1, ']', depth + 1);
    case '"':
        return scan_string(scan, at);
    case 't':
        return scan_word(scan, at, "true");
    case 'f':
        return scan_word(scan, at, "false");
    case 'n':
        return scan_word(scan, at, "null");
    default:
        return scan_number(scan, at);
    }
}

bool json_scan(char *text, size_t length, struct json_size *size, struct problem *problem)
{
    struct scan scan = {.start = text, .end = text + length, .problem = problem};
    char *at = scan_value(&scan, skip_spaces(text), 0);
    if (at && skip_spaces(at) != scan.end)
        at = expected(&scan, skip_spaces(at), "nothing more after the closing }");
    if (!at)
        return false;
    if (scan.size.values > JSON_MAX_VALUES)
        return refuse(problem, PROBLEM_TOO_LARGE, NULL,
                      "The body holds %zu JSON values; the limit is %d.", scan.size.values,
                      JSON_MAX_VALUES);
    *size = scan.size;
    return true;
}
