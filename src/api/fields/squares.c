#include "api/fields/squares.h"

#include <inttypes.h>

#include "api/fields/types.h"
#include "api/json/scan.h"
#include "base/unicode.h"

_Static_assert((int)MAX_SQUARES_IN_LIST == (int)JSON_MAX_VALUES, "the API publishes one limit");

static bool read_two_integers(struct written_square *out, const cJSON *first, const cJSON *second)
{
    struct number row = json_number(first), column = json_number(second);
    *out = (struct written_square){.square = {row.value, column.value}};
    return row.kind == NUMBER_INTEGER && column.kind == NUMBER_INTEGER;
}

static bool is_named(const cJSON *member, const char *name)
{
    return strcmp(member->string, name) == 0;
}

static bool are_row_and_column(const cJSON *row, const cJSON *column)
{
    return is_named(row, "row") ? is_named(column, "column") || is_named(column, "col")
                                : is_named(row, "y") && is_named(column, "x");
}

/* False if the value is not one square, in any of the ways to write one. An object gives the pair
 * that the sender would have written for it. */
static bool read_written_square(struct written_square *out, const cJSON *value, bool column_first)
{
    if (value->type == cJSON_String) {
        const char *end = square_read(text_skip_spaces(value->valuestring), out);
        return end && *text_skip_spaces(end) == '\0';
    }
    const cJSON *first = value->child, *second = first ? first->next : NULL;
    if (!second || second->next)
        return false;
    if (value->type == cJSON_Array)
        return read_two_integers(out, first, second);
    bool has_column_first = are_row_and_column(second, first);
    if (!has_column_first && !are_row_and_column(first, second))
        return false;
    return has_column_first == column_first ? read_two_integers(out, first, second)
                                            : read_two_integers(out, second, first);
}

bool pair_read(knight_square *out, const cJSON *value)
{
    struct written_square written = {0};
    if (cJSON_IsObject(value) || !read_written_square(&written, value, false) || written.is_name)
        return false;
    *out = written.square;
    return true;
}

/* What a field's squares may be. An offset is the way from one square to another. */
enum square_range { ON_THE_BOARD, ANYWHERE, OFFSETS };

static bool refuse_as_no_square(struct call *call, const char *field, const cJSON *value,
                                enum square_range range)
{
    if (range == OFFSETS)
        return refuse(&call->problem, PROBLEM_INVALID_FIELD, field,
                      "\"%s\" has %s where a pair should be. Write a list of pairs, as "
                      "[[1, 2], [-2, 1]] or \"1,2;-2,1\".",
                      field, json_describe(value).text);
    return refuse(&call->problem, PROBLEM_INVALID_FIELD, field,
                  "\"%s\" has %s where a square should be. Write two whole numbers, as [2, 3], "
                  "{\"row\": 2, \"column\": 3} or \"2,3\", or a name such as \"d6\".",
                  field, json_describe(value).text);
}

static bool refuse_far_coordinate(struct call *call, const char *field)
{
    return refuse(&call->problem, PROBLEM_TOO_LARGE, field,
                  "\"%s\" has a coordinate past the limit of 1e15 either way.", field);
}

/* False if a coordinate was so large that it was cut down to NUMBER_HUGE, before the origin was
 * taken off. The square then differs from what was sent, and must not be quoted or judged. */
static bool is_as_sent(knight_square square)
{
    return imaxabs(square.row) < NUMBER_HUGE - 1 && imaxabs(square.column) < NUMBER_HUGE - 1;
}

static bool refuse_mixed_origins(struct call *call)
{
    return refuse(
        &call->problem, PROBLEM_INVALID_FIELD, "origin",
        "The pasted pairs count from 1, but those in the request may count from 0 or from "
        "1. Send origin=1 if all count from 1, or name the request's squares, as in b3.");
}

bool check_origin_is_clear(struct call *call)
{
    const struct pair_clues *clues = &call->clues;
    return !clues->paste_counts_from_1 || !clues->has_pair || clues->has_zero ||
           refuse_mixed_origins(call);
}

/* For a pair that is off the board, but would be on it in other coordinates. */
static bool suggest_coordinates(struct call *call, knight_square square)
{
    const knight_square from_1 = {square.row - 1, square.column - 1};
    if (!call->clues.gives_origin && knight_board_contains(&call->board, from_1))
        return problem_advise(&call->problem, CURE_ORIGIN);
    if (!call->clues.gives_axes && knight_board_contains(&call->board, square_turned(square)))
        return problem_advise(&call->problem, CURE_XY);
    return false;
}

