#include "api/fields/map.h"

#include <inttypes.h>

#include "base/eight_bytes.h"
#include "base/unicode.h"

/* Sets up to eight bits, from bit `at` on. They may run over into the next word, which is why a
 * bitmap has a spare one. The shift is made in two steps because a shift by 64 is undefined. */
static void add_bits(uint64_t *words, size_t at, uint64_t bits)
{
    words[at / 64] |= bits << (at % 64);
    words[at / 64 + 1] |= bits >> 1 >> (63 - at % 64);
}

/* Reads eight squares at a time, for as long as each is . or #. Returns how many it read. */
static size_t read_by_eights(uint64_t *words, size_t first_bit, const char *row, size_t length)
{
    /* Multiplying by this gathers the lowest bit of each byte in the highest byte. */
    const uint64_t gather = UINT64_C(0x0102040810204080);
    size_t column = 0;
    for (; column + 8 <= length; column += 8) {
        uint64_t text = eight_bytes_load(row + column);
        uint64_t blocked = text & EVERY_BYTE(1); /* in ASCII, # is odd and . is even */
        uint64_t text_if_sound = EVERY_BYTE('.') - blocked * ('.' - '#');
        if (text != text_if_sound)
            break;
        add_bits(words, first_bit + column, blocked * gather >> 56);
    }
    return column;
}

static bool read_row(struct call *call, struct map *map, int64_t index, const cJSON *row)
{
    if (!cJSON_IsString(row))
        return refuse(&call->problem, PROBLEM_INVALID_FIELD, "map",
                      "Row %" PRId64 " of the map (counting from 0) must be a string, not %s.",
                      index, json_describe(row).text);
    const char *text = row->valuestring;
    size_t length = strlen(text), columns = (size_t)map->columns;
    size_t first_bit = (size_t)index * columns;
    size_t end = length < columns ? length : columns;
    size_t column = read_by_eights(map->bits, first_bit, text, end);
    for (; column < end && (text[column] == '.' || text[column] == '#'); column++)
        add_bits(map->bits, first_bit + column, text[column] == '#');
    if (column < length && text[column] != '.' && text[column] != '#')
        return refuse(
            &call->problem, PROBLEM_INVALID_FIELD, "map",
            "The map has \"%s\" at row %" PRId64 ", column %zu (counting from 0). Use . for an "
            "open square and # for a blocked one.",
            text_excerpt(text + column, utf8_decode(text + column, NULL)).text, index, column);
    if (length != columns)
        return refuse(&call->problem, PROBLEM_INVALID_FIELD, "map",
                      "The map is ragged at row %" PRId64
                      ", column %zu (counting from 0): that row has %zu "
                      "squares, and the first has %zu.",
                      index, column, length, columns);
    return true;
}

static bool read_map(struct call *call, const struct field *field, const cJSON *value, void *slot)
{
    struct map *map = slot;
    if (!cJSON_IsArray(value) || !cJSON_IsString(value->child) || !*value->child->valuestring)
        return refuse(&call->problem, PROBLEM_INVALID_FIELD, field->name,
                      "\"map\" must be a list of rows, each a string of . (open) and # (blocked), "
                      "such as [\"..#\", \"...\"].");
    map->rows = (int64_t)json_count(value);
    map->columns = (int64_t)strlen(value->child->valuestring);
    if (map->rows > KNIGHT_MAX_SEARCH_SQUARES / map->columns)
        return refuse(&call->problem, PROBLEM_TOO_LARGE, field->name,
                      "A map of %" PRId64 "x%" PRId64 " is past the limit of %" PRId64 " squares.",
                      map->rows, map->columns, KNIGHT_MAX_SEARCH_SQUARES);
    knight_board shape = {.rows = map->rows, .columns = map->columns};
    map->bits = pool_take_zeroed(&call->pool, knight_board_words(&shape), sizeof *map->bits);
    if (!map->bits)
        return refuse_no_memory(&call->problem);
    int64_t index = 0;
    for (const cJSON *row = value->child; row; row = row->next)
        if (!read_row(call, map, index++, row))
            return false;
    return true;
}

const struct field_type FIELD_MAP = {.read = read_map, .json_only = true};
