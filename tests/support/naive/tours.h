/* Tours by plain backtracking. */
#ifndef TESTS_SUPPORT_NAIVE_TOURS_H
#define TESTS_SUPPORT_NAIVE_TOURS_H

#include "support/naive/naive.h"

/* Completes the first `begun` squares, trying first the squares with fewest ways on, and ties at
 * random. It is exhaustive, so keep to small boards where there may be no tour. */
bool naive_tour(const knight_board *board, knight_square *squares, size_t begun, bool closed);

/* A tour of a board that has one from its corner, from either end. Free it. */
knight_square *random_tour(const knight_board *board);

/* Writes the squares' numbers, from `first`, into an otherwise empty grid. */
void number_squares(int32_t *cells, const knight_board *board, const knight_square *squares,
                    size_t count, int first);

#endif