bool check_on_board(struct call *call, const char *field, struct square_slot square)
{
    const knight_board *board = &call->board;
    if (knight_board_contains(board, square.value))
        return true;
    if (knight_board_is_unbounded(board))
        return refuse_far_coordinate(call, field);
    bool is_pair = square.form == SQUARE_AS_PAIR;
    if (is_pair && !check_origin_is_clear(call))
        return false;
    struct notation notation = call_notation(call, square.form);
    knight_square first = {0, 0}, last = {board->rows - 1, board->columns - 1};
    return refuse(&call->problem, PROBLEM_INVALID_FIELD, field,
                  "In \"%s\", %s is off the %" PRId64 "x%" PRId64
                  " board, which runs from %s to %s.",
                  field,
                  is_as_sent(square.value) ? square_format(board, square.value, notation).text
                                           : "the square",
                  board->rows, board->columns, square_format(board, first, notation).text,
                  square_format(board, last, notation).text) ||
           (is_pair && suggest_coordinates(call, square.value));
}

bool check_start_is_open(struct call *call, const char *field, struct square_slot start)
{
    if (knight_board_is_blocked(&call->board, start.value))
        return refuse(
            &call->problem, PROBLEM_INVALID_FIELD, field,
            "The start, %s, is blocked. Start on an open square.",
            square_format(&call->board, start.value, call_notation(call, start.form)).text);
    return true;
}

bool check_list_is_not_empty(struct call *call, const char *field, const struct squares_slot *list)
{
    if (list->count == 0)
        return refuse(&call->problem, PROBLEM_INVALID_FIELD, field,
                      "\"%s\" is empty: list the squares in order, the start included.", field);
    return true;
}

bool check_names_are_usable(struct call *call, const char *field, int64_t columns)
{
    if (!square_names_fit(columns))
        return refuse(&call->problem, PROBLEM_INVALID_FIELD, field,
                      "Names such as \"d6\" need a bounded board of at most %d columns. Write two "
                      "numbers instead.",
                      ALGEBRAIC_MAX_COLUMNS);
    return true;
}

bool check_notation_fits(struct call *call, int64_t columns)
{
    if (call->notation.form != SQUARE_AS_PAIR && !square_names_fit(columns))
        return refuse(&call->problem, PROBLEM_INVALID_FIELD, "notation",
                      "Names such as \"d6\" need a bounded board of at most %d columns. Leave out "
                      "\"notation\" to get pairs.",
                      ALGEBRAIC_MAX_COLUMNS);
    return true;
}

static enum square_form form_of(struct written_square written)
{
    return written.is_name ? SQUARE_AS_NAME : SQUARE_AS_PAIR;
}

/* Turns pairs as they were written into rows and columns, and notes what they show of the origin.
 * Offsets have none. */
static void convert_pairs(struct call *call, knight_square *pairs, size_t count,
                          enum square_range range)
{
    struct notation notation = notation_in_form(call->notation, SQUARE_AS_PAIR);
    if (range == OFFSETS)
        notation.origin = 0;
    if (!call->clues.paste_counts_from_1 && notation.origin == 0 && !notation.column_first)
        return;
    for (size_t i = 0; i < count; i++) {
        if (range != OFFSETS) {
            call->clues.has_pair = true;
            call->clues.has_zero |= pairs[i].row == 0 || pairs[i].column == 0;
        }
        pairs[i] = square_from_notation(pairs[i], notation, 0);
    }
}

/* Turns a square as it was written into a square of the call's board. */
static inline bool place_square(knight_square *out, struct call *call, const char *field,
                                struct written_square written, enum square_range range)
{
    const knight_board *board = &call->board;
    if (written.is_name && range == OFFSETS)
        return refuse(&call->problem, PROBLEM_INVALID_FIELD, field,
                      "\"%s\" has the name of a square, but a leap says how far the piece goes. "
                      "Write two whole numbers, as [1, -2].",
                      field);
    if (written.is_name && !check_names_are_usable(call, field, board->columns))
        return false;
    *out = written.square;
    if (written.is_name)
        *out = square_from_notation(*out, (struct notation){.form = SQUARE_AS_NAME}, board->rows);
    else
        convert_pairs(call, out, 1, range);
    if (range != ON_THE_BOARD)
        return range == OFFSETS || is_as_sent(*out) || refuse_far_coordinate(call, field);
    return knight_board_contains(board, *out) ||
           check_on_board(call, field, (struct square_slot){true, form_of(written), *out});
}

