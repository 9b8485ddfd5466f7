#include "api/routes/path/path_list.h"

#include <assert.h>

#include "api/call.h"

struct leap {
    int8_t rows, columns;
};

_Static_assert(KNIGHT_MAX_LEAP <= INT8_MAX, "a leap must fit in a struct leap");

/* No answer can print more moves than this, since each takes at least "[0,0],". */
#define MAX_PRINTABLE_MOVES (MAX_ANSWER_SIZE / (sizeof "[0,0]," - 1))

struct collector {
    struct path_list *list;
    size_t max_count;
};

/* Returns whether to go on. It goes on to one path too many, to learn that there is one. */
static bool collect_path(void *untyped, const knight_square *squares, int64_t distance)
{
    const struct collector *collector = untyped;
    struct path_list *list = collector->list;
    if (list->count == collector->max_count) {
        list->truncated = true;
        return false;
    }
    list->count++;
    list->moves_each = (size_t)distance;
    for (int64_t i = 0; i < distance; i++) {
        struct leap leap = {(int8_t)(squares[i + 1].row - squares[i].row),
                            (int8_t)(squares[i + 1].column - squares[i].column)};
        buffer_add(&list->leaps, &leap, sizeof leap);
    }
    return list->leaps.status == KNIGHT_OK;
}

knight_status path_list_find(struct path_list *list, const knight_board *board, knight_square from,
                             knight_square to, size_t max_count, const knight_context *context)
{
    *list = (struct path_list){
        .from = from,
        .leaps = {.context = context, .limit = MAX_PRINTABLE_MOVES * sizeof(struct leap)}};
    struct collector collector = {list, max_count};
    knight_status status = knight_path_each(collect_path, &collector, board, from, to, context);
    return status == KNIGHT_OK ? list->leaps.status : status;
}

void path_list_clear(struct path_list *list)
{
    buffer_clear(&list->leaps);
}

static knight_square next_square(void *untyped)
{
    struct path_cursor *cursor = untyped;
    if (cursor->has_started) {
        const struct leap *leaps = (const struct leap *)cursor->list->leaps.bytes;
        struct leap leap = leaps[cursor->next_leap++];
        cursor->at = knight_square_add(cursor->at, (knight_square){leap.rows, leap.columns});
    }
    cursor->has_started = true;
    return cursor->at;
}

knight_square_stream path_list_stream(struct path_cursor *cursor, const struct path_list *list,
                                      size_t index)
{
    assert(index < list->count);
    *cursor =
        (struct path_cursor){.list = list, .next_leap = index * list->moves_each, .at = list->from};
    return (knight_square_stream){list->moves_each + 1, next_square, cursor};
}
