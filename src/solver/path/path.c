#include "knight/path.h"

#include "solver/path/empty.h"

knight_cost knight_path_cost(const knight_board *board, knight_square from, knight_square to,
                             int64_t longest)
{
    (void)board;
    int64_t moves = (kn_abs(from.row - to.row) + kn_abs(from.column - to.column)) / 2 + 6;
    double listed = (double)(kn_min(moves, longest) + 1);
    return (knight_cost){500 + 10 * listed, sizeof(knight_square) * listed};
}

knight_status knight_path_find(knight_path *out, const knight_board *board, knight_square from,
                               knight_square to, int64_t longest, const knight_context *context)
{
    *out = (knight_path){.distance = KNIGHT_UNREACHABLE, .memory = {.context = context}};
    if (!knight_board_is_open(board, from) || !knight_board_contains(board, to) ||
        !knight_board_has_knight(board) || board->blocked_count > 0)
        return KNIGHT_INVALID;
    struct kn_empty empty;
    kn_empty_init(&empty, board, to);
    out->distance = kn_empty_distance(&empty, from);
    if (out->distance == KNIGHT_UNREACHABLE || out->distance > longest)
        return KNIGHT_OK;
    out->squares = knight_area_take(&out->memory, (size_t)out->distance + 1, sizeof *out->squares);
    if (!out->squares)
        return KNIGHT_NO_MEMORY;
    kn_empty_trace(&empty, from, out->distance, out->squares);
    return KNIGHT_OK;
}

void knight_path_clear(knight_path *path)
{
    knight_area_clear(&path->memory);
    path->squares = NULL;
}
