#include "fuzz/support/encoding.h"

#include <iconv.h>

bool add_as_utf16(struct buffer *out, const char *text)
{
    static iconv_t converter;
    if (!converter)
        converter = iconv_open("UTF-16LE", "UTF-8");
    buffer_add_text(out, "\xFF\xFE");
    size_t unread = strlen(text), room = 2 * unread;
    char *from = (char *)text, *to = buffer_reserve(out, room);
    iconv(converter, &from, &unread, &to, &room);
    out->length = (size_t)(to - out->bytes);
    return unread == 0;
}

bool is_utf8(const char *text)
{
    struct buffer wide = {0};
    bool converted = add_as_utf16(&wide, text);
    buffer_clear(&wide);
    return converted;
}
