/* The shapes of marks, chess pieces and single leaps. A mark or a piece fills a square of side
 * `size` around `centre`. */
#ifndef PICTURE_SVG_SYMBOLS_H
#define PICTURE_SVG_SYMBOLS_H

#include "picture/svg/canvas.h"

void svg_draw_mark(struct buffer *out, enum mark mark, struct point centre, double size);

/* The letter is one of FEN's. */
void svg_draw_piece(struct buffer *out, char letter, struct point centre, double size);

/* A move that is set apart from the route's line. */
enum leap_kind { LEAP_CLOSING, LEAP_FAULTY };

void svg_draw_leap(struct buffer *out, enum leap_kind kind, struct point from, struct point to);

#endif
