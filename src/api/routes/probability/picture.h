/* Draws a struct probability_result as a scene. */
#ifndef API_ROUTES_PROBABILITY_PICTURE_H
#define API_ROUTES_PROBABILITY_PICTURE_H

#include "api/picture.h"

bool probability_draw(struct call *call, const void *untyped_question, const void *untyped_result,
                      struct scene *scene);

#endif
