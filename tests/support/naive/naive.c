#include "support/naive/naive.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

knight_board board_of(int64_t rows, int64_t columns, knight_piece piece)
{
    knight_board board;
    EXPECT(knight_board_init(&board, rows, columns, piece) == KNIGHT_OK, "no board");
    return board;
}

knight_board knight_on(int64_t rows, int64_t columns)
{
    return board_of(rows, columns, KNIGHT_PIECE_KNIGHT);
}

void block(knight_board *board, knight_square square)
{
    EXPECT(knight_board_block(board, &square, 1, NULL) == KNIGHT_OK, "cannot block");
}

knight_board board_from_picture(const char *picture, knight_piece piece)
{
    int64_t columns = (int64_t)strcspn(picture, "/");
    knight_board board = board_of((int64_t)strlen(picture) / (columns + 1), columns, piece);
    for (int64_t i = 0; picture[i]; i++)
        if (picture[i] == '#')
            block(&board, AT(i / (columns + 1), i % (columns + 1)));
    return board;
}

void block_at_random(knight_board *board, int percent)
{
    uint64_t *bits = calloc(knight_board_words(board), sizeof *bits);
    size_t spared = index_of(board, random_square(board));
    for (size_t i = 0; i < area_of(board); i++)
        if (i != spared && random_percent(percent))
            bits[i / 64] |= UINT64_C(1) << (i % 64);
    EXPECT(knight_board_block_bits(board, bits, NULL) == KNIGHT_OK, "cannot block");
    free(bits);
}

knight_piece random_piece(void)
{
    static const knight_piece pieces[] = {{1, 2}, {1, 2}, {1, 2}, {1, 2}, {1, 3}, {2, 3}, {1, 4},
                                          {3, 4}, {0, 1}, {1, 1}, {0, 2}, {2, 2}, {2, 4}, {2, 9}};
    return RANDOM_ITEM(pieces);
}

knight_board random_board(int64_t largest_side)
{
    static const int densities[] = {0, 0, 1, 10, 40};
    int64_t rows = random_between(1, largest_side);
    int64_t columns = random_percent(30) ? rows : random_between(1, largest_side);
    knight_board board = board_of(rows, columns, random_piece());
    block_at_random(&board, RANDOM_ITEM(densities));
    return board;
}

knight_square random_square(const knight_board *board)
{
    int64_t row = random_between(0, board->rows - 1);
    return AT(row, random_between(0, board->columns - 1));
}

knight_square random_open_square(const knight_board *board)
{
    knight_square square = random_square(board);
    while (!knight_board_is_open(board, square))
        square = random_square(board);
    return square;
}

size_t area_of(const knight_board *board)
{
    return (size_t)(board->rows * board->columns);
}

size_t index_of(const knight_board *board, knight_square square)
{
    return (size_t)(square.row * board->columns + square.column);
}

knight_square square_at(const knight_board *board, size_t index)
{
    return AT((int64_t)index / board->columns, (int64_t)index % board->columns);
}

const char *describe(const knight_board *board, knight_square square)
{
    static char text[200];
    snprintf(text, sizeof text, "(%d,%d) on %ldx%ld with %zu blocked, at [%ld,%ld]", board->piece.a,
             board->piece.b, board->rows, board->columns, board->blocked_count, square.row,
             square.column);
    return text;
}

long double *naive_survival(const knight_board *board, int64_t moves)
{
    size_t area = area_of(board);
    long double *now = calloc(area, sizeof *now), *next = calloc(area, sizeof *next);
    for (size_t i = 0; i < area; i++)
        now[i] = knight_board_is_open(board, square_at(board, i));
    for (int64_t move = 0; move < moves; move++) {
        for (size_t i = 0; i < area; i++) {
            knight_square square = square_at(board, i);
            long double sum = 0;
            for (int leap = 0; leap < board->leap_count; leap++) {
                knight_square target = knight_square_add(square, board->leaps[leap]);
                if (knight_board_contains(board, target))
                    sum += now[index_of(board, target)];
            }
            next[i] = knight_board_is_open(board, square) ? sum / board->leap_count : 0;
        }
        memcpy(now, next, area * sizeof *now);
    }
    free(next);
    return now;
}

int64_t *naive_distances(const knight_board *board, knight_square from)
{
    int64_t *distances = malloc(area_of(board) * sizeof *distances);
    knight_square *queue = malloc(area_of(board) * sizeof *queue);
    for (size_t i = 0; i < area_of(board); i++)
        distances[i] = KNIGHT_UNREACHABLE;
    distances[index_of(board, from)] = 0;
    queue[0] = from;
    for (size_t head = 0, tail = 1; head < tail; head++) {
        for (int leap = 0; leap < board->leap_count; leap++) {
            knight_square next = knight_square_add(queue[head], board->leaps[leap]);
            if (knight_board_is_open(board, next) && distances[index_of(board, next)] < 0) {
                distances[index_of(board, next)] = distances[index_of(board, queue[head])] + 1;
                queue[tail++] = next;
            }
        }
    }
    free(queue);
    return distances;
}

void expect_path(const knight_board *board, const knight_square *squares, int64_t distance,
                 knight_square from, knight_square to)
{
    EXPECT(squares && knight_square_equals(squares[0], from) &&
               knight_square_equals(squares[distance], to),
           "wrong ends: %s", describe(board, from));
    for (int64_t i = 1; i <= distance; i++) {
        int64_t down = labs(squares[i].row - squares[i - 1].row);
        int64_t across = labs(squares[i].column - squares[i - 1].column);
        EXPECT(down + across == board->piece.a + board->piece.b &&
                   (down == board->piece.a || down == board->piece.b) &&
                   knight_board_is_open(board, squares[i]),
               "illegal move %ld: %s", i, describe(board, squares[i]));
    }
}

static void *resize_on_ledger(void *user, void *memory, size_t old_size, size_t new_size)
{
    struct ledger *ledger = user;
    if (new_size > old_size && ++ledger->allocations == ledger->refuse_at)
        return NULL;
    ledger->bytes += new_size - old_size;
    ledger->peak = ledger->bytes > ledger->peak ? ledger->bytes : ledger->peak;
    return knight_resize(NULL, memory, old_size, new_size);
}

static bool stop_on_ledger(void *user)
{
    struct ledger *ledger = user;
    return ++ledger->polls >= ledger->stop_at && ledger->stop_at > 0;
}

knight_context context_with(struct ledger *ledger)
{
    return (knight_context){
        .user = ledger, .resize = resize_on_ledger, .should_stop = stop_on_ledger};
}
