/* A board's blocked squares: a bitmap where they are dense, a sorted list where they are not. */
#include <stdlib.h>
#include <string.h>

#include "solver/base.h"

static int compare_squares(const void *left, const void *right)
{
    const knight_square *a = left, *b = right;
    if (a->row != b->row)
        return a->row < b->row ? -1 : 1;
    return (a->column > b->column) - (a->column < b->column);
}

size_t knight_board_words(const knight_board *board)
{
    return (size_t)((board->rows * board->columns + 63) / 64 + 1);
}

static bool fits_bitmap(const knight_board *board)
{
    return !knight_board_is_unbounded(board) &&
           board->rows * board->columns <= KNIGHT_MAX_SEARCH_SQUARES;
}

static bool bitmap_is_smaller(const knight_board *board, size_t count)
{
    return fits_bitmap(board) && count >= knight_board_words(board) / 2;
}

bool knight_board_is_blocked(const knight_board *board, knight_square square)
{
    if (board->blocked_bits)
        return knight_board_contains(board, square) &&
               kn_bit(board->blocked_bits, kn_window_index(kn_window_of_board(board), square));
    return board->blocked_list && bsearch(&square, board->blocked_list, board->blocked_count,
                                          sizeof square, compare_squares);
}

static bool next_blocked_bit(struct kn_blocked_scan *scan, knight_square *square)
{
    const struct kn_window board = kn_window_of_board(scan->board), window = scan->window;
    size_t columns = (size_t)board.columns, at = kn_window_index(board, window.corner);
    size_t end = at + (size_t)(window.rows - 1) * columns + (size_t)window.columns;
    for (at = scan->next > at ? scan->next : at; at < end;) {
        uint64_t word = scan->board->blocked_bits[at / 64] >> (at % 64);
        if (word == 0) {
            at += 64 - at % 64;
            continue;
        }
        at += (size_t)__builtin_ctzll(word);
        *square = kn_window_square(board, at);
        if (kn_window_contains(window, *square)) {
            scan->next = at + 1;
            return true;
        }
        int64_t row = square->row + (square->column > window.corner.column);
        at = kn_window_index(board, (knight_square){row, window.corner.column});
        if (row >= window.corner.row + window.rows)
            break;
    }
    return false;
}

bool kn_blocked_next(struct kn_blocked_scan *scan, knight_square *square)
{
    if (scan->board->blocked_bits)
        return next_blocked_bit(scan, square);
    while (scan->next < scan->board->blocked_count) {
        *square = scan->board->blocked_list[scan->next++];
        if (kn_window_contains(scan->window, *square))
            return true;
    }
    return false;
}

bool kn_window_is_empty(const knight_board *board, struct kn_window window)
{
    knight_square unused;
    return !kn_blocked_next(&(struct kn_blocked_scan){.board = board, .window = window}, &unused);
}

void knight_board_clear(knight_board *board)
{
    knight_area_clear(&board->memory);
    board->blocked_count = 0;
    board->blocked_bits = NULL;
    board->blocked_list = NULL;
}

static void replace_blocked(knight_board *board, knight_area memory, size_t count,
                            const uint64_t *bits, const knight_square *list)
{
    knight_board_clear(board);
    board->memory = memory;
    board->blocked_count = count;
    board->blocked_bits = bits;
    board->blocked_list = list;
}

static void set_bits(uint64_t *bits, const knight_board *board, const knight_square *squares,
                     size_t count)
{
    for (size_t i = 0; i < count; i++)
        kn_set_bit(bits, kn_window_index(kn_window_of_board(board), squares[i]));
}

/* Joins `bits`, which lives in `memory`, to what is blocked already, and keeps the smaller form. */
static knight_status adopt_bitmap(knight_board *board, uint64_t *bits, knight_area memory)
{
    size_t words = knight_board_words(board), count = 0;
    if (board->blocked_list)
        set_bits(bits, board, board->blocked_list, board->blocked_count);
    for (size_t i = 0; i < words; i++) {
        if (board->blocked_bits)
            bits[i] |= board->blocked_bits[i];
        count += (size_t)__builtin_popcountll(bits[i]);
    }
    if (bitmap_is_smaller(board, count)) {
        replace_blocked(board, memory, count, bits, NULL);
        return KNIGHT_OK;
    }
    knight_area list_memory = {.context = memory.context};
    knight_square *list = knight_area_take(&list_memory, count, sizeof *list);
    if (list) {
        knight_square *next = list;
        for (size_t i = 0; i < words; i++)
            for (uint64_t word = bits[i]; word; word &= word - 1)
                *next++ = kn_window_square(kn_window_of_board(board),
                                           i * 64 + (size_t)__builtin_ctzll(word));
        replace_blocked(board, list_memory, count, NULL, list);
    }
    knight_area_clear(&memory);
    return list ? KNIGHT_OK : KNIGHT_NO_MEMORY;
}

