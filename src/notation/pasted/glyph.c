#include "notation/pasted/glyph.h"

#include "base/unicode.h"

static char ascii_for(uint32_t code)
{
    static const struct {
        uint32_t first, last;
        char as;
    } ranges[] = {
        {0x00A6, 0x00A6, '|'}, {0x00B7, 0x00B7, '.'},
        {0x0080, 0x00BF, ' '}, /* Latin-1 signs */
        {0x2010, 0x2015, '-'}, {0x2022, 0x2022, '.'},
        {0x2026, 0x2026, 'a'}, /* an ellipsis is a word */
        {0x2000, 0x206F, ' '}, /* spaces and quotes */
        {0x2190, 0x2190, '<'}, {0x21D0, 0x21D0, '<'},
        {0x27F5, 0x27F5, '<'}, {0x2B05, 0x2B05, '<'},
        {0x2190, 0x21FF, '>'}, {0x2794, 0x27FF, '>'}, /* arrows */
        {0x2212, 0x2212, '-'}, {0x22C5, 0x22C5, '.'},
        {0x2502, 0x2503, '|'}, {0x2506, 0x2507, '|'},
        {0x250A, 0x250B, '|'}, {0x2551, 0x2551, '|'},
        {0x2500, 0x257F, '+'},                          /* box drawing */
        {0x2100, 0x2BFF, '*'}, {0x1F000, 0x1FFFF, '*'}, /* symbols, chessmen */
        {0x3000, 0x3000, ' '}, {0xFE00, 0xFE0F, ' '},
        {0xFEFF, 0xFEFF, ' '}, {0x3001, 0x3001, ','},
        {0xFF0C, 0xFF0C, ','}, {0xFF1A, 0xFF1A, ':'},
        {0xFF08, 0xFF08, '('}, {0xFF09, 0xFF09, ')'},
    };
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
        if (code >= ranges[i].first && code <= ranges[i].last)
            return ranges[i].as;
    return 'a';
}

struct glyph glyph_beyond_ascii(const char *at)
{
    uint32_t code = (unsigned char)*at; /* a stray byte is taken for Latin-1 */
    size_t length = utf8_decode(at, &code);
    return (struct glyph){ascii_for(code), length ? length : 1};
}
