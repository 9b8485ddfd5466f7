/* The legend: a heat map's scale, and then a sample of each mark with its meaning. */
#ifndef PICTURE_SVG_LEGEND_H
#define PICTURE_SVG_LEGEND_H

#include "picture/svg/canvas.h"

/* The height that it takes when it is so wide. */
int svg_legend_height(const struct scene *scene, int width);

void svg_draw_legend(struct buffer *out, const struct scene *scene, struct point corner, int width);

#endif
