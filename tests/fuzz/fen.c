/* Chess positions. An input is a FEN. */
#include "notation/fen.h"

#include <ctype.h>

#include "fuzz/support/reply.h"

/* The placement, with a 1 for each empty square. */
static void write_placement(struct buffer *out, const struct position *position)
{
    for (int row = 0; row < FEN_SIDE; row++) {
        buffer_add_text(out, row > 0 ? "/" : "");
        for (const char *piece = position->pieces[row]; piece < position->pieces[row] + FEN_SIDE;
             piece++)
            buffer_add(out, *piece ? piece : "1", 1);
    }
}

static void check_round_trip(const struct position *position)
{
    struct buffer text = {0};
    write_placement(&text, position);
    buffer_add_text(&text, position->black_to_move ? " b" : " w");
    struct position again;
    struct problem problem;
    REQUIRE(fen_read(&again, buffer_text(&text), &problem) &&
                memcmp(&again, position, sizeof again) == 0,
            "%s is read as another position", text.bytes);
    buffer_clear(&text);
}

static knight_square flipped(knight_square square)
{
    return (knight_square){FEN_SIDE - 1 - square.row, square.column};
}

/* Chess is the same game with the colours swapped and the board upside down. */
static void check_symmetry(const struct position *position, knight_square from, knight_square to)
{
    struct position mirror = {.black_to_move = !position->black_to_move};
    for (int row = 0; row < FEN_SIDE; row++) {
        for (int column = 0; column < FEN_SIDE; column++) {
            int piece = (unsigned char)position->pieces[row][column];
            mirror.pieces[FEN_SIDE - 1 - row][column] =
                (char)(isupper(piece) ? tolower(piece) : toupper(piece));
        }
    }
    knight_square mirror_to = flipped(to);
    struct obstacles ours = fen_obstacles(*position, from, &to),
                     theirs = fen_obstacles(mirror, flipped(from), &mirror_to);
    REQUIRE(!(ours.occupied & fen_bit(from)), "the mover stands in its own way");
    REQUIRE(ours.occupied == __builtin_bswap64(theirs.occupied) &&
                ours.attacked == __builtin_bswap64(theirs.attacked),
            "black and white meet different obstacles");
}

static void ask_for_a_path(const char *fen, knight_square from, knight_square to, bool readable)
{
    struct buffer query = {0};
    buffer_printf(&query, "from=%d,%d&to=%d,%d&avoid_attacked=true&fen=", (int)from.row,
                  (int)from.column, (int)to.row, (int)to.column);
    for (const char *c = fen; *c; c++)
        buffer_printf(&query, "%%%02X", (unsigned char)*c);
    struct reply reply = reply_to(api_route("/path"), buffer_text(&query), NULL, 0);
    REQUIRE(reply.status == (readable ? 200 : 400), "/path disagrees with the reader: %s",
            reply.text);
    reply_clear(&reply);
    buffer_clear(&query);
}

/* The input also picks the ends of the path. */
static knight_square square_picked_by(const uint8_t *data, size_t size)
{
    size_t sum = 0;
    for (size_t i = 0; i < size; i++)
        sum += data[i];
    return (knight_square){(int64_t)(sum / FEN_SIDE % FEN_SIDE), (int64_t)(sum % FEN_SIDE)};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *fen = fuzz_text(data, size);
    knight_square from = square_picked_by(data, size), to = square_picked_by(data, size / 2);
    struct position position;
    struct problem problem;
    bool readable = fen_read(&position, fen, &problem);
    if (readable) {
        check_round_trip(&position);
        check_symmetry(&position, from, to);
    }
    ask_for_a_path(fen, from, to, readable);
    free(fen);
    return 0;
}
