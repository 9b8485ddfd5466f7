#include "api/board_fields.h"

#include <inttypes.h>

enum { DEFAULT_SIDE = 8 };

#define SLOT(member) .offset = offsetof(struct board_spec, member)

const struct field board_fields[] = {
    {"n", &FIELD_INTEGER, SLOT(n), .least = 1, .most = KNIGHT_MAX_SIDE},
    {"rows", &FIELD_INTEGER, SLOT(rows), .least = 1, .most = KNIGHT_MAX_SIDE},
    {"columns", &FIELD_INTEGER, SLOT(columns), .alias = "cols", .least = 1,
     .most = KNIGHT_MAX_SIDE},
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

static bool settle_size(struct call *call, struct board_spec *spec)
{
    if (spec->n.given && (spec->rows.given || spec->columns.given))
        return refuse(&call->problem, PROBLEM_INVALID_FIELD, "n",
                      "Give \"n\" for a square board, or \"rows\" and \"columns\", but not both.");
    if (spec->rows.given != spec->columns.given) {
        const char *missing = spec->rows.given ? "columns" : "rows";
        return refuse(&call->problem, PROBLEM_MISSING_FIELD, missing,
                      "\"%s\" is missing: \"rows\" and \"columns\" go together.", missing);
    }
    if (spec->rows.given)
        return board_imply_size(call, spec, "rows", spec->rows.value, spec->columns.value);
    int64_t side = spec->n.given ? spec->n.value : DEFAULT_SIDE;
    return (spec->sized_by && !spec->n.given) || board_imply_size(call, spec, "n", side, side);
}

bool board_make(struct call *call, struct board_spec *spec)
{
    return settle_size(call, spec) &&
           problem_unless_ok(&call->problem,
                             knight_board_init(&call->board, spec->size_rows, spec->size_columns,
                                               KNIGHT_PIECE_KNIGHT));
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
