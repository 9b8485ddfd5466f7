#include "api/squares.h"

#include <inttypes.h>

#include "api/number_write.h"

/* A square as it was written. An algebraic one has its rank in `row`, until the board is known. */
struct spelling {
    knight_square square;
    bool algebraic;
};

struct square_name square_name(const knight_board *board, knight_square square,
                               enum notation notation)
{
    struct square_name name;
    char *at = name.text;
    if (notation == NOTATION_ALGEBRAIC && square.column >= 0 &&
        square.column < ALGEBRAIC_MAX_COLUMNS && square.row <= board->rows) {
        *at = (char)('a' + square.column);
        at = number_write_integer(at + 1, board->rows - square.row);
    } else {
        int64_t origin = notation == NOTATION_PAIRS_FROM_1;
        *at = '[';
        at = number_write_integer(at + 1, square.row + origin);
        *at = ',';
        at = number_write_integer(at + 1, square.column + origin);
        *at++ = ']';
    }
    *at = '\0';
    return name;
}

static bool spell_pair(struct spelling *out, struct number row, struct number column)
{
    *out = (struct spelling){{row.value, column.value}, false};
    return row.kind == NUMBER_INTEGER && column.kind == NUMBER_INTEGER;
}

/* Reads the square that starts the text, and returns its end; null if there is none. */
static const char *spell_text(struct spelling *out, const char *text)
{
    if (text_is_letter(text[0]) && text_is_digit(text[1])) {
        *out = (struct spelling){{0, (text[0] | 0x20) - 'a'}, true};
        for (text++; text_is_digit(*text) && out->square.row <= KNIGHT_MAX_SIDE; text++)
            out->square.row = out->square.row * 10 + (*text - '0');
        return text;
    }
    int closing = *text == '[' ? ']' : *text == '(' ? ')' : 0;
    struct number row = number_read(text_skip_spaces(text + (closing != 0)));
    text = text_skip_spaces(row.end);
    if (*text != ',')
        return NULL;
    struct number column = number_read(text_skip_spaces(text + 1));
    if (!spell_pair(out, row, column))
        return NULL;
    if (!closing)
        return column.end;
    text = text_skip_spaces(column.end);
    return *text == closing ? text + 1 : NULL;
}

static bool names_column(const char *name)
{
    return strcmp(name, "column") == 0 || strcmp(name, "col") == 0;
}

static bool spell(struct spelling *out, const cJSON *value)
{
    if (value->type == cJSON_String) {
        const char *end = spell_text(out, text_skip_spaces(value->valuestring));
        return end && *text_skip_spaces(end) == '\0';
    }
    const cJSON *first = value->child, *second = first ? first->next : NULL;
    if (!second || second->next)
        return false;
    if (value->type == cJSON_Array)
        return spell_pair(out, json_number(first), json_number(second));
    const cJSON *row = names_column(first->string) ? second : first;
    const cJSON *column = row == first ? second : first;
    return strcmp(row->string, "row") == 0 && names_column(column->string) &&
           spell_pair(out, json_number(row), json_number(column));
}

static bool refuse_spelling(struct call *call, const char *field, const char *found)
{
    return refuse(&call->problem, PROBLEM_INVALID_FIELD, field,
                  "\"%s\" has %s where a square should be. Write two whole numbers, as [2, 3], "
                  "{\"row\": 2, \"column\": 3} or \"2,3\", or a name such as \"d6\".",
                  field, found);
}

static bool check_on_board(struct call *call, const char *field, knight_square square,
                           enum notation notation)
{
    const knight_board *board = &call->board;
    if (knight_board_contains(board, square))
        return true;
    if (knight_board_is_unbounded(board))
        return refuse(&call->problem, PROBLEM_TOO_LARGE, field,
                      "\"%s\" has a coordinate past the limit of 1e15 either way.", field);
    knight_square last = {board->rows - 1, board->columns - 1};
    bool named = imaxabs(square.row) < NUMBER_HUGE && imaxabs(square.column) < NUMBER_HUGE;
    return refuse(
        &call->problem, PROBLEM_INVALID_FIELD, field,
        "In \"%s\", %s is off the %" PRId64 "x%" PRId64 " board, which runs from %s to %s.", field,
        named ? square_name(board, square, notation).text : "the square", board->rows,
        board->columns, square_name(board, (knight_square){0, 0}, notation).text,
        square_name(board, last, notation).text);
}

bool square_check_on_board(struct call *call, const char *field, knight_square square)
{
    return check_on_board(call, field, square, NOTATION_PAIRS);
}

/* Turns a spelling into a square of the call's board. */
static bool place(struct call *call, const char *field, struct spelling spelling,
                  bool must_be_on_board, knight_square *out)
{
    const knight_board *board = &call->board;
    *out = spelling.square;
    if (spelling.algebraic) {
        if (knight_board_is_unbounded(board) || board->columns > ALGEBRAIC_MAX_COLUMNS)
            return refuse(&call->problem, PROBLEM_INVALID_FIELD, field,
                          "In \"%s\", names such as \"d6\" need a bounded board of at most %d "
                          "columns. Write [row, column] instead.",
                          field, ALGEBRAIC_MAX_COLUMNS);
        out->row = board->rows - spelling.square.row;
    }
    return !must_be_on_board ||
           check_on_board(call, field, *out,
                          spelling.algebraic ? NOTATION_ALGEBRAIC : NOTATION_PAIRS);
}

static bool read_square(struct call *call, const struct field *field, const cJSON *value,
                        void *slot)
{
    struct square_slot *square = slot;
    struct spelling spelling;
    square->given = true;
    return spell(&spelling, value) ? place(call, field->name, spelling, true, &square->value)
                                   : refuse_spelling(call, field->name, json_describe(value).text);
}

const struct field_type FIELD_SQUARE = {.read = read_square, .stage = AFTER_BOARD};
