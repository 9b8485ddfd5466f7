#include "notation/fen.h"

#include <stdlib.h>

/* Sites that put a position in a URL write _ for the spaces. */
#define FIELD_SEPARATORS " _\t\r\n"

static bool read_rank(char *pieces, int rank, const char *text, size_t length,
                      struct problem *problem)
{
    size_t squares = 0;
    for (size_t i = 0; i < length; i++) {
        bool is_gap = text[i] >= '1' && text[i] <= '9';
        if (!is_gap && !strchr("pnbrqkPNBRQK", text[i])) {
            size_t width = text_utf8_length(text + i, NULL);
            return refuse(problem, PROBLEM_INVALID_FIELD, "fen",
                          "In the FEN, rank %d has \"%s\". Use pnbrqk for black, PNBRQK for white, "
                          "and 1 to 8 "
                          "for empty squares.",
                          rank, text_excerpt(text + i, width ? width : 1).text);
        }
        if (!is_gap && squares < FEN_SIDE)
            pieces[squares] = text[i];
        squares += is_gap ? (size_t)(text[i] - '0') : 1;
    }
    return squares == FEN_SIDE || refuse(problem, PROBLEM_INVALID_FIELD, "fen",
                                         "In the FEN, rank %d (\"%s\") has %zu squares, not 8.",
                                         rank, text_excerpt(text, length).text, squares);
}

bool fen_read(struct position *position, const char *text, struct problem *problem)
{
    *position = (struct position){0};
    text = text_skip_spaces(text);
    for (int row = 0; row < FEN_SIDE; row++) {
        if (row > 0 && *text++ != '/')
            return refuse(
                problem, PROBLEM_INVALID_FIELD, "fen",
                "The FEN ends before rank %d. Give 8 ranks, from rank 8 down, with / between them.",
                FEN_SIDE - row);
        size_t length = strcspn(text, "/" FIELD_SEPARATORS);
        if (!read_rank(position->pieces[row], FEN_SIDE - row, text, length, problem))
            return false;
        text += length;
    }
    if (*text == '/')
        return refuse(problem, PROBLEM_INVALID_FIELD, "fen",
                      "The FEN goes on after rank 1. Give 8 ranks.");
    text += strspn(text, FIELD_SEPARATORS);
    size_t length = strcspn(text, FIELD_SEPARATORS);
    position->black_to_move = (*text | 0x20) == 'b';
    return length == 0 || (length == 1 && strchr("wWbB", *text)) ||
           refuse(problem, PROBLEM_INVALID_FIELD, "fen",
                  "In the FEN, the side to move must be w or b, not \"%s\".",
                  text_excerpt(text, length).text);
}

static bool is_black(char piece)
{
    return piece >= 'a';
}

/* Whether a piece attacks in a direction, where each part of it is at most 2 either way. */
static bool attacks_along(char piece, int down, int across)
{
    int spread = down * down + across * across;
    switch (piece | 0x20) {
    case 'p':
        return abs(across) == 1 && down == (is_black(piece) ? 1 : -1);
    case 'n':
        return spread == 5;
    case 'b':
        return spread == 2;
    case 'r':
        return spread == 1;
    default:
        return spread == 1 || spread == 2;
    }
}

static uint64_t attacks_of(const struct position *position, knight_square from)
{
    char piece = position->pieces[from.row][from.column];
    bool slides = strchr("brq", piece | 0x20);
    const knight_board board = {.rows = FEN_SIDE, .columns = FEN_SIDE};
    uint64_t attacked = 0;
    for (int direction = 0; direction < 25; direction++) {
        knight_square step = {direction / 5 - 2, direction % 5 - 2};
        if (!attacks_along(piece, (int)step.row, (int)step.column))
            continue;
        for (knight_square at = knight_square_add(from, step); knight_board_contains(&board, at);
             at = knight_square_add(at, step)) {
            attacked |= fen_bit(at);
            if (!slides || position->pieces[at.row][at.column])
                break;
        }
    }
    return attacked;
}

struct obstacles fen_obstacles(struct position position, knight_square from,
                               const knight_square *to)
{
    char *mover = &position.pieces[from.row][from.column];
    bool mover_is_black = *mover ? is_black(*mover) : position.black_to_move;
    *mover = 0;
    struct obstacles obstacles = {0};
    for (int i = 0; i < FEN_SIDE * FEN_SIDE; i++) {
        knight_square square = {i / FEN_SIDE, i % FEN_SIDE};
        char piece = position.pieces[square.row][square.column];
        bool is_enemy = piece && is_black(piece) != mover_is_black;
        if (piece && !(is_enemy && to && knight_square_equals(square, *to)))
            obstacles.occupied |= fen_bit(square);
        if (is_enemy)
            obstacles.attacked |= attacks_of(&position, square);
    }
    return obstacles;
}
