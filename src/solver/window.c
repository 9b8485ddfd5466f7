#include "solver/window.h"

#include <assert.h>

knight_board kn_window_as_board(struct kn_window window, const knight_board *model)
{
    knight_board board;
    knight_status status = knight_board_init_like(&board, window.rows, window.columns, model);
    assert(status == KNIGHT_OK);
    (void)status;
    return board;
}

struct kn_window kn_window_around(const knight_board *board, knight_square a, knight_square b,
                                  int64_t margin)
{
    assert(margin >= 0);
    knight_square first = {kn_min(a.row, b.row) - margin, kn_min(a.column, b.column) - margin};
    knight_square last = {kn_max(a.row, b.row) + margin, kn_max(a.column, b.column) + margin};
    if (!knight_board_is_unbounded(board)) {
        first = (knight_square){kn_max(first.row, 0), kn_max(first.column, 0)};
        last = (knight_square){kn_min(last.row, board->rows - 1),
                               kn_min(last.column, board->columns - 1)};
    }
    return (struct kn_window){first, last.row - first.row + 1, last.column - first.column + 1};
}

struct kn_window kn_window_overlap(struct kn_window a, struct kn_window b)
{
    knight_square corner = {kn_max(a.corner.row, b.corner.row),
                            kn_max(a.corner.column, b.corner.column)};
    return (struct kn_window){
        corner, kn_min(a.corner.row + a.rows, b.corner.row + b.rows) - corner.row,
        kn_min(a.corner.column + a.columns, b.corner.column + b.columns) - corner.column};
}

bool kn_window_is_inside(const knight_board *board, struct kn_window window)
{
    assert(!knight_board_is_unbounded(board));
    return window.corner.row > 0 && window.corner.row + window.rows < board->rows &&
           window.corner.column > 0 && window.corner.column + window.columns < board->columns;
}

void kn_box_add(struct kn_box *box, knight_square square)
{
    box->first.row = kn_min(box->first.row, square.row);
    box->first.column = kn_min(box->first.column, square.column);
    box->last.row = kn_max(box->last.row, square.row);
    box->last.column = kn_max(box->last.column, square.column);
}