static void merge(knight_square *out, const knight_square *left, const knight_square *middle,
                  const knight_square *end)
{
    for (const knight_square *right = middle; left < middle || right < end;)
        *out++ = right == end || (left < middle && compare_squares(left, right) <= 0) ? *left++
                                                                                      : *right++;
}

/* qsort can neither be stopped nor kept to a budget, so it only sorts short runs. */
static knight_status sort_squares(knight_square *list, size_t count, const knight_context *context)
{
    enum { RUN = 4096 };
    knight_area area = {.context = context};
    knight_square *spare = count > RUN ? knight_area_take(&area, count, sizeof *spare) : list;
    knight_status status = spare ? KNIGHT_OK : KNIGHT_NO_MEMORY;
    for (size_t run = RUN; status == KNIGHT_OK && (run == RUN || run / 2 < count); run *= 2) {
        for (size_t first = 0; first < count && status == KNIGHT_OK; first += run) {
            size_t length = count - first < run ? count - first : run;
            if (run == RUN) {
                qsort(list + first, length, sizeof *list, compare_squares);
            } else if (length > run / 2) {
                merge(spare, list + first, list + first + run / 2, list + first + length);
                memcpy(list + first, spare, length * sizeof *list);
            }
            status = count > RUN && knight_should_stop(context) ? KNIGHT_STOPPED : KNIGHT_OK;
        }
    }
    knight_area_clear(&area);
    return status;
}

static knight_status merge_list(knight_board *board, const knight_square *squares, size_t count,
                                knight_area memory)
{
    size_t total = board->blocked_count + count, distinct = 0;
    knight_square *list = knight_area_take(&memory, total, sizeof *list);
    if (!list)
        return KNIGHT_NO_MEMORY;
    memcpy(list, squares, count * sizeof *list);
    if (board->blocked_list)
        memcpy(list + count, board->blocked_list, board->blocked_count * sizeof *list);
    knight_status status = sort_squares(list, total, memory.context);
    if (status != KNIGHT_OK) {
        knight_area_clear(&memory);
        return status;
    }
    for (size_t i = 0; i < total; i++)
        if (distinct == 0 || !knight_square_equals(list[distinct - 1], list[i]))
            list[distinct++] = list[i];
    replace_blocked(board, memory, distinct, NULL, list);
    return KNIGHT_OK;
}

knight_status knight_board_block(knight_board *board, const knight_square *squares, size_t count,
                                 const knight_context *context)
{
    for (size_t i = 0; i < count; i++)
        if (!knight_board_contains(board, squares[i]))
            return KNIGHT_INVALID;
    if (count == 0)
        return KNIGHT_OK;
    knight_area memory = {.context = context};
    if (!bitmap_is_smaller(board, board->blocked_count + count))
        return merge_list(board, squares, count, memory);
    uint64_t *bits = knight_area_take_zeroed(&memory, knight_board_words(board), sizeof *bits);
    if (!bits)
        return KNIGHT_NO_MEMORY;
    set_bits(bits, board, squares, count);
    return adopt_bitmap(board, bits, memory);
}

knight_status knight_board_block_bits(knight_board *board, const uint64_t *bits,
                                      const knight_context *context)
{
    if (!fits_bitmap(board))
        return KNIGHT_TOO_LARGE;
    knight_area memory = {.context = context};
    uint64_t *copy = knight_area_take_zeroed(&memory, knight_board_words(board), sizeof *copy);
    if (!copy)
        return KNIGHT_NO_MEMORY;
    size_t squares = (size_t)(board->rows * board->columns), whole_words = squares / 64;
    memcpy(copy, bits, whole_words * sizeof *copy);
    if (squares % 64 != 0)
        copy[whole_words] = bits[whole_words] & ((UINT64_C(1) << (squares % 64)) - 1);
    return adopt_bitmap(board, copy, memory);
}
