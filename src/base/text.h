/* Text as it arrives: its encoding, and how to quote it back safely. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <endian.h>

#include "base/buffer.h"

static inline bool text_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool text_is_letter(char c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static inline bool text_is_space(char c)
{
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

static inline const char *text_skip_spaces(const char *text)
{
    while (text_is_space(*text))
        text++;
    return text;
}

/* Eight bytes of text, the first in the lowest byte, with each digit turned into its value. */
static inline uint64_t text_digit_values(const char *text)
{
    uint64_t bytes;
    memcpy(&bytes, text, sizeof bytes);
    return le64toh(bytes) ^ UINT64_C(0x3030303030303030);
}

/* How many digits begin text that is at least eight bytes long, up to seven. It has no branches,
 * which numbers of mixed lengths would mispredict. */
static inline int text_leading_digits(const char *text)
{
    const uint64_t ones = UINT64_C(0x0101010101010101), values = text_digit_values(text);
    return __builtin_ctzll((((values + ones * 6) | values) & ones * 0xF0) | UINT64_C(1) << 63) / 8;
}

/* The value of a hexadecimal digit, or -1. */
int text_hex_digit(char c);

/* Writes sixteen hexadecimal digits, and no NUL. */
void text_write_hex(char *out, uint64_t value);

/* The length of the UTF-8 character at the start of NUL-terminated text, or 0 if it is not valid.
 * Stores its code point if asked. */
size_t text_utf8_length(const char *text, uint32_t *code_point);

/* Turns UTF-16 of either byte order into UTF-8, drops a byte-order mark and puts a NUL after the
 * end. Broken UTF-16 becomes U+FFFD. False if there is no memory. */
bool text_normalize(struct buffer *text);

/* The start of some text, short enough for a message, with "..." if there was more. */
struct excerpt {
    char text[64];
};

struct excerpt text_excerpt(const char *text, size_t length);

/* Names joined by commas, for a message. Start it as {""}. */
struct name_list {
    char text[200];
};

void name_list_add(struct name_list *list, const char *name);

/* How many insertions, deletions, changes and swaps turn one short word into another, ignoring
 * case. SIZE_MAX if either is too long to be a name. */
size_t text_edit_distance(const char *a, const char *b);

#endif
