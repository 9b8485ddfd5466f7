/* The words and numbers that both writers put on a scene. */
#ifndef PICTURE_LABEL_H
#define PICTURE_LABEL_H

#include "picture/scene.h"

struct label {
    char text[96];
};

/* The moves that land on a cell, as in "4" or "0,4", or else its value. Empty if it has neither. */
struct label label_of_cell(const struct scene *scene, const struct cell *cell);

enum axis { AXIS_ROWS, AXIS_COLUMNS };

/* The label of a row or a column, counted from the view's corner. It is empty unless its number is
 * a multiple of `step`. An axis that is too short to hold such a multiple labels its first line. */
struct label label_of_line(const struct scene *scene, enum axis axis, int64_t index, int64_t step);

/* The length of an axis's longest label. */
int label_axis_length(const struct scene *scene, enum axis axis);

/* The first of 1, 2, 5, 10, 20, ... lines that gives a label the room that it needs. */
int64_t label_step(double room_needed, double room_of_line);

/* How wide the text from `start` to `end` is, in whatever unit a writer measures. */
typedef double text_measure(const char *start, const char *end);

/* The end of the first line, when the text is wrapped at spaces to fit `width`. A line has at least
 * one word, and the next starts after the space. */
const char *label_line_end(const char *text, double width, text_measure *measure);

#endif
