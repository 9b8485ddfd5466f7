#include "api/fields/board.h"

#include <inttypes.h>
#include <strings.h>

enum { DEFAULT_SIDE = 8 };

static const struct {
    const char *name;
    knight_piece piece;
} named_pieces[] = {
    {"knight", {1, 2}},  {"camel", {1, 3}},    {"zebra", {2, 3}},
    {"giraffe", {1, 4}}, {"antelope", {3, 4}}, {"wazir", {0, 1}},
    {"ferz", {1, 1}},    {"dabbaba", {0, 2}},  {"alfil", {2, 2}},
};

static bool read_piece(struct call *call, const struct field *field, const cJSON *value, void *slot)
{
    const size_t count = sizeof named_pieces / sizeof *named_pieces;
    for (size_t i = 0; cJSON_IsString(value) && i < count; i++) {
        if (strcasecmp(value->valuestring, named_pieces[i].name) == 0) {
            *(knight_piece *)slot = named_pieces[i].piece;
            return true;
        }
    }
    knight_square leap;
    if (!pair_read(&leap, value) || leap.row < 0 || leap.column < 0 ||
        leap.row + leap.column == 0) {
        struct name_list names = {""};
        for (size_t i = 0; i < count; i++)
            name_list_add(&names, named_pieces[i].name);
        return refuse(
            &call->problem, PROBLEM_INVALID_FIELD, field->name,
            "\"piece\" must be [a, b], with neither negative and not both 0, or one of %s.",
            names.text);
    }
    if (leap.row > KNIGHT_MAX_LEAP || leap.column > KNIGHT_MAX_LEAP)
        return refuse(&call->problem, PROBLEM_TOO_LARGE, field->name,
                      "A piece can leap at most %d squares along an axis.", KNIGHT_MAX_LEAP);
    *(knight_piece *)slot = (knight_piece){(int)leap.row, (int)leap.column};
    return true;
}

static const struct field_type FIELD_PIECE = {.read = read_piece};

#define SLOT(member) .offset = offsetof(struct board_spec, member)

const struct field board_fields[] = {
    {"n", &FIELD_INTEGER, SLOT(n), .least = 1, .most = KNIGHT_MAX_SIDE},
    {"rows", &FIELD_INTEGER, SLOT(rows), .least = 1, .most = KNIGHT_MAX_SIDE},
    {"columns", &FIELD_INTEGER, SLOT(columns), .alias = "cols", .least = 1,
     .most = KNIGHT_MAX_SIDE},
    {"map", &FIELD_MAP, SLOT(map)},
    {"blocked", &FIELD_SQUARES, SLOT(blocked)},
    {"piece", &FIELD_PIECE, SLOT(piece)},
    {0},
};

bool board_imply_size(struct call *call, struct board_spec *spec, const char *field, int64_t rows,
                      int64_t columns)
{
    if (!spec->sized_by) {
        spec->sized_by = field;
        spec->size_rows = rows;
        spec->size_columns = columns;
    }
    if (rows == spec->size_rows && columns == spec->size_columns)
        return true;
    if (strcmp(field, "rows") == 0 && rows == spec->size_rows)
        field = "columns";
    return refuse(&call->problem, PROBLEM_INVALID_FIELD, field,
                  "\"%s\" makes the board %" PRId64 "x%" PRId64 ", but \"%s\" makes it %" PRId64
                  "x%" PRId64 ". Make them agree, or leave one out.",
                  field, rows, columns, spec->sized_by, spec->size_rows, spec->size_columns);
}

bool board_has_size(const struct board_spec *spec)
{
    return spec->sized_by || spec->n.given || spec->rows.given || spec->columns.given ||
           spec->map.bits;
}

knight_piece board_piece(const struct board_spec *spec)
{
    return spec->piece.a + spec->piece.b > 0 ? spec->piece : KNIGHT_PIECE_KNIGHT;
}

bool board_settle_size(struct call *call, struct board_spec *spec)
{
    if (spec->n.given && (spec->rows.given || spec->columns.given))
        return refuse(&call->problem, PROBLEM_INVALID_FIELD, "n",
                      "Give \"n\" for a square board, or \"rows\" and \"columns\", but not both.");
    if (spec->rows.given != spec->columns.given) {
        const char *missing = spec->rows.given ? "columns" : "rows";
        return refuse(&call->problem, PROBLEM_MISSING_FIELD, missing,
                      "\"%s\" is missing: \"rows\" and \"columns\" go together.", missing);
    }
    if (spec->map.bits && !board_imply_size(call, spec, "map", spec->map.rows, spec->map.columns))
        return false;
    if (spec->rows.given)
        return board_imply_size(call, spec, "rows", spec->rows.value, spec->columns.value);
    int64_t side = spec->n.given ? spec->n.value : DEFAULT_SIDE;
    return (spec->sized_by && !spec->n.given) || board_imply_size(call, spec, "n", side, side);
}

bool board_make(struct call *call, struct board_spec *spec)
{
    knight_piece piece = board_piece(spec);
    if (spec->unbounded && board_has_size(spec))
        return refuse(
            &call->problem, PROBLEM_INVALID_FIELD, "unbounded",
            "The unbounded plane has no size, so it cannot go with \"n\", \"rows\", \"columns\", "
            "\"map\" or \"fen\".");
    if (spec->unbounded)
        return problem_unless_ok(&call->problem, knight_board_init_unbounded(&call->board, piece));
    return board_settle_size(call, spec) &&
           problem_unless_ok(&call->problem, knight_board_init(&call->board, spec->size_rows,
                                                               spec->size_columns, piece));
}

bool board_block(struct call *call, const struct board_spec *spec)
{
    call->sized_by = spec->sized_by;
    knight_status status =
        knight_board_block(&call->board, spec->blocked.squares, spec->blocked.count, call->context);
    if (status == KNIGHT_OK && spec->map.bits)
        status = knight_board_block_bits(&call->board, spec->map.bits, call->context);
    return problem_unless_ok(&call->problem, status);
}

void board_describe(const knight_board *board, struct buffer *key)
{
    const int64_t shape[] = {board->rows, board->columns, board->piece.a, board->piece.b,
                             (int64_t)board->blocked_count};
    buffer_add(key, shape, sizeof shape);
    if (board->blocked_bits)
        buffer_add(key, board->blocked_bits, knight_board_words(board) * sizeof(uint64_t));
    else
        buffer_add(key, board->blocked_list, board->blocked_count * sizeof(knight_square));
}
