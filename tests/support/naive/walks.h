/* Numbers of walks, by plain stepping and by powers of a matrix. The board must be bounded. */
#ifndef TESTS_SUPPORT_NAIVE_WALKS_H
#define TESTS_SUPPORT_NAIVE_WALKS_H

#include "support/naive/naive.h"

/* In decimal; free it. O(squares * moves) additions of long numbers. */
char *naive_walks_by_stepping(const knight_board *board, knight_walks walks);

/* The same, for a modulus and a number of moves. O(squares^3 log moves). */
char *naive_walks_by_squaring(const knight_board *board, knight_walks walks);

#endif
