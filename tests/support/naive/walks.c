#include "support/naive/walks.h"

#include <gmp.h>
#include <stdlib.h>

static bool is_end(const knight_board *board, size_t index, const knight_square *end)
{
    const knight_square square = square_at(board, index);
    return knight_board_is_open(board, square) && (!end || knight_square_equals(square, *end));
}

static char *text_of(mpz_t number, int64_t modulus)
{
    if (modulus)
        mpz_mod_ui(number, number, (unsigned long)modulus);
    char *text = mpz_get_str(NULL, 10, number);
    mpz_clear(number);
    return text;
}

/* False if no walk could make the move. */
static bool push_counts(mpz_t *next, mpz_t *now, const knight_board *board)
{
    bool has_moved = false;
    for (size_t i = 0; i < area_of(board); i++) {
        if (mpz_sgn(now[i]) == 0)
            continue;
        const struct naive_moves moves = naive_moves_from(board, square_at(board, i));
        for (int j = 0; j < moves.count; j++)
            mpz_add(next[index_of(board, moves.to[j])], next[index_of(board, moves.to[j])], now[i]);
        mpz_set_ui(now[i], 0);
        has_moved |= moves.count > 0;
    }
    return has_moved;
}

char *naive_walks_by_stepping(const knight_board *board, knight_walks walks)
{
    const size_t area = area_of(board);
    mpz_t *counts = calloc(2 * area, sizeof *counts), total;
    mpz_init(total);
    for (size_t i = 0; i < 2 * area; i++)
        mpz_init_set_ui(counts[i], i < area && is_end(board, i, walks.from));
    for (int64_t moves = 0;; moves++) {
        mpz_t *now = counts + (size_t)(moves % 2) * area;
        for (size_t i = 0; i < area && (moves == walks.moves || walks.moves < 0); i++)
            if (is_end(board, i, walks.to))
                mpz_add(total, total, now[i]);
        if (moves == walks.moves ||
            !push_counts(now == counts ? counts + area : counts, now, board))
            break;
    }
    for (size_t i = 0; i < 2 * area; i++)
        mpz_clear(counts[i]);
    free(counts);
    return text_of(total, walks.modulus);
}

/* Replaces so many rows of `a` by their products with the square matrix `b`. */
static void multiply(uint64_t *a, size_t rows, const uint64_t *b, size_t size, uint64_t modulus)
{
    uint64_t *product = calloc(rows * size + 1, sizeof *product);
    for (size_t i = 0; i < rows * size; i++) {
        __extension__ unsigned __int128 sum = 0;
        for (size_t j = 0; j < size; j++)
            sum +=
                (__extension__(unsigned __int128) a[i / size * size + j]) * b[j * size + i % size];
        product[i] = (uint64_t)(sum % modulus);
    }
    memcpy(a, product, rows * size * sizeof *a);
    free(product);
}

char *naive_walks_by_squaring(const knight_board *board, knight_walks walks)
{
    const size_t area = area_of(board);
    uint64_t *counts = calloc((area + 1) * area, sizeof *counts), *matrix = counts + area;
    for (size_t i = 0; i < area; i++) {
        const struct naive_moves moves = naive_moves_from(board, square_at(board, i));
        for (int j = 0; j < moves.count; j++)
            matrix[i * area + index_of(board, moves.to[j])] = 1;
        counts[i] = is_end(board, i, walks.from);
    }
    for (int64_t moves = walks.moves; moves > 0; moves /= 2) {
        if (moves % 2 == 1)
            multiply(counts, 1, matrix, area, (uint64_t)walks.modulus);
        multiply(matrix, area, matrix, area, (uint64_t)walks.modulus);
    }
    mpz_t total;
    mpz_init(total);
    for (size_t i = 0; i < area; i++)
        if (is_end(board, i, walks.to))
            mpz_add_ui(total, total, counts[i]);
    free(counts);
    return text_of(total, walks.modulus);
}
