#include "solver/random_walk.h"

#include "solver/blocked.h"
#include "solver/plane.h"

bool kn_walk_may_reach(struct kn_walk walk, knight_square square)
{
    knight_square offset = kn_offset(walk.from, square);
    bool is_near = kn_plane_lower_bound(kn_bounding_leaper(walk.board), offset) <= walk.moves;
    if (!is_near || !knight_board_has_leaper(walk.board))
        return is_near;
    int64_t distance = kn_plane_distance(walk.board->piece, offset, NULL);
    return distance != KNIGHT_UNREACHABLE && distance <= walk.moves;
}

bool kn_walk_cannot_leave(struct kn_walk walk)
{
    const knight_board *board = walk.board;
    for (int i = 0; i < board->leap_count && kn_board_is_bounded(board); i++) {
        /* No walk gets further in any direction than one that repeats a single leap. */
        const knight_square leap = knight_board_leap(board, i);
        const knight_square all = {walk.moves * leap.row, walk.moves * leap.column};
        if (!knight_board_contains(board, knight_square_add(walk.from, all)))
            return false;
    }
    struct kn_blocked_scan scan = {.board = board, .window = kn_walk_reach(walk)};
    knight_square blocked;
    while (kn_blocked_next(&scan, &blocked))
        if (kn_walk_may_reach(walk, blocked))
            return false;
    return true;
}

int64_t kn_walk_max_moves(struct kn_walk walk)
{
    if (!kn_board_can_move(walk.board, walk.from))
        return 0;
    return kn_board_is_bounded(walk.board) ? kn_max_moves_on_board(walk.board) : INT64_MAX;
}
