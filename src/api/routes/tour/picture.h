/* Draws a struct tour_result as a scene. */
#ifndef API_ROUTES_TOUR_PICTURE_H
#define API_ROUTES_TOUR_PICTURE_H

#include "api/picture.h"

bool tour_draw(struct call *call, const void *untyped_question, const void *untyped_result,
               struct scene *scene);

#endif
