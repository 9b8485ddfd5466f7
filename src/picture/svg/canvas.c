#include "picture/svg/canvas.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/sizes.h"
#include "base/text.h"
#include "base/unicode.h"
#include "picture/heat.h"

/* Half the height of a digit, as a multiple of the font's size. Viewers disagree on
 * dominant-baseline, so text is moved down by this instead. */
#define HALF_DIGIT_HEIGHT 0.36

static const char *const ramp[] = {COLOUR_HEAT_0, COLOUR_HEAT_1, COLOUR_HEAT_2, COLOUR_HEAT_3};

/* The red, green or blue of a colour that is written as #rrggbb. */
static double part_of(const char *colour, int part)
{
    return (double)(strtoul(colour + 1, NULL, 16) >> (16 - 8 * part) & 0xFF);
}

struct colour svg_shade_colour(int shade)
{
    assert(shade >= 1 && shade <= DARKEST_SHADE);
    const int last_stop = (int)ARRAY_COUNT(ramp) - 1;
    double place = (double)(shade - 1) / (DARKEST_SHADE - 1) * last_stop;
    int stop = shade == DARKEST_SHADE ? last_stop - 1 : (int)place;
    unsigned char mixed[3];
    for (int i = 0; i < 3; i++) {
        double low = part_of(ramp[stop], i), high = part_of(ramp[stop + 1], i);
        mixed[i] = (unsigned char)lround(low + (place - stop) * (high - low));
    }
    struct colour out;
    snprintf(out.text, sizeof out.text, "#%02x%02x%02x", mixed[0], mixed[1], mixed[2]);
    return out;
}

/* Rounded up from DejaVu Sans, which is among the widest of the usual fonts. */
static double width_of_character(char character)
{
    if (strchr(" .,:;'ijl", character))
        return 0.33;
    if (strchr("-()[]frt", character))
        return 0.41;
    if (text_is_digit(character) || (character >= 'a' && character <= 'z'))
        return strchr("mw", character) ? 0.98 : 0.64;
    return 0.9;
}

double svg_measure(const char *start, const char *end)
{
    double width = 0;
    for (; start < end; start++)
        if (!utf8_is_continuation(*start))
            width += width_of_character(*start);
    return width;
}

double svg_text_width(const char *text, double font_size)
{
    return svg_measure(text, text + strlen(text)) * font_size;
}

void svg_escape(struct buffer *out, const char *start, const char *end)
{
    for (; start < end; start++) {
        if (*start == '<')
            buffer_add_text(out, "&lt;");
        else if (*start == '>')
            buffer_add_text(out, "&gt;");
        else if (*start == '&')
            buffer_add_text(out, "&amp;");
        else /* XML cannot hold most control characters, even escaped */
            buffer_add(out, (unsigned char)*start < ' ' ? " " : start, 1);
    }
}

void svg_text(struct buffer *out, struct point at, double font_size, const char *attributes,
              const char *text)
{
    buffer_printf(out, "<text x=\"%ld\" y=\"%ld\" font-size=\"%ld\"%s>", lround(at.x),
                  lround(at.y + HALF_DIGIT_HEIGHT * font_size), lround(font_size), attributes);
    svg_escape(out, text, text + strlen(text));
    buffer_add_text(out, "</text>\n");
}
