#include "base/text.h"

#include <stdio.h>

enum { REPLACEMENT = 0xFFFD, LONGEST_NAME = 40 };

int text_hex_digit(char c)
{
    if (text_is_digit(c))
        return c - '0';
    int lower = c | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

void text_write_hex(char *out, uint64_t value)
{
    for (int i = 15; i >= 0; i--, value /= 16)
        out[i] = "0123456789abcdef"[value % 16];
}

static bool is_surrogate(uint32_t unit)
{
    return unit >= 0xD800 && unit <= 0xDFFF;
}

size_t text_utf8_length(const char *text, uint32_t *code_point)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    uint32_t code = bytes[0];
    size_t length = code < 0x80 ? 1 : code < 0xC0 ? 0 : code < 0xE0 ? 2 : code < 0xF0 ? 3 : 4;
    if (length == 0 || code > 0xF4)
        return 0;
    if (length > 1)
        code &= 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    if (code < smallest[length] || code > 0x10FFFF || is_surrogate(code))
        return 0;
    if (code_point)
        *code_point = code;
    return length;
}

static void add_utf8(struct buffer *out, uint32_t code)
{
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    unsigned char bytes[4];
    for (size_t i = length - 1; i > 0; i--, code >>= 6)
        bytes[i] = (unsigned char)(0x80 | (code & 0x3F));
    bytes[0] = (unsigned char)(length == 1 ? code : (0xF00U >> length | code));
    buffer_add(out, bytes, length);
}

static uint32_t utf16_unit(const unsigned char *bytes, bool big_endian)
{
    return (uint32_t)(bytes[!big_endian] << 8 | bytes[big_endian]);
}

/* Not iconv, which would load its tables from disk in the middle of a request. */
static void convert_utf16(struct buffer *text, bool big_endian)
{
    const unsigned char *bytes = (const unsigned char *)text->bytes;
    struct buffer out = {.context = text->context};
    size_t at = 0;
    for (; at + 2 <= text->length; at += 2) {
        uint32_t code = utf16_unit(bytes + at, big_endian);
        uint32_t next = at + 4 <= text->length ? utf16_unit(bytes + at + 2, big_endian) : 0;
        if (code >> 10 == 0x36 && next >> 10 == 0x37) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (next & 0x3FF));
            at += 2;
        }
        add_utf8(&out, is_surrogate(code) ? REPLACEMENT : code);
    }
    if (at < text->length)
        add_utf8(&out, REPLACEMENT);
    buffer_clear(text);
    *text = out;
}

bool text_normalize(struct buffer *text)
{
    if (text->length >= 2) {
        /* Without a mark, UTF-16 shows by the zero half of its first, ASCII, character. */
        uint32_t first = utf16_unit((const unsigned char *)text->bytes, true);
        bool big_endian = first == 0xFEFF || (first > 0 && first < 0x80);
        if (big_endian || first == 0xFFFE || (first > 0 && first < 0x8000 && first % 256 == 0))
            convert_utf16(text, big_endian);
    }
    if (text->length >= 3 && memcmp(text->bytes, "\xEF\xBB\xBF", 3) == 0) {
        text->length -= 3;
        memmove(text->bytes, text->bytes + 3, text->length);
    }
    return buffer_text(text) != NULL;
}

struct excerpt text_excerpt(const char *text, size_t length)
{
    struct excerpt excerpt = {{0}};
    size_t kept = length;
    if (length >= sizeof excerpt.text) {
        kept = sizeof excerpt.text - sizeof "...";
        while (kept > 0 && (text[kept] & 0xC0) == 0x80) /* never cut a character in two */
            kept--;
        memcpy(excerpt.text + kept, "...", sizeof "...");
    }
    memcpy(excerpt.text, text, kept);
    return excerpt;
}

void name_list_add(struct name_list *list, const char *name)
{
    size_t used = strlen(list->text);
    snprintf(list->text + used, sizeof list->text - used, "%s%s", used > 0 ? ", " : "", name);
}

static bool same_letter(char a, char b)
{
    return a == b || (text_is_letter(a) && (a ^ b) == 0x20);
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

size_t text_edit_distance(const char *a, const char *b)
{
    size_t a_length = strlen(a), b_length = strlen(b);
    if (a_length > LONGEST_NAME || b_length > LONGEST_NAME)
        return SIZE_MAX;
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t change = cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
            cost[i][j] = least(change, least(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}
