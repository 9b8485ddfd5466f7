#include "support/naive/tours.h"

#include <stdlib.h>

struct search {
    const knight_board *board;
    knight_square *squares;
    bool *visited, closed;
    long patience;
};

static bool is_free(const struct search *search, knight_square square)
{
    return knight_board_is_open(search->board, square) &&
           !search->visited[index_of(search->board, square)];
}

static bool extend(struct search *search, size_t count)
{
    const knight_board *board = search->board;
    if (count == area_of(board) - board->blocked_count)
        return !search->closed ||
               knight_board_is_leap(board, search->squares[count - 1], search->squares[0]);
    int exits[8], turn = (int)random_between(0, 7);
    for (int i = 0; i < board->leap_count; i++) {
        knight_square next = knight_square_add(search->squares[count - 1], board->leaps[i]);
        exits[i] = is_free(search, next) ? 0 : -9;
        for (int j = 0; j < board->leap_count; j++)
            exits[i] += is_free(search, knight_square_add(next, board->leaps[j]));
    }
    for (int attempt = 0; attempt < 9 * board->leap_count && search->patience != 0; attempt++) {
        int leap = (attempt + turn) % board->leap_count;
        if (exits[leap] != attempt / board->leap_count)
            continue;
        search->patience--;
        search->squares[count] = knight_square_add(search->squares[count - 1], board->leaps[leap]);
        bool *visited = &search->visited[index_of(board, search->squares[count])];
        *visited = true;
        if (extend(search, count + 1))
            return true;
        *visited = false;
    }
    return false;
}

static bool search_from(struct search search, size_t begun)
{
    search.visited = calloc(area_of(search.board), sizeof *search.visited);
    for (size_t i = 0; i < begun; i++)
        search.visited[index_of(search.board, search.squares[i])] = true;
    bool found = extend(&search, begun);
    free(search.visited);
    return found;
}

bool naive_tour(const knight_board *board, knight_square *squares, size_t begun, bool closed)
{
    return search_from(
        (struct search){.board = board, .squares = squares, .closed = closed, .patience = -1},
        begun);
}

knight_square *random_tour(const knight_board *board)
{
    size_t count = area_of(board);
    knight_square *squares = calloc(count, sizeof *squares);
    while (!search_from(
        (struct search){.board = board, .squares = squares, .patience = (long)(3 * count)}, 1))
        continue;
    for (size_t i = 0, end = random_percent(50) ? count / 2 : 0; i < end; i++) {
        knight_square swapped = squares[i];
        squares[i] = squares[count - 1 - i];
        squares[count - 1 - i] = swapped;
    }
    return squares;
}

void number_squares(int32_t *cells, const knight_board *board, const knight_square *squares,
                    size_t count, int first)
{
    for (size_t i = 0; i < area_of(board); i++)
        cells[i] = KNIGHT_EMPTY_CELL;
    for (size_t i = 0; i < count; i++)
        cells[index_of(board, squares[i])] = (int32_t)i + first;
}
