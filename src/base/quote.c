#include "base/quote.h"

#include "base/unicode.h"

enum { END_OF_CONTROLS = 0xA0, LINE_SEPARATOR = 0x2028, PARAGRAPH_SEPARATOR = 0x2029 };

static bool is_plain(char c)
{
    return c >= ' ' && c <= '~' && c != '"' && c != '\\';
}

/* Writes the one character at `text`, which is not plain, and returns how many bytes it had. */
static size_t write_special(struct buffer *out, const char *text)
{
    uint32_t code = 0;
    size_t length = utf8_decode(text, &code);
    if (length == 0) {
        buffer_add_text(out, "\\ufffd");
        return 1;
    }

    /* JSON allows the two separators as they are, but some readers end a line at them. */
    if (code == '"' || code == '\\')
        buffer_add(out, (char[]){'\\', *text}, 2);
    else if (code < END_OF_CONTROLS || code == LINE_SEPARATOR || code == PARAGRAPH_SEPARATOR)
        buffer_printf(out, "\\u%04x", (unsigned)code);
    else
        buffer_add(out, text, length);
    return length;
}

void quote_as_json(struct buffer *out, const char *text)
{
    buffer_add_text(out, "\"");
    while (*text) {
        size_t plain_length = 0;
        while (is_plain(text[plain_length]))
            plain_length++;
        buffer_add(out, text, plain_length);
        text += plain_length;
        if (*text)
            text += write_special(out, text);
    }
    buffer_add_text(out, "\"");
}
