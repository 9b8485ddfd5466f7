/* What the parts of the SVG writer share: the board's place, lettering and shapes.
 * Lengths are in pixels. */
#ifndef PICTURE_SVG_CANVAS_H
#define PICTURE_SVG_CANVAS_H

#include "base/buffer.h"
#include "picture/palette.h"
#include "picture/scene.h"

/* A smaller square has no number, and is plain if it is blocked. That also keeps the file small. */
enum { MIN_DETAILED_SIZE = 20 };

struct point {
    double x, y;
};

struct canvas {
    struct buffer *out;
    const struct scene *scene;
    int left, top; /* of the board */
    int cell_size;
};

/* The middle of a square, which is counted from the view's corner and may be out of view. */
static inline struct point canvas_centre(const struct canvas *canvas, double row, double column)
{
    return (struct point){canvas->left + (column + 0.5) * canvas->cell_size,
                          canvas->top + (row + 0.5) * canvas->cell_size};
}

struct colour {
    char text[sizeof "#rrggbb"];
};

/* For a shade from 1 to DARKEST_SHADE. */
struct colour svg_shade_colour(int shade);

/* The width of some text, as a multiple of its font's size. The viewer chooses the font, so this is
 * an estimate that allows for a wide one. It is a text_measure. */
double svg_measure(const char *start, const char *end);
double svg_text_width(const char *text, double font_size);

/* Appends the text from `start` to `end` so that it stays text, whatever it holds. */
void svg_escape(struct buffer *out, const char *start, const char *end);

/* A <text> element, with `at` at half the height of its digits. `attributes` is empty, or begins
 * with a space. */
void svg_text(struct buffer *out, struct point at, double font_size, const char *attributes,
              const char *text);

/* A mark or a piece fills a square of side `size` around `centre`. */
void svg_draw_mark(struct buffer *out, enum mark mark, struct point centre, double size);

/* The letter is one of FEN's. */
void svg_draw_piece(struct buffer *out, char letter, struct point centre, double size);

/* A move that is set apart from the route's line. */
enum leap_kind { LEAP_CLOSING, LEAP_FAULTY };

void svg_draw_leap(struct buffer *out, enum leap_kind kind, struct point from, struct point to);

void svg_draw_numbers(const struct canvas *canvas);
void svg_draw_board(const struct canvas *canvas);

/* The height that the legend takes when it is so wide. */
int svg_legend_height(const struct scene *scene, int width);

void svg_draw_legend(struct buffer *out, const struct scene *scene, struct point corner, int width);

#endif
