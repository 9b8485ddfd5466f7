/* Puts a pasted list on a board: its size, and whether its pairs count from 0 or from 1. */
#include "notation/pasted/pasted.h"

enum { FEWEST_THAT_FILL = 12, DEFAULT_SIDE = 8, SQUARES_BETWEEN_PAUSES = 1 << 16 };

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

knight_square pasted_list_next(void *untyped)
{
    struct pasted_cursor *cursor = untyped;
    knight_square square = next_as_written(cursor);
    if (cursor->placing.notation == NOTATION_ALGEBRAIC)
        return (knight_square){cursor->placing.rows - square.row, square.column};
    int64_t origin = cursor->placing.notation == NOTATION_PAIRS_FROM_1;
    return (knight_square){square.row - origin, square.column - origin};
}

/* Sets whether the list visits every square of the rectangle around it. */
static bool fills_its_rectangle(bool *fills, const struct pasted_list *list, int64_t rows,
                                int64_t columns, struct call *call)
{
    *fills = false;
    if (rows > (int64_t)list->count / columns || rows * columns < FEWEST_THAT_FILL)
        return true;
    knight_area area = {.context = call->context};
    bool *seen = knight_area_take_zeroed(&area, (size_t)(rows * columns), sizeof *seen);
    if (!seen)
        return refuse_no_memory(&call->problem);
    int64_t distinct = 0;
    bool stopped = false;
    for (struct pasted_cursor cursor = {.list = list}; cursor.done < list->count && !stopped;) {
        knight_square square = next_as_written(&cursor);
        stopped = cursor.done % SQUARES_BETWEEN_PAUSES == 0 && knight_should_stop(call->context);
        bool *visited =
            &seen[(square.row - list->least.row) * columns + square.column - list->least.column];
        distinct += !*visited;
        *visited = true;
    }
    *fills = distinct == rows * columns;
    knight_area_clear(&area);
    return !stopped || problem_unless_ok(&call->problem, KNIGHT_STOPPED);
}

bool pasted_list_place(struct placing *placing, const struct pasted_list *list, struct call *call)
{
    knight_square least = list->least;
    int64_t rows = list->most.row - least.row + 1, columns = list->most.column - least.column + 1;
    bool from_1 = !list->algebraic && least.row == 1 && least.column == 1, fills = false;
    bool in_corner = from_1 || (least.row == list->algebraic && least.column == 0);
    if (placing->rows == 0) {
        if (in_corner && !fills_its_rectangle(&fills, list, rows, columns, call))
            return false;
        placing->rows = fills ? rows : DEFAULT_SIDE;
        placing->columns = fills ? columns : DEFAULT_SIDE;
    }

    /* Counted from 0, such a list would shun two edges and overstep the other two. */
    from_1 = from_1 && list->count >= FEWEST_THAT_FILL && rows == placing->rows &&
             columns == placing->columns;
    placing->notation = list->algebraic ? NOTATION_ALGEBRAIC
                        : from_1        ? NOTATION_PAIRS_FROM_1
                                        : NOTATION_PAIRS;
    return !list->algebraic || square_check_algebraic(call, "text", placing->columns);
}
