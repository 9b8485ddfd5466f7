/* Several shortest paths between the same two squares. They can be millions of moves in all, so
 * each move is kept as its leap, in two bytes, where a square would take sixteen. */
#ifndef API_ROUTES_PATH_PATH_LIST_H
#define API_ROUTES_PATH_PATH_LIST_H

#include "base/buffer.h"
#include "knight/path.h"

struct path_list {
    knight_square from;
    size_t count, moves_each;
    bool truncated;      /* there are more paths than these */
    struct buffer leaps; /* of every path in turn; TOO_LARGE if they are too many to print */
};

/* Finds up to `max_count` of them. Free the list with path_list_clear(), after a failure too. */
knight_status path_list_find(struct path_list *list, const knight_board *board, knight_square from,
                             knight_square to, size_t max_count, const knight_context *context);
void path_list_clear(struct path_list *list);

struct path_cursor {
    const struct path_list *list;
    size_t next_leap;
    bool has_started;
    knight_square at;
};

/* The squares of the path with that index. The cursor must outlive the stream. */
knight_square_stream path_list_stream(struct path_cursor *cursor, const struct path_list *list,
                                      size_t index);

#endif
