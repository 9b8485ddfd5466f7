/* Slow, plainly right answers, and random boards to ask about. */
#ifndef TESTS_SUPPORT_NAIVE_NAIVE_H
#define TESTS_SUPPORT_NAIVE_NAIVE_H

#include "knight/knight.h"
#include "support/test.h"

#define AT(row, column) ((knight_square){row, column})

knight_board board_of(int64_t rows, int64_t columns, knight_piece piece);
knight_board knight_on(int64_t rows, int64_t columns);

/* Rows of . and #, each ended by a slash. */
knight_board board_from_picture(const char *picture, knight_piece piece);

void block(knight_board *board, knight_square square);

/* Blocks about that share of the squares, but never all. */
void block_at_random(knight_board *board, int percent);

knight_piece random_piece(void);

/* Any piece, often with blocked squares. */
knight_board random_board(int64_t largest_side);

knight_square random_square(const knight_board *board);
knight_square random_open_square(const knight_board *board);

size_t area_of(const knight_board *board);
size_t index_of(const knight_board *board, knight_square square);
knight_square square_at(const knight_board *board, size_t index);

/* For messages. */
const char *describe(const knight_board *board, knight_square square);

/* From every square, in reading order; free it. A long double holds down to 1e-4900. */
long double *naive_survival(const knight_board *board, int64_t moves);

/* To every square, or KNIGHT_UNREACHABLE; free it. */
int64_t *naive_distances(const knight_board *board, knight_square from);

void expect_path(const knight_board *board, const knight_square *squares, int64_t distance,
                 knight_square from, knight_square to);

/* A context that refuses its nth allocation, and keeps count of memory. */
struct ledger {
    long allocations, refuse_at, polls, stop_at;
    size_t bytes, peak;
};

knight_context context_with(struct ledger *ledger);

#endif
