/* Checks the question, and sends it to the construction or to the search. */
#include "solver/tour/cycle.h"
#include "solver/tour/rectangle.h"

static bool is_constructed(const knight_board *board, knight_tour_wish wish)
{
    return knight_board_has_knight(board) && board->blocked_count == 0 && wish.count <= 1;
}

knight_cost knight_tour_cost(const knight_board *board, knight_tour_wish wish)
{
    double squares = kn_window_area(kn_window_of_board(board));
    if (is_constructed(board, wish))
        return (knight_cost){(squares <= 100 ? 50000 : 300000) + 6 * squares, 100000 + squares};
    return (knight_cost){KNIGHT_MAX_WORK,
                         4096 + KN_CYCLE_BYTES * (squares - (double)board->blocked_count)};
}

static knight_status check_wish(const knight_board *board, knight_tour_wish *wish,
                                const knight_context *context)
{
    if (knight_board_is_unbounded(board) ||
        (int64_t)board->blocked_count == board->rows * board->columns)
        return KNIGHT_INVALID;
    if (board->rows * board->columns > KNIGHT_MAX_MATRIX_SQUARES)
        return KNIGHT_TOO_LARGE;
    if (wish->count == 0)
        return KNIGHT_OK;
    knight_verdict verdict;
    knight_status status = knight_tour_check_list(&verdict, board, wish->beginning, wish->count,
                                                  (knight_tour_rules){0}, context);
    knight_fault fault = verdict.violation.fault;
    wish->count = (size_t)verdict.visited; /* without a repeat of the first square */
    return status == KNIGHT_OK && fault && fault != KNIGHT_FAULT_INCOMPLETE ? KNIGHT_INVALID
                                                                            : status;
}

static knight_status search_from_anywhere(knight_tour *out, int32_t *cells,
                                          const knight_board *board, bool closed,
                                          const knight_context *context)
{
    knight_square first = {0, 0};
    for (size_t i = 1; knight_board_is_blocked(board, first); i++)
        first = kn_window_square(kn_window_of_board(board), i);
    struct kn_tour_task task = {.board = board, .wish = {&first, 1, closed}};
    if (closed || knight_square_equals(first, (knight_square){0, 0})) {
        knight_status status = kn_tour_search(out, cells, &task, context);
        if (status != KNIGHT_OK || closed || !out->proof)
            return status;
    }
    task.wish.count = 0;
    return kn_tour_search(out, cells, &task, context);
}

static bool is_closed(const int32_t *cells, const knight_board *board, size_t first)
{
    struct kn_window window = kn_window_of_board(board);
    int64_t last = board->rows * board->columns - (int64_t)board->blocked_count - 1;
    for (int i = 0; i < board->leap_count; i++) {
        knight_square next = knight_square_add(kn_window_square(window, first), board->leaps[i]);
        if (kn_window_contains(window, next) && cells[kn_window_index(window, next)] == last)
            return true;
    }
    return false;
}

knight_status knight_tour_build(knight_tour *out, int32_t *cells, const knight_board *board,
                                knight_tour_wish wish, const knight_context *context)
{
    *out = (knight_tour){0};
    knight_status status = check_wish(board, &wish, context);
    if (status != KNIGHT_OK)
        return status;

    /* An empty rectangle that has a knight's tour has one from its corner. */
    knight_square start = wish.count > 0 ? wish.beginning[0] : (knight_square){0, 0};
    if (is_constructed(board, wish))
        status = kn_tour_rectangle(out, cells, board, start, wish.closed, context);
    else if (wish.count == 0)
        status = search_from_anywhere(out, cells, board, wish.closed, context);
    else
        status = kn_tour_search(out, cells, &(struct kn_tour_task){.board = board, .wish = wish},
                                context);
    if (status != KNIGHT_OK || out->proof)
        return status;
    size_t first = kn_window_index(kn_window_of_board(board), start);
    while (cells[first] != 0)
        first++;
    out->closed = is_closed(cells, board, first);
    return KNIGHT_OK;
}
