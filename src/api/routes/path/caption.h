/* Says the answer of /path in one sentence, for a picture. */
#ifndef API_ROUTES_PATH_CAPTION_H
#define API_ROUTES_PATH_CAPTION_H

#include "api/picture.h"
#include "api/routes/path/question.h"
#include "api/routes/path/result.h"

/* For any answer but a fault in judged moves, which violation_draw() explains. */
void path_say_answer(struct scene *scene, const struct path_question *question,
                     const struct path_result *result);

#endif
