/* Prints a scene as an SVG image that stands alone: it has no script, no style sheet and no outside
 * reference. Marks differ in shape and shades in lightness, so it can be printed in grey. */
#ifndef PICTURE_SVG_SVG_H
#define PICTURE_SVG_SVG_H

#include "base/buffer.h"
#include "picture/scene.h"

enum {
    SVG_MAX_SIDE = 300,
    SVG_MAX_NUMBERED_SQUARES = 48 * 48, /* more would be too small to hold numbers */
};

/* A failure or a stop is left in the buffer's status. */
void picture_write_svg(struct buffer *out, const struct scene *scene);

#endif
