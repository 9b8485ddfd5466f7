/* What the routes that have pictures share: the field "format", the limits and the cost, and the
 * way from a result to bytes. Each such route builds its scene in a picture.c of its own. */
#ifndef API_PICTURE_H
#define API_PICTURE_H

#include "api/fields/field.h"
#include "picture/scene.h"

/* Builds the scene of a route's result, or refuses one that is too large. Any other failure is left
 * in the scene's status. */
typedef bool scene_builder(struct call *call, const void *question, const void *result,
                           struct scene *scene);

/* Their slots are in a struct call. */
extern const struct field picture_fields[];

/* The longest side that the call's format can show. It must be a picture's. */
int64_t picture_max_side(const struct call *call);

/* True for JSON, and for a board that fits. Otherwise it refuses. */
bool check_picture_fits(struct call *call, int64_t rows, int64_t columns);

/* Adds to the call's cost that of a picture of such a board, or of the largest part of it that
 * could be shown, with a route of so many moves. For JSON it adds nothing. */
void picture_add_cost(struct call *call, int64_t rows, int64_t columns, size_t moves);

/* Draws the result, and prints the scene. A failure to print is left in the
 * buffer's status. */
bool picture_write(struct call *call, scene_builder *draw, const void *result, struct buffer *out);

/* Shows the whole of a board, with names on the axes if its squares have them. */
void picture_show_board(struct scene *scene, const knight_board *board, enum mark blocked_mark);

/* A square for a caption, written as the axes show it. */
struct square_text picture_square(const knight_board *board, knight_square square);

/* The same for an explanation, in which a square off the board may keep the sender's name for it.
 */
enum notation picture_notation(enum notation as_sent);

/* Appends an explanation to the caption as a part of its one sentence. */
void picture_say_explanation(struct scene *scene, const char *sentences);

static inline const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
