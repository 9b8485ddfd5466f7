/* Draws the squares and all that is on them. */
#ifndef PICTURE_SVG_BOARD_H
#define PICTURE_SVG_BOARD_H

#include "picture/svg/canvas.h"

void svg_draw_board(const struct canvas *canvas);

#endif
