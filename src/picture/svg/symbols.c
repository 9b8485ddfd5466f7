/* The shapes of marks, chess pieces and single leaps. Every shape is drawn in a box from 0 to 100,
 * which is then moved and scaled. */
#include <assert.h>

#include "base/text.h"
#include "picture/svg/canvas.h"

/* An outline over a wider white one, which keeps it clear of any shade beneath. */
#define CASED(shape, colour)                                   \
    "<" shape " fill='none' stroke='#fff' stroke-width='13'/>" \
    "<" shape " fill='none' stroke='" colour "' stroke-width='7'/>"

/* The colour is the one that svg.c chooses for the whole image. */
#define CROSSED_OUT                                   \
    "<path d='M0 0h100v100H0z' fill='currentColor'/>" \
    "<path d='M34 34l32 32m0-32L34 66' stroke='#fff' stroke-width='5'/>"

static const char *const mark_shapes[MARK_COUNT] = {
    [MARK_START] = CASED("circle cx='50' cy='50' r='44'", COLOUR_START),
    [MARK_TARGET] = CASED("path d='M7 7h86v86H7z'", COLOUR_TARGET),
    [MARK_BLOCKED] = CROSSED_OUT,
    [MARK_HOLE] = CROSSED_OUT,
    [MARK_ATTACKED] =
        "<path d='M0 25L25 0M0 50L50 0M0 75L75 0M0 100L100 0M25 100l75-75M50 100l50-50"
        "M75 100l25-25' stroke='" COLOUR_ATTACKED "' stroke-width='3'/>",
    [MARK_IMPOSSIBLE] = /* only in the legend, in the lightest shade */
    "<path d='M0 0h100v100H0z' fill='" COLOUR_HEAT_0 "' stroke='" COLOUR_FAINT_INK
    "' stroke-width='3'/>",
    [MARK_NEXT] = "<path d='M50 30l20 20-20 20-20-20z' fill='" COLOUR_START "'/>",
    [MARK_FAULT] = "<path d='M0 0h100v100H0z' fill='none' stroke='#fff' stroke-width='14'/>"
                   "<path d='M0 0h100v100H0z' fill='none' stroke='" COLOUR_FAULT "' "
                   "stroke-width='12' stroke-dasharray='20 20 20 20 20 0'/>",
};

/* What stands on the foot that all pieces share. */
static const struct {
    char letter;
    const char *outline;
} piece_shapes[] = {
    {'p', "M35 76l9-27a12 12 0 1 1 12 0l9 27z"},
    {'r', "M33 76l4-34-7-6V20h10v8h5v-8h10v8h5v-8h10v16l-7 6 4 34z"},
    {'n', "M33 76l15-28-10 3-9 6-8-9 17-21 4-12 8 9q24 6 20 52z"},
    {'b', "M36 76l6-15Q22 46 47 24a5 5 0 1 1 6 0l5 5-9 14 4 2 9-12q11 17-4 28l6 15z"},
    {'q', "M32 76L18 30l17 19 2-28 9 25 4-31 4 31 9-25 2 28 17-19-14 46z"},
    {'k', "M34 76L24 50q4-14 22-8V31h-9v-8h9v-9h8v9h9v8h-9v11q18-6 22 8L66 76z"},
};

static const char foot[] = "M27 76h46v9H27z";

static void open_box(struct buffer *out, struct point centre, double size)
{
    buffer_printf(out, "<g transform=\"translate(%g %g) scale(%g)\">", centre.x - size / 2,
                  centre.y - size / 2, size / 100);
}

void svg_draw_mark(struct buffer *out, enum mark mark, struct point centre, double size)
{
    open_box(out, centre, size);
    buffer_add_text(out, mark_shapes[mark]);
    buffer_add_text(out, "</g>\n");
}

void svg_draw_piece(struct buffer *out, char letter, struct point centre, double size)
{
    assert(letter && strchr("prnbqk", text_to_lower(letter)));
    size_t i = 0;
    while (piece_shapes[i].letter != text_to_lower(letter))
        i++;
    bool is_black = letter == piece_shapes[i].letter;
    open_box(out, centre, size);
    buffer_printf(out,
                  "<path d=\"%s%s\" fill=\"%s\" stroke=\"" COLOUR_INK "\" stroke-width=\"3.5\" "
                  "stroke-linejoin=\"round\"/></g>\n",
                  piece_shapes[i].outline, foot, is_black ? COLOUR_INK : "#fff");
}

void svg_draw_leap(struct buffer *out, enum leap_kind kind, struct point from, struct point to)
{
    static const char *const strokes[] = {
        [LEAP_CLOSING] = "stroke='" COLOUR_START "' stroke-dasharray='.1 6' stroke-linecap='round'",
        [LEAP_FAULTY] = "stroke='" COLOUR_FAULT "' stroke-dasharray='7 4'"};
    buffer_printf(out, "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke-width=\"3.5\" %s/>\n", from.x,
                  from.y, to.x, to.y, strokes[kind]);
}
