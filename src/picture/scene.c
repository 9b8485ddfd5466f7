#include "picture/scene.h"

#include <assert.h>
#include <math.h>
#include <stdarg.h>

#include "base/text.h"

/* A square of the view may take over a microsecond to write, and one of a list far less to add. */
enum { SQUARES_BETWEEN_POLLS = 128, MOVES_BETWEEN_POLLS = 1024 };

void scene_init(struct scene *scene, const knight_context *context)
{
    *scene = (struct scene){.memory.context = context,
                            .meanings = {[MARK_START] = "start",
                                         [MARK_TARGET] = "target",
                                         [MARK_BLOCKED] = "blocked",
                                         [MARK_HOLE] = "hole",
                                         [MARK_ATTACKED] = "attacked",
                                         [MARK_IMPOSSIBLE] = "a chance of 0",
                                         [MARK_NEXT] = "legal next move",
                                         [MARK_FAULT] = "fault"}};
}

void scene_clear(struct scene *scene)
{
    knight_area_clear(&scene->memory);
}

static bool poll_scene(struct scene *scene)
{
    if (scene->status == KNIGHT_OK && knight_should_stop(scene->memory.context))
        scene->status = KNIGHT_STOPPED;
    return scene->status == KNIGHT_OK;
}

static bool is_poll_due(const struct scene *scene, int64_t row)
{
    int64_t done = row * scene->view.columns;
    return done / SQUARES_BETWEEN_POLLS != (done + scene->view.columns) / SQUARES_BETWEEN_POLLS;
}

bool may_build_row(struct scene *scene, int64_t row)
{
    return is_poll_due(scene, row) ? poll_scene(scene) : scene->status == KNIGHT_OK;
}

bool may_write_row(struct buffer *out, const struct scene *scene, int64_t row)
{
    return is_poll_due(scene, row) ? buffer_poll(out) : out->status == KNIGHT_OK;
}

void *scene_take(struct scene *scene, size_t count, size_t size)
{
    if (scene->status != KNIGHT_OK)
        return NULL;
    void *items = knight_area_take(&scene->memory, count, size);
    if (!items)
        scene->status = KNIGHT_NO_MEMORY;
    return items;
}

void scene_set_board(struct scene *scene, const knight_board *board, struct view view,
                     bool has_names, enum mark blocked_mark)
{
    assert(view.rows > 0 && view.rows <= INT16_MAX && view.columns > 0 &&
           view.columns <= INT16_MAX);
    scene->view = view;
    scene->board_rows = board->rows;
    scene->has_names = has_names;
    scene->cells = scene_take(scene, (size_t)(view.rows * view.columns), sizeof *scene->cells);
    for (int64_t row = 0; row < view.rows && may_build_row(scene, row); row++) {
        for (int64_t column = 0; column < view.columns; column++) {
            knight_square square = knight_square_add(view.corner, (knight_square){row, column});
            scene_row(scene, row)[column] = (struct cell){.value = NAN};
            if (knight_board_is_blocked(board, square))
                scene_mark(scene, square, blocked_mark);
        }
    }
}

static struct spot spot_of(const struct scene *scene, knight_square square)
{
    assert(view_contains(scene->view, square));
    return (struct spot){(int16_t)(square.row - scene->view.corner.row),
                         (int16_t)(square.column - scene->view.corner.column)};
}

struct cell *scene_cell(const struct scene *scene, knight_square square)
{
    if (scene->status != KNIGHT_OK || !view_contains(scene->view, square))
        return NULL;
    struct spot spot = spot_of(scene, square);
    return &scene_row(scene, spot.row)[spot.column];
}

void scene_mark(struct scene *scene, knight_square square, enum mark mark)
{
    struct cell *cell = scene_cell(scene, square);
    if (!cell)
        return;
    cell->marks |= (uint8_t)(1U << mark);
    scene->marks |= 1U << mark;
}

static void add_visit(struct cell *cell, int32_t number)
{
    if (cell->visits < MAX_NUMBERS_IN_CELL)
        cell->numbers[cell->visits] = number;
    if (cell->visits <= MAX_NUMBERS_IN_CELL)
        cell->visits++;
}

static bool reserve_route(struct scene *scene, size_t length)
{
    scene->route = scene_take(scene, length, sizeof *scene->route);
    scene->route_length = length;
    return scene->status == KNIGHT_OK;
}

void scene_add_list(struct scene *scene, knight_square_stream squares, int first_number,
                    size_t joined)
{
    assert(joined <= squares.count && squares.count < INT32_MAX);
    if (!reserve_route(scene, joined))
        return;
    for (size_t move = 0; move < squares.count; move++) {
        if ((move + 1) % MOVES_BETWEEN_POLLS == 0 && !poll_scene(scene))
            return;
        knight_square square = squares.next(squares.source);
        struct cell *cell = scene_cell(scene, square);
        if (cell)
            add_visit(cell, (int32_t)move + first_number);
        if (move < joined)
            scene->route[move] = spot_of(scene, square);
    }
}

void scene_add_grid(struct scene *scene, const int32_t *numbers, int first_number, size_t joined)
{
    if (!reserve_route(scene, joined))
        return;
    for (int64_t row = 0; row < scene->view.rows && may_build_row(scene, row); row++) {
        for (int64_t column = 0; column < scene->view.columns; column++) {
            int32_t number = *numbers++;
            if (number == KNIGHT_EMPTY_CELL)
                continue;
            add_visit(&scene_row(scene, row)[column], number);
            int64_t move = (int64_t)number - first_number;
            if (move >= 0 && move < (int64_t)joined)
                scene->route[move] = (struct spot){(int16_t)row, (int16_t)column};
        }
    }
}

void scene_add_bad_move(struct scene *scene, knight_square from, knight_square to)
{
    assert(view_contains(scene->view, from));
    scene->has_bad_move = true;
    scene->bad_move_from = from;
    scene->bad_move_to = to;
    if (view_contains(scene->view, to)) {
        scene_mark(scene, to, MARK_FAULT);
        return;
    }
    scene_mark(scene, from, MARK_FAULT);
    scene->meanings[MARK_FAULT] = "the faulty move starts here";
}

void scene_say(struct scene *scene, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_append(scene->caption, sizeof scene->caption, format, arguments);
    va_end(arguments);
}
