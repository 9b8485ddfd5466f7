#include "notation/pasted/placing.h"

/* A list says nothing of its board unless it has this many squares. The smallest rectangle that a
 * knight can tour, 3x4, has as many, and a few moves of a longer tour could fill less by chance. */
enum { MIN_SQUARES_TO_FILL = 12 };

enum { SQUARES_BETWEEN_PAUSES = 1 << 16 };

static knight_square next_as_written(struct pasted_cursor *cursor)
{
    const struct pasted_list *list = cursor->list;
    size_t done = cursor->done++;
    if (done == 0) {
        cursor->at = list->backwards ? list->last : list->first;
    } else {
        struct step step = list->steps[list->backwards ? list->count - done : done];
        int64_t sign = list->backwards ? -1 : 1;
        cursor->at =
            knight_square_add(cursor->at, (knight_square){sign * step.rows, sign * step.columns});
    }
    return cursor->at;
}

static knight_square next_on_board(void *untyped)
{
    struct pasted_cursor *cursor = untyped;
    const struct placing *placing = &cursor->placing;
    return square_from_notation(next_as_written(cursor), placing->notation, placing->rows);
}

knight_square_stream pasted_list_stream(struct pasted_cursor *cursor)
{
    return (knight_square_stream){cursor->list->count, next_on_board, cursor};
}

/* Sets whether the list visits every square of the rectangle around it. */
static knight_status fills_its_rectangle(bool *fills, const struct pasted_list *list, int64_t rows,
                                         int64_t columns, const knight_context *context)
{
    *fills = false;
    if (rows > (int64_t)list->count / columns || rows * columns < MIN_SQUARES_TO_FILL)
        return KNIGHT_OK;
    knight_area area = {.context = context};
    bool *seen = knight_area_take_zeroed(&area, (size_t)(rows * columns), sizeof *seen);
    if (!seen)
        return KNIGHT_NO_MEMORY;
    int64_t distinct = 0;
    bool stopped = false;
    for (struct pasted_cursor cursor = {.list = list}; cursor.done < list->count && !stopped;) {
        knight_square square = next_as_written(&cursor);
        stopped = cursor.done % SQUARES_BETWEEN_PAUSES == 0 && knight_should_stop(context);
        bool *visited =
            &seen[(square.row - list->min.row) * columns + square.column - list->min.column];
        distinct += !*visited;
        *visited = true;
    }
    *fills = distinct == rows * columns;
    knight_area_clear(&area);
    return stopped ? KNIGHT_STOPPED : KNIGHT_OK;
}

knight_status pasted_list_place(struct placing *placing, const struct pasted_list *list,
                                const knight_context *context)
{
    knight_square min = list->min;
    int64_t rows = list->max.row - min.row + 1, columns = list->max.column - min.column + 1;
    bool starts_at_a1 = list->algebraic && min.row == 1 && min.column == 0;
    bool starts_at_0 = !list->algebraic && min.row == 0 && min.column == 0;
    bool starts_at_1 = !list->algebraic && min.row == 1 && min.column == 1;
    if (placing->rows == 0) {
        bool fills = false;
        if (starts_at_a1 || starts_at_0 || starts_at_1) {
            knight_status status = fills_its_rectangle(&fills, list, rows, columns, context);
            if (status != KNIGHT_OK)
                return status;
        }
        placing->rows = fills ? rows : DEFAULT_BOARD_SIDE;
        placing->columns = fills ? columns : DEFAULT_BOARD_SIDE;
    }

    /* Pairs count from 1 only if they span exactly rows 1 to `rows` and columns 1 to `columns`. */
    bool counts_from_1 = starts_at_1 && list->count >= MIN_SQUARES_TO_FILL &&
                         rows == placing->rows && columns == placing->columns;
    if (list->algebraic)
        placing->notation = NOTATION_ALGEBRAIC;
    else
        placing->notation = counts_from_1 ? NOTATION_PAIRS_FROM_1 : NOTATION_PAIRS;
    return KNIGHT_OK;
}
