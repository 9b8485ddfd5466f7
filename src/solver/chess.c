/* The rules by which chess pieces attack. */
#include "knight/chess.h"

#include <string.h>

enum { SIDE = KNIGHT_CHESS_SIDE };

static const knight_board chessboard = {.rows = SIDE, .columns = SIDE};

/* Row 0 is rank 8, so white's pawns move up, towards smaller rows. */
static const knight_square white_pawn_steps[] = {{-1, -1}, {-1, 1}};
static const knight_square black_pawn_steps[] = {{1, -1}, {1, 1}};
static const knight_square knight_steps[] = {{1, 2},   {2, 1},   {2, -1}, {1, -2},
                                             {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}};
static const knight_square bishop_steps[] = {{1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
static const knight_square rook_steps[] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};

/* One way of attacking. A queen and a king each have two. */
struct attack_rule {
    const char *pieces; /* the letters of those that attack this way */
    bool slides;        /* the step repeats until it meets a piece */
    const knight_square *steps;
    size_t step_count;
};

#define STEPS(array) array, sizeof(array) / sizeof((array)[0])

static const struct attack_rule attack_rules[] = {
    {"P", false, STEPS(white_pawn_steps)}, {"p", false, STEPS(black_pawn_steps)},
    {"Nn", false, STEPS(knight_steps)},    {"BbQq", true, STEPS(bishop_steps)},
    {"RrQq", true, STEPS(rook_steps)},     {"Kk", false, STEPS(bishop_steps)},
    {"Kk", false, STEPS(rook_steps)},
};

static char piece_on(const knight_position *position, knight_square square)
{
    return position->pieces[square.row][square.column];
}

static bool is_black(char piece)
{
    return piece >= 'a';
}

static uint64_t attacks_by_rule(const knight_position *position, knight_square from,
                                const struct attack_rule *rule)
{
    uint64_t attacked = 0;
    for (size_t i = 0; i < rule->step_count; i++) {
        for (knight_square at = knight_square_add(from, rule->steps[i]);
             knight_board_contains(&chessboard, at); at = knight_square_add(at, rule->steps[i])) {
            attacked |= knight_chess_bit(at);
            if (!rule->slides || piece_on(position, at))
                break;
        }
    }
    return attacked;
}

static uint64_t attacks_from(const knight_position *position, knight_square from)
{
    uint64_t attacked = 0;
    for (size_t i = 0; i < sizeof attack_rules / sizeof *attack_rules; i++)
        if (strchr(attack_rules[i].pieces, piece_on(position, from)))
            attacked |= attacks_by_rule(position, from, &attack_rules[i]);
    return attacked;
}

static bool holds_only_pieces(const knight_position *position)
{
    for (int i = 0; i < SIDE * SIDE; i++) {
        char piece = position->pieces[i / SIDE][i % SIDE];
        if (piece && !strchr("PNBRQKpnbrqk", piece))
            return false;
    }
    return true;
}

knight_status knight_position_obstacles(knight_obstacles *out, const knight_position *position,
                                        knight_square from, const knight_square *to)
{
    *out = (knight_obstacles){0};
    if (!knight_board_contains(&chessboard, from) || !holds_only_pieces(position))
        return KNIGHT_INVALID;
    char mover = piece_on(position, from);
    bool mover_is_black = mover ? is_black(mover) : position->black_to_move;

    /* The mover leaves its square, which may open a line of attack behind it. */
    knight_position others = *position;
    others.pieces[from.row][from.column] = 0;

    for (int i = 0; i < SIDE * SIDE; i++) {
        knight_square square = {i / SIDE, i % SIDE};
        char piece = piece_on(&others, square);
        if (!piece)
            continue;
        bool is_enemy = is_black(piece) != mover_is_black;
        bool may_be_captured = is_enemy && to && knight_square_equals(square, *to);
        if (!may_be_captured)
            out->occupied |= knight_chess_bit(square);
        if (is_enemy)
            out->attacked |= attacks_from(&others, square);
    }
    return KNIGHT_OK;
}
