/* Draws a struct path_result as a scene. */
#ifndef API_ROUTES_PATH_PICTURE_H
#define API_ROUTES_PATH_PICTURE_H

#include "api/picture.h"
#include "api/routes/path/question.h"

/* True for JSON, and if the squares that the question names fit in one picture. Otherwise it
 * refuses. The path itself may yet stray too far. */
bool path_check_picture_fits(struct call *call, const struct path_question *question);

/* Does nothing for JSON. */
void path_add_picture_cost(struct call *call, const struct path_question *question);

bool path_draw(struct call *call, const void *untyped_question, const void *untyped_result,
               struct scene *scene);

#endif
