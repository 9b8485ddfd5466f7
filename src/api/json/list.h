/* Lists, which are read one item at a time so that a long one never has to be a whole tree.
 *
 * A tree takes 64 bytes for each value, and cJSON takes about 100 ns to make each. So json_read()
 * leaves a field's value as text if it is a long list, with a single node to stand for it. The
 * functions here read such a list and an ordinary one alike.
 *
 * Rows and pairs of plain integers go straight from the text into C arrays. Any other item gets a
 * small tree (build.h), so a faulty one gets the same error as in a short list. A long list still
 * becomes a whole tree inside an item of a batch, if a form repeats its key, or if its field's type
 * does not set `uses_cursor`. */
#ifndef API_JSON_LIST_H
#define API_JSON_LIST_H

#include "api/json/tree.h"
#include "knight/board.h"

/* Makes the node that stands for a long list, whose text must outlive it. Null on a problem. */
cJSON *json_long_list_create(const struct json_span *span, struct pool *pool,
                             struct problem *problem);

/* cJSON's parser never makes a node of this type, so it is free to mark a long list. */
static inline bool json_is_long_list(const cJSON *value)
{
    return value->type == cJSON_Raw;
}

static inline bool json_is_list(const cJSON *value)
{
    return value->type == cJSON_Array || json_is_long_list(value);
}

/* The tree of a long list, for code that needs all of it at once. Null on a problem. */
const cJSON *json_long_list_expand(const cJSON *list, struct pool *pool, struct problem *problem);

/* How many bytes all the strings in a long list take as they were sent, at any depth. */
size_t json_long_list_string_bytes(const cJSON *list);

/* Whether the list might hold this string or name, which is given with its quotes, at any depth.
 * True may be a false alarm, since this only searches a long list's text. */
bool json_may_hold_string(const cJSON *list, const char *quoted);

/* The number of items. It walks the whole of an ordinary list. */
size_t json_count(const cJSON *list);

/* A place in a list. After the last item, `node` and `text` are both null. */
struct json_cursor {
    const cJSON *node;      /* the next item of an ordinary list */
    const char *text;       /* where the next item of a long list starts */
    const char *end;        /* of the long list's text */
    const uint32_t *stride; /* that of the next item, if the list has `strides` */
};

struct json_cursor json_first_item(const cJSON *list);

static inline bool json_has_item(struct json_cursor cursor)
{
    return cursor.node || cursor.text;
}

/* Stores how many items the next item has itself; 0 if it is no list. False if told to stop. */
bool json_count_in_item(size_t *out, struct json_cursor cursor, const knight_context *context,
                        struct problem *problem);

/* Gives the next item, and moves on. On a problem it gives null, and stays. An item of a long list
 * is built in the pool, which the caller should clear between items. */
const cJSON *json_take_item(struct json_cursor *cursor, struct pool *pool, struct problem *problem);

/* The same, but quicker, for a look at an object's strings and numbers. The arrays and objects in
 * it may be left empty, and so may an item that is itself an array. */
const cJSON *json_take_shallow_item(struct json_cursor *cursor, struct pool *pool,
                                    struct problem *problem);

/* Moves on, at once in a list of objects. False, and it stays, if memory or time is short. */
bool json_skip_item(struct json_cursor *cursor, const knight_context *context);

/* The two shortcuts below build no tree. They read only the text of a long list, and in it only
 * integers of up to nine digits. Any other item is left for json_take_item(). */

#define JSON_NULL_INTEGER INT32_MIN

/* If the next item is a list of exactly `count` integers or nulls, stores them and moves on. If it
 * is not, this returns false, and may have overwritten some of `out`. It does the same if it is
 * told to stop, which json_take_item() will then report. */
bool json_take_integers(struct json_cursor *cursor, int32_t *out, size_t count,
                        const knight_context *context);

/* Stores items, and moves on, for as long as they are pairs of integers. Returns how many. */
size_t json_take_pairs(struct json_cursor *cursor, knight_square *out, size_t max_count);

#endif
