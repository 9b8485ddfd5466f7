/* Draws a struct validate_result as a scene. */
#ifndef API_ROUTES_VALIDATE_PICTURE_H
#define API_ROUTES_VALIDATE_PICTURE_H

#include "api/picture.h"

bool validate_draw(struct call *call, const void *untyped_question, const void *untyped_result,
                   struct scene *scene);

#endif
