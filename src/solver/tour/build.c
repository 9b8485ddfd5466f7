/* The public way in to building a tour. It checks the question, and hands it to the construction
 * (rectangle.c) where that applies, and otherwise to the search (search.c). */
#include "knight/tour.h"
#include "solver/moves.h"
#include "solver/tour/rectangle.h"
#include "solver/tour/search.h"
#include "solver/window.h"

static const knight_square TOP_LEFT = {0, 0};

static bool can_construct(const knight_board *board, knight_tour_wish wish)
{
    return knight_board_has_knight(board) && board->blocked_count == 0 && wish.count <= 1;
}

knight_cost knight_tour_cost(const knight_board *board, knight_tour_wish wish)
{
    double squares = kn_window_area(kn_window_of_board(board));
    if (can_construct(board, wish))
        return kn_tour_rectangle_cost(squares);
    return (knight_cost){.work = KNIGHT_MAX_WORK,
                         .bytes = kn_tour_search_bytes(squares - (double)board->blocked_count)};
}

static int64_t count_open_squares(const knight_board *board)
{
    return board->rows * board->columns - (int64_t)board->blocked_count;
}

static knight_status check_board(const knight_board *board)
{
    if (knight_board_is_unbounded(board) || count_open_squares(board) == 0)
        return KNIGHT_INVALID;
    return board->rows * board->columns > KNIGHT_MAX_MATRIX_SQUARES ? KNIGHT_TOO_LARGE : KNIGHT_OK;
}

/* If the beginning is a whole tour that repeats its first square, this cuts off the repeat. */
static knight_status check_beginning(const knight_board *board, knight_tour_wish *wish,
                                     const knight_context *context)
{
    knight_verdict verdict;
    knight_status status = knight_tour_check_list(&verdict, board, wish->beginning, wish->count,
                                                  (knight_tour_rules){0}, context);
    if (status != KNIGHT_OK)
        return status;
    knight_fault fault = verdict.violation.fault;
    if (fault != KNIGHT_FAULT_NONE && fault != KNIGHT_FAULT_INCOMPLETE)
        return KNIGHT_INVALID;
    wish->count = (size_t)verdict.visited;
    return KNIGHT_OK;
}

static knight_square first_open_square(const knight_board *board)
{
    knight_square square = TOP_LEFT;
    for (size_t i = 1; knight_board_is_blocked(board, square); i++)
        square = kn_window_square(kn_window_of_board(board), i);
    return square;
}

static knight_status search_from_anywhere(knight_tour *out, int32_t *cells,
                                          const knight_board *board, bool closed,
                                          const knight_context *context)
{
    knight_square first = first_open_square(board);
    struct kn_tour_task from_first = {.board = board, .wish = {&first, 1, closed}};

    /* A closed tour can start on any of its squares, so trying one settles it. */
    if (closed)
        return kn_tour_search(out, cells, &from_first, context);

    /* An open one starts at the top left if it can. If it cannot, other starts may still serve. */
    if (knight_square_equals(first, TOP_LEFT)) {
        knight_status status = kn_tour_search(out, cells, &from_first, context);
        if (status != KNIGHT_OK || !out->proof)
            return status;
    }
    return kn_tour_search(out, cells, &(struct kn_tour_task){.board = board}, context);
}

/* The square that holds 0 in a finished tour. */
static knight_square start_of(const int32_t *cells, const knight_board *board,
                              knight_tour_wish wish)
{
    if (wish.count > 0)
        return wish.beginning[0];
    size_t cell = 0;
    while (cells[cell] != 0)
        cell++;
    return kn_window_square(kn_window_of_board(board), cell);
}

static bool is_closed(const int32_t *cells, const knight_board *board, knight_square start)
{
    int64_t last_number = count_open_squares(board) - 1;
    struct kn_moves moves = kn_moves_from(board, start);
    for (int i = 0; i < moves.count; i++)
        if (cells[kn_window_index(kn_window_of_board(board), moves.to[i])] == last_number)
            return true;
    return false;
}

knight_status knight_tour_build(knight_tour *out, int32_t *cells, const knight_board *board,
                                knight_tour_wish wish, const knight_context *context)
{
    *out = (knight_tour){0};
    knight_status status = check_board(board);
    if (status == KNIGHT_OK && wish.count > 0)
        status = check_beginning(board, &wish, context);
    if (status != KNIGHT_OK)
        return status;

    if (can_construct(board, wish)) {
        /* An empty rectangle that has a knight's tour has one from its corner. */
        knight_square start = wish.count > 0 ? wish.beginning[0] : TOP_LEFT;
        status = kn_tour_rectangle(out, cells, board, start, wish.closed, context);
    } else if (wish.count == 0) {
        status = search_from_anywhere(out, cells, board, wish.closed, context);
    } else {
        struct kn_tour_task task = {.board = board, .wish = wish};
        status = kn_tour_search(out, cells, &task, context);
    }
    if (status == KNIGHT_OK && !out->proof)
        out->closed = is_closed(cells, board, start_of(cells, board, wish));
    return status;
}