static bool read_square(struct call *call, const struct field *field, const cJSON *value,
                        void *slot)
{
    struct square_slot *square = slot;
    struct written_square written = {0};
    if (!read_written_square(&written, value, call->notation.column_first))
        return refuse_as_no_square(call, field->name, value, ON_THE_BOARD);
    *square = (struct square_slot){.given = true, .form = form_of(written)};
    return place_square(&square->value, call, field->name, written, ON_THE_BOARD);
}

static void append_square_key(const void *slot, struct buffer *key)
{
    const struct square_slot *square = slot;
    buffer_add(key, &square->given, sizeof square->given);
    buffer_add(key, &square->value, sizeof square->value);
}

const struct field_type FIELD_SQUARE = {
    .read = read_square, .append_key = append_square_key, .stage = AFTER_BOARD};

static bool read_coordinate(struct call *call, const struct field *field, const cJSON *value,
                            void *slot)
{
    const struct field from_origin = {field->name, .min = call->notation.origin,
                                      .max = NUMBER_HUGE};
    if (!FIELD_INTEGER.read(call, &from_origin, value, slot))
        return false;
    ((struct integer_slot *)slot)->value -= call->notation.origin;
    return true;
}

static void append_coordinate_key(const void *slot, struct buffer *key)
{
    FIELD_INTEGER.append_key(slot, key);
}

const struct field_type FIELD_COORDINATE = {.read = read_coordinate,
                                            .append_key = append_coordinate_key};

struct list_reader {
    struct call *call;
    const char *field;
    enum square_range range;
    struct squares_slot *list;
    knight_square *storage; /* the list's squares, to be written */
};

static bool add_square(const struct list_reader *reader, struct written_square written)
{
    struct squares_slot *list = reader->list;
    if (list->count == MAX_SQUARES_IN_LIST)
        return refuse(&reader->call->problem, PROBLEM_TOO_LARGE, reader->field,
                      "\"%s\" holds more than the limit of %d squares.", reader->field,
                      MAX_SQUARES_IN_LIST);
    if (!check_not_stopped(&reader->call->problem, reader->call->context, list->count))
        return false;
    if (list->count == 0)
        list->form = form_of(written);
    return place_square(&reader->storage[list->count++], reader->call, reader->field, written,
                        reader->range);
}

#define LIST_SEPARATORS " ;\t\r\n"

/* Reads one square of a list in a string, and returns the end of it; null if there is none. A comma
 * may follow a name or a bracket. After a bare pair it may not, as 1,2,3,4 could mean many things.
 */
static const char *read_listed_square(struct written_square *out, const char *text)
{
    const char *end = square_read(text, out);
    if (!end || *end == '\0' || strchr(LIST_SEPARATORS, *end))
        return end;
    bool is_bare_pair = !out->is_name && text_is_digit(end[-1]);
    return *end == ',' && !is_bare_pair ? end + 1 : NULL;
}

/* A string may hold several squares: "d4 e5", "d4,e5" or "2,3;4,4". */
static bool add_squares_in_string(const struct list_reader *reader, const char *text)
{
    text += strspn(text, LIST_SEPARATORS);
    while (*text) {
        struct written_square written = {0};
        const char *end = read_listed_square(&written, text);
        if (!end) {
            const cJSON rest = {.type = cJSON_String, .valuestring = (char *)text};
            return refuse_as_no_square(reader->call, reader->field, &rest, reader->range);
        }
        if (!add_square(reader, written))
            return false;
        text = end + strspn(end, LIST_SEPARATORS);
    }
    return true;
}

static bool add_item(const struct list_reader *reader, const cJSON *item)
{
    const char *text = item->valuestring;
    if (cJSON_IsString(item)) /* field_set.c narrows a field's own string, but not its items */
        return check_status(&reader->call->problem, unicode_narrow(&text, &reader->call->pool)) &&
               add_squares_in_string(reader, text);
    struct written_square written = {0};
    if (!read_written_square(&written, item, reader->call->notation.column_first))
        return refuse_as_no_square(reader->call, reader->field, item, reader->range);
    return add_square(reader, written);
}

