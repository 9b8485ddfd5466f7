/* Lets the lexer think in ASCII, whatever script, dashes or borders the text uses. */
#ifndef NOTATION_PASTED_GLYPH_H
#define NOTATION_PASTED_GLYPH_H

#include "base/text.h"

/* A character, as the ASCII one that plays its part: 'a' stands for a letter of any script. */
struct glyph {
    char as;
    size_t length;
};

struct glyph glyph_beyond_ascii(const char *at);

static inline struct glyph glyph_at(const char *at)
{
    return (unsigned char)*at < 0x80 ? (struct glyph){*at, 1} : glyph_beyond_ascii(at);
}

#endif
