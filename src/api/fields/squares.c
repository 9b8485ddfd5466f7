#include "api/fields/squares.h"

#include <inttypes.h>

#include "api/json/scan.h"
#include "base/number_write.h"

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

static bool refuse_far_coordinate(struct call *call, const char *field)
{
    return refuse(&call->problem, PROBLEM_TOO_LARGE, field,
                  "\"%s\" has a coordinate past the limit of 1e15 either way.", field);
}

/* Whether it holds the numbers that were sent, and so may be quoted. */
static bool is_exact(knight_square square)
{
    return imaxabs(square.row) < NUMBER_HUGE && imaxabs(square.column) < NUMBER_HUGE;
}

static bool check_on_board(struct call *call, const char *field, knight_square square,
                           enum notation notation)
{
    const knight_board *board = &call->board;
    if (knight_board_contains(board, square))
        return true;
    if (knight_board_is_unbounded(board))
        return refuse_far_coordinate(call, field);
    knight_square last = {board->rows - 1, board->columns - 1};
    return refuse(
        &call->problem, PROBLEM_INVALID_FIELD, field,
        "In \"%s\", %s is off the %" PRId64 "x%" PRId64 " board, which runs from %s to %s.", field,
        is_exact(square) ? square_name(board, square, notation).text : "the square", board->rows,
        board->columns, square_name(board, (knight_square){0, 0}, notation).text,
        square_name(board, last, notation).text);
}

bool square_check_on_board(struct call *call, const char *field, knight_square square)
{
    return check_on_board(call, field, square, NOTATION_PAIRS);
}

bool square_check_algebraic(struct call *call, const char *field, int64_t columns)
{
    return (columns > 0 && columns <= ALGEBRAIC_MAX_COLUMNS) ||
           refuse(&call->problem, PROBLEM_INVALID_FIELD, field,
                  "In \"%s\", names such as \"d6\" need a bounded board of at most %d columns. "
                  "Write [row, column] instead.",
                  field, ALGEBRAIC_MAX_COLUMNS);
}

bool squares_check_not_empty(struct call *call, const char *field, const struct squares_slot *list)
{
    return list->count > 0 ||
           refuse(&call->problem, PROBLEM_INVALID_FIELD, field,
                  "\"%s\" is empty: list the squares in order, the start included.", field);
}

/* Turns a spelling into a square of the call's board. */
static bool place(struct call *call, const char *field, struct spelling spelling,
                  bool must_be_on_board, knight_square *out)
{
    const knight_board *board = &call->board;
    *out = spelling.square;
    if (spelling.algebraic) {
        if (!square_check_algebraic(call, field, board->columns))
            return false;
        out->row = board->rows - spelling.square.row;
    }
    if (!must_be_on_board && !is_exact(*out))
        return refuse_far_coordinate(call, field);
    return !must_be_on_board ||
           check_on_board(call, field, *out,
                          spelling.algebraic ? NOTATION_ALGEBRAIC : NOTATION_PAIRS);
}

static bool read_square(struct call *call, const struct field *field, const cJSON *value,
                        void *slot)
{
    struct square_slot *square = slot;
    struct spelling spelling = {0};
    square->given = true;
    return spell(&spelling, value) ? place(call, field->name, spelling, true, &square->value)
                                   : refuse_spelling(call, field->name, json_describe(value).text);
}

const struct field_type FIELD_SQUARE = {.read = read_square, .stage = AFTER_BOARD};

bool pair_read(knight_square *out, const cJSON *value)
{
    struct spelling spelling = {0};
    bool is_pair = !cJSON_IsObject(value) && spell(&spelling, value) && !spelling.algebraic;
    *out = spelling.square;
    return is_pair;
}

bool square_check_open(struct call *call, const char *field, knight_square square)
{
    return !knight_board_is_blocked(&call->board, square) ||
           refuse(&call->problem, PROBLEM_INVALID_FIELD, field,
                  "The start, %s, is blocked. Start on an open square.",
                  square_name(&call->board, square, NOTATION_PAIRS).text);
}

struct list_reader {
    struct call *call;
    const char *field;
    bool must_be_on_board;
    struct squares_slot *list;
};

static bool add_square(const struct list_reader *reader, struct spelling spelling)
{
    struct squares_slot *list = reader->list;
    if (list->count == JSON_MAX_VALUES)
        return refuse(&reader->call->problem, PROBLEM_TOO_LARGE, reader->field,
                      "\"%s\" holds more than the limit of %d squares.", reader->field,
                      JSON_MAX_VALUES);
    if (list->count == 0 && spelling.algebraic)
        list->notation = NOTATION_ALGEBRAIC;
    return place(reader->call, reader->field, spelling, reader->must_be_on_board,
                 &list->squares[list->count++]);
}

/* A string may hold several squares: "d4 e5", "d4,e5" or "2,3;4,4". */
static bool add_item(const struct list_reader *reader, const cJSON *item)
{
    struct spelling spelling = {0};
    if (!cJSON_IsString(item))
        return spell(&spelling, item)
                   ? add_square(reader, spelling)
                   : refuse_spelling(reader->call, reader->field, json_describe(item).text);
    const char *const separators = " ;\t\r\n";
    for (const char *text = item->valuestring; *(text += strspn(text, separators));) {
        const char *end = spell_text(&spelling, text);
        bool comma = end && *end == ',' && (spelling.algebraic || !text_is_digit(end[-1]));
        if (!end || (*end && !comma && !strchr(separators, *end)))
            return refuse_spelling(
                reader->call, reader->field,
                json_describe(&(cJSON){.type = cJSON_String, .valuestring = (char *)text}).text);
        if (!add_square(reader, spelling))
            return false;
        text = end + comma;
    }
    return true;
}

static size_t most_squares_in(const cJSON *item)
{
    return cJSON_IsString(item) ? (strlen(item->valuestring) + 1) / strlen("a1 ") : 1;
}

static bool read_list(struct list_reader reader, const cJSON *value)
{
    if (!cJSON_IsArray(value) && !cJSON_IsString(value))
        return refuse(&reader.call->problem, PROBLEM_INVALID_FIELD, reader.field,
                      "\"%s\" must be a list of squares, not %s.", reader.field,
                      json_describe(value).text);
    size_t room = cJSON_IsString(value) ? most_squares_in(value) : 0;
    for (const cJSON *item = value->child; item; item = item->next)
        room += most_squares_in(item);
    reader.list->given = true;
    reader.list->squares = pool_take(
        &reader.call->pool, room < JSON_MAX_VALUES ? room : JSON_MAX_VALUES, sizeof(knight_square));
    if (!reader.list->squares)
        return refuse_no_memory(&reader.call->problem);
    for (const cJSON *item = value->child; item; item = item->next)
        if (!add_item(&reader, item))
            return false;
    return cJSON_IsArray(value) || add_item(&reader, value);
}

static bool read_squares(struct call *call, const struct field *field, const cJSON *value,
                         void *slot)
{
    return read_list((struct list_reader){call, field->name, true, slot}, value);
}

static bool read_moves(struct call *call, const struct field *field, const cJSON *value, void *slot)
{
    return read_list((struct list_reader){call, field->name, false, slot}, value);
}

const struct field_type FIELD_SQUARES = {
    .read = read_squares, .stage = AFTER_BOARD, .is_list = true};
const struct field_type FIELD_MOVES = {.read = read_moves, .stage = AFTER_BOARD, .is_list = true};
