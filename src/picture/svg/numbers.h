/* Writes the numbers on the squares, if the squares are large enough for them to be read. */
#ifndef PICTURE_SVG_NUMBERS_H
#define PICTURE_SVG_NUMBERS_H

#include "picture/svg/canvas.h"

void svg_draw_numbers(const struct canvas *canvas);

#endif
