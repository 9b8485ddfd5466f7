#include "api/caption.h"

#include "base/text.h"

struct square_text caption_square(const knight_board *board, knight_square square)
{
    return square_format(board, square, NOTATION_NAMES_ON_BOARD);
}

enum notation caption_notation(enum notation as_sent)
{
    return as_sent == NOTATION_ALGEBRAIC ? NOTATION_ALGEBRAIC : NOTATION_NAMES_ON_BOARD;
}

/* Semicolons join the sentences. Each begins with an ordinary word or a square's name, so it can be
 * put in lower case. */
void caption_say_explanation(struct scene *scene, const char *sentences)
{
    for (const char *start = sentences; start;) {
        const char *stop = strstr(start, ". ");
        int length = stop ? (int)(stop - start) : (int)strlen(start);
        scene_say(scene, "%c%.*s%s", scene->caption[0] ? text_to_lower(*start) : *start, length - 1,
                  start + 1, stop ? "; " : "");
        start = stop ? stop + strlen(". ") : NULL;
    }
}
