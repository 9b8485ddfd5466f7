/* Shortest paths. */
#ifndef KNIGHT_PATH_H
#define KNIGHT_PATH_H

#include "knight/board.h"

#define KNIGHT_UNREACHABLE (-1)

typedef struct knight_path {
    int64_t distance;       /* in moves, or KNIGHT_UNREACHABLE */
    knight_square *squares; /* distance + 1 of them; null if unreachable or longer than asked for */
    knight_area memory;
} knight_path;

knight_cost knight_path_cost(const knight_board *board, knight_square from, knight_square to,
                             int64_t longest);

/* Finds a shortest path, and lists it if it has at most `longest` moves (-1 for the distance
 * alone). The same question always gets the same path. An unreachable target is a result, not an
 * error; INVALID if `from` is not open or `to` is off the board. O(1) for the distance and
 * O(distance) for the path. Free with knight_path_clear(), which is safe after a failure too. */
knight_status knight_path_find(knight_path *out, const knight_board *board, knight_square from,
                               knight_square to, int64_t longest, const knight_context *context);

void knight_path_clear(knight_path *path);

#endif
