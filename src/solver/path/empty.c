/* The plane's closed formula holds on a board too, with three kinds of exception: strips 1 or 2
 * wide, which have a formula of their own; boards with both sides below 8; and squares within 3
 * of each other, where an edge can be in the way. A small search settles the last two. */
#include "solver/path/empty.h"

#include <string.h>

#include "knight/path.h"

void kn_empty_init(struct kn_empty *empty, const knight_board *board, knight_square target)
{
    empty->board = board;
    empty->target = target;
    empty->window.rows = 0;
}

/* A move gains at most 2 along one axis and 3 along both, and always changes colour. */
static int64_t far_distance(int64_t down, int64_t across)
{
    int64_t moves = kn_max((kn_max(down, across) + 1) / 2, (down + across + 2) / 3);
    return moves + (moves + down + across) % 2;
}

/* On a strip 2 wide every move goes 2 along it and changes sides. */
static int64_t strip_distance(int64_t width, int64_t sideways, int64_t along)
{
    bool reachable = width == 1 ? along == 0 : along % 2 == 0 && along / 2 % 2 == sideways;
    return reachable ? along / 2 : KNIGHT_UNREACHABLE;
}

static void search_near(struct kn_empty *empty)
{
    const knight_board *board = empty->board;
    struct kn_window window = kn_window_around(board, empty->target, empty->target, KN_NEAR_MARGIN);
    knight_square queue[KN_NEAR_SIDE * KN_NEAR_SIDE];
    memset(empty->near, KNIGHT_UNREACHABLE, sizeof empty->near);
    empty->window = window;
    empty->near[kn_window_index(window, empty->target)] = 0;
    queue[0] = empty->target;
    for (size_t head = 0, tail = 1; head < tail; head++) {
        int8_t distance = (int8_t)(empty->near[kn_window_index(window, queue[head])] + 1);
        for (int i = 0; i < board->leap_count; i++) {
            knight_square next = knight_square_add(queue[head], board->leaps[i]);
            if (kn_window_contains(window, next) &&
                empty->near[kn_window_index(window, next)] < 0) {
                empty->near[kn_window_index(window, next)] = distance;
                queue[tail++] = next;
            }
        }
    }
}

int64_t kn_empty_distance(struct kn_empty *empty, knight_square from)
{
    const knight_board *board = empty->board;
    int64_t down = kn_abs(from.row - empty->target.row);
    int64_t across = kn_abs(from.column - empty->target.column);
    bool bounded = !knight_board_is_unbounded(board);
    if (bounded && board->rows <= 2)
        return strip_distance(board->rows, down, across);
    if (bounded && board->columns <= 2)
        return strip_distance(board->columns, across, down);
    if (kn_max(down, across) > 3 && (!bounded || kn_max(board->rows, board->columns) >= 8))
        return far_distance(down, across);
    if (empty->window.rows == 0)
        search_near(empty);
    return empty->near[kn_window_index(empty->window, from)];
}
