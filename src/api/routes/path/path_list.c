#include "api/routes/path/path_list.h"

#include <assert.h>

#include "api/call.h"

struct leap {
    int8_t rows, columns;
};

_Static_assert(KNIGHT_MAX_LEAP <= INT8_MAX, "a leap must fit in a struct leap");

/* No answer can print more moves than this, since each takes at least "[0,0],". */
#define MAX_PRINTABLE_MOVES (MAX_ANSWER_SIZE / (sizeof "[0,0]," - 1))

static size_t count_shared_moves(const struct path_list *list, const knight_square *squares)
{
    size_t shared = 0;
    while (list->count > 0 && shared < list->moves_each &&
           knight_square_equals(list->current[shared + 1], squares[shared + 1]))
        shared++;
    return shared;
}

static void add_path(struct path_list *list, const knight_square *squares)
{
    size_t shared = count_shared_moves(list, squares);
    buffer_add(&list->changes, &shared, sizeof shared);
    for (size_t i = shared; i < list->moves_each; i++) {
        struct leap leap = {(int8_t)(squares[i + 1].row - squares[i].row),
                            (int8_t)(squares[i + 1].column - squares[i].column)};
        buffer_add(&list->changes, &leap, sizeof leap);
    }
    memcpy(list->current + shared, squares + shared,
           (list->moves_each + 1 - shared) * sizeof *squares);
    list->count++;
}

struct collector {
    struct path_list *list;
    size_t max_count;
    knight_status status;
};

/* Returns whether to go on. It goes on to one path too many, to learn that there is one. */
static bool collect_path(void *untyped, const knight_square *squares, int64_t distance)
{
    struct collector *collector = untyped;
    struct path_list *list = collector->list;
    if (list->count == collector->max_count) {
        list->truncated = true;
        return false;
    }
    if (list->count == 0) {
        list->moves_each = (size_t)distance;
        list->current = knight_area_take(&list->memory, list->moves_each + 1, sizeof *squares);
        if (!list->current) {
            collector->status = KNIGHT_NO_MEMORY;
            return false;
        }
    }
    add_path(list, squares);
    collector->status = list->changes.status;
    list->is_too_long = list->count * list->moves_each > MAX_PRINTABLE_MOVES;
    return collector->status == KNIGHT_OK && !list->is_too_long;
}

knight_status path_list_find(struct path_list *list, const knight_board *board, knight_square from,
                             knight_square to, size_t max_count, const knight_context *context)
{
    *list = (struct path_list){.changes.context = context, .memory.context = context};
    struct collector collector = {list, max_count, KNIGHT_OK};
    knight_status status = knight_path_each(collect_path, &collector, board, from, to, context);
    return status == KNIGHT_OK ? collector.status : status;
}

void path_list_clear(struct path_list *list)
{
    buffer_clear(&list->changes);
    knight_area_clear(&list->memory);
}

static void read_bytes(void *out, size_t size, const struct buffer *changes, size_t *cursor)
{
    assert(*cursor + size <= changes->length);
    memcpy(out, changes->bytes + *cursor, size);
    *cursor += size;
}

/* The first path shares no move, and every path starts on the square that `current` starts on. */
const knight_square *path_list_next(const struct path_list *list, size_t *cursor)
{
    size_t shared;
    read_bytes(&shared, sizeof shared, &list->changes, cursor);
    for (size_t i = shared; i < list->moves_each; i++) {
        struct leap leap;
        read_bytes(&leap, sizeof leap, &list->changes, cursor);
        list->current[i + 1] =
            knight_square_add(list->current[i], (knight_square){leap.rows, leap.columns});
    }
    return list->current;
}
