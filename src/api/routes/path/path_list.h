/* Several shortest paths between the same two squares.
 *
 * They can be millions of moves in all, but each often differs from the one before only near its
 * end. So a path is kept as the number of moves that it shares with the last, and its other leaps.
 */
#ifndef API_ROUTES_PATH_PATH_LIST_H
#define API_ROUTES_PATH_PATH_LIST_H

#include "base/buffer.h"
#include "knight/path.h"

struct path_list {
    size_t count, moves_each;
    bool truncated;   /* there are more paths than these */
    bool is_too_long; /* no answer could hold them, so the search was given up */

    struct buffer changes;  /* for each path in turn: a size_t, and then leaps */
    knight_square *current; /* room for one path: the last that was added or read */
    knight_area memory;     /* holds `current` */
};

/* Finds up to `max_count` of them. Free the list with path_list_clear(), after a failure too. */
knight_status path_list_find(struct path_list *list, const knight_board *board, knight_square from,
                             knight_square to, size_t max_count, const knight_context *context);
void path_list_clear(struct path_list *list);

/* Reads the paths in order. Start `*cursor` at 0, and call this `count` times. The moves_each + 1
 * squares are valid until the next call. */
const knight_square *path_list_next(const struct path_list *list, size_t *cursor);

#endif