/* Adds the plain pairs that come next, which nearly all items of a long list are. */
static bool add_next_pairs(const struct list_reader *reader, struct json_cursor *items)
{
    enum { MAX_PAIRS_AT_ONCE = 4096 };
    struct call *call = reader->call;
    size_t first = reader->list->count, room = MAX_SQUARES_IN_LIST - first;
    knight_square *pairs = reader->storage + first;
    size_t count =
        json_take_pairs(items, pairs, room < MAX_PAIRS_AT_ONCE ? room : MAX_PAIRS_AT_ONCE);
    convert_pairs(call, pairs, count, reader->range);
    for (size_t i = 0; reader->range == ON_THE_BOARD && i < count; i++)
        if (!knight_board_contains(&call->board, pairs[i]) &&
            !check_on_board(call, reader->field, (struct square_slot){.value = pairs[i]}))
            return false;
    reader->list->count += count;
    return check_not_stopped_after(&call->problem, call->context, first, count);
}

static bool add_next_item(const struct list_reader *reader, struct json_cursor *items)
{
    struct stack_pool scratch;
    struct pool *pool = stack_pool_init(&scratch, reader->call->context);
    const cJSON *item = json_take_item(items, pool, &reader->call->problem);
    bool is_added = item && add_item(reader, item);
    pool_clear(pool);
    return is_added;
}

/* In a string, each square but the last takes at least this many characters, as in "a1 ". */
enum { MIN_CHARACTERS_PER_SQUARE = 3 };

static size_t max_squares_in_item(const cJSON *item)
{
    return cJSON_IsString(item) ? (strlen(item->valuestring) + 1) / MIN_CHARACTERS_PER_SQUARE : 1;
}

/* False if it was told to stop. */
static bool find_max_squares(size_t *out, struct call *call, const cJSON *list)
{
    size_t squares = cJSON_IsString(list) ? max_squares_in_item(list) : 0, items = 0;
    if (json_is_long_list(list))
        squares = json_count(list) + json_long_list_string_bytes(list) / MIN_CHARACTERS_PER_SQUARE;
    for (const cJSON *item = list->child; item; item = item->next) {
        if (!check_not_stopped(&call->problem, call->context, items++))
            return false;
        squares += max_squares_in_item(item);
    }
    *out = squares < MAX_SQUARES_IN_LIST ? squares : MAX_SQUARES_IN_LIST;
    return true;
}

static bool read_list(struct call *call, const char *field, const cJSON *value,
                      struct squares_slot *list, enum square_range range)
{
    if (!json_is_list(value) && !cJSON_IsString(value))
        return refuse(&call->problem, PROBLEM_INVALID_FIELD, field,
                      "\"%s\" must be a list of %s, not %s.", field,
                      range == OFFSETS ? "pairs" : "squares", json_describe(value).text);
    size_t max_squares;
    if (!find_max_squares(&max_squares, call, value))
        return false;
    knight_square *storage = pool_take(&call->pool, max_squares, sizeof *storage);
    if (!storage)
        return refuse_no_memory(&call->problem);
    *list = (struct squares_slot){.given = true, .squares = storage};
    const struct list_reader reader = {call, field, range, list, storage};
    if (cJSON_IsString(value))
        return add_squares_in_string(&reader, value->valuestring);
    for (struct json_cursor items = json_first_item(value); json_has_item(items);)
        if (!add_next_pairs(&reader, &items) ||
            (json_has_item(items) && !add_next_item(&reader, &items)))
            return false;
    return true;
}

static bool read_squares(struct call *call, const struct field *field, const cJSON *value,
                         void *slot)
{
    return read_list(call, field->name, value, slot, ON_THE_BOARD);
}

static bool read_moves(struct call *call, const struct field *field, const cJSON *value, void *slot)
{
    return read_list(call, field->name, value, slot, ANYWHERE);
}

bool offsets_read(struct squares_slot *out, struct call *call, const char *field,
                  const cJSON *value)
{
    return read_list(call, field, value, out, OFFSETS);
}

static void append_list_key(const void *slot, struct buffer *key)
{
    const struct squares_slot *list = slot;
    buffer_add(key, &list->given, sizeof list->given);
    buffer_add(key, &list->form, sizeof list->form);
    buffer_add(key, &list->count, sizeof list->count);
    buffer_add(key, list->squares, list->count * sizeof *list->squares);
}

const struct field_type FIELD_SQUARES = {.read = read_squares,
                                         .append_key = append_list_key,
                                         .stage = AFTER_BOARD,
                                         .is_list = true,
                                         .uses_cursor = true};
const struct field_type FIELD_MOVES = {.read = read_moves,
                                       .append_key = append_list_key,
                                       .stage = AFTER_BOARD,
                                       .is_list = true,
                                       .uses_cursor = true};
