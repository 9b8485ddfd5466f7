/* Prints a scene for a terminal: its caption, the squares between their axes, and a legend. */
#ifndef PICTURE_TEXT_H
#define PICTURE_TEXT_H

#include "base/buffer.h"
#include "picture/scene.h"

enum { TEXT_MAX_SIDE = 100 };

/* A failure or a stop is left in the buffer's status. */
void picture_write_text(struct buffer *out, const struct scene *scene);

#endif
