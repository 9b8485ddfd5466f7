#include "solver/probability/sheet.h"

#include <string.h>

#include "solver/probability/kernel.h"

/* Below this side the triangle's extra ghosts cost more than its fewer blocks save. */
enum { SMALLEST_EIGHTH = 48 };

static size_t row_length(const struct kn_sheet *sheet, size_t row)
{
    if (sheet->fold == KN_FOLD_EIGHTH)
        return row + 1;
    return (size_t)(sheet->fold == KN_FOLD_QUARTER ? (sheet->width + 1) / 2 : sheet->width);
}

/* How far past the end of a row its neighbours read values that are not zero. */
static size_t ghosts_per_row(const struct kn_sheet *sheet)
{
    knight_piece piece = sheet->board->piece;
    if (sheet->fold == KN_FOLD_NONE)
        return 0;
    return (size_t)(sheet->fold == KN_FOLD_EIGHTH ? piece.a + piece.b : piece.b);
}

struct kn_sheet kn_sheet_plan(const knight_board *board, struct kn_window window, bool symmetric)
{
    struct kn_sheet sheet = {.board = board,
                             .window = window,
                             .transposed = window.rows > window.columns,
                             .height = kn_min(window.rows, window.columns),
                             .width = kn_max(window.rows, window.columns)};
    if (symmetric && kn_window_is_empty(board, window))
        sheet.fold = sheet.height == sheet.width && sheet.width >= SMALLEST_EIGHTH
                         ? KN_FOLD_EIGHTH
                         : KN_FOLD_QUARTER;
    sheet.row_count = (size_t)(sheet.fold == KN_FOLD_NONE ? sheet.height : (sheet.height + 1) / 2);
    return sheet;
}

knight_cost kn_sheet_step_cost(const struct kn_sheet *sheet)
{
    double rows = (double)sheet->row_count, ghosts = (double)ghosts_per_row(sheet);
    double length = (double)row_length(sheet, sheet->row_count / 2) + KN_BLOCK;
    double gap = (double)kn_whole_blocks((size_t)sheet->board->piece.b);
    double bytes = sizeof(double) * (rows + 2) * (length + ghosts + gap);
    double per_cell = knight_board_has_knight(sheet->board) ? 0.25 : 0.4;
    per_cell += bytes > 9e6 ? 0.55 : bytes > 2e6 ? 0.15 : 0; /* as the vectors outgrow each cache */
    return (knight_cost){20 + rows * (length * per_cell + ghosts), bytes};
}

knight_cost kn_sheet_build_cost(const struct kn_sheet *sheet)
{
    double bytes = kn_sheet_step_cost(sheet).bytes, rows = (double)sheet->row_count;
    double lists = rows * (double)(sizeof(struct kn_sheet_row) +
                                   sizeof(struct kn_ghost) * ghosts_per_row(sheet));
    return (knight_cost){500 + bytes * (kn_sheet_is_whole(sheet) ? 0.3 : 6),
                         lists + bytes / 64 + 1024};
}

/* Folds a place, in the sheet's own coordinates, onto the part that is kept. */
static knight_square fold_place(const struct kn_sheet *sheet, knight_square place)
{
    if (sheet->fold == KN_FOLD_NONE)
        return place;
    int64_t row = kn_min(place.row, sheet->height - 1 - place.row);
    int64_t column = kn_min(place.column, sheet->width - 1 - place.column);
    if (sheet->fold == KN_FOLD_EIGHTH && column > row)
        return (knight_square){column, row};
    return (knight_square){row, column};
}

static size_t cell_of_place(const struct kn_sheet *sheet, knight_square place)
{
    place = fold_place(sheet, place);
    return sheet->rows[place.row].start + (size_t)place.column;
}

static knight_square orient(const struct kn_sheet *sheet, knight_square square)
{
    return sheet->transposed ? (knight_square){square.column, square.row} : square;
}

static knight_square place_of_square(const struct kn_sheet *sheet, knight_square square)
{
    knight_square corner = sheet->window.corner;
    return orient(sheet, (knight_square){square.row - corner.row, square.column - corner.column});
}

size_t kn_sheet_cell(const struct kn_sheet *sheet, knight_square square)
{
    return cell_of_place(sheet, place_of_square(sheet, square));
}

static bool lay_out_rows(struct kn_sheet *sheet, knight_area *area)
{
    size_t reach = (size_t)sheet->board->piece.b, gap = kn_whole_blocks(reach);
    struct kn_sheet_row *rows = knight_area_take(area, sheet->row_count + 2 * reach, sizeof *rows);
    if (!rows)
        return false;
    sheet->rows = rows + reach;

    /* A row of zeros comes first, and stands for every row off the board. */
    const struct kn_sheet_row outside = {gap, 0};
    size_t longest = kn_whole_blocks(row_length(sheet, sheet->row_count - 1));
    size_t next = gap + longest + gap;
    for (size_t row = 0; row < sheet->row_count; row++) {
        sheet->rows[row] = (struct kn_sheet_row){next, row_length(sheet, row)};
        next += kn_whole_blocks(sheet->rows[row].length + ghosts_per_row(sheet)) + gap;
    }
    sheet->cells = next + gap;
    for (size_t i = 0; i < reach; i++) {
        int64_t mirror = sheet->height - 1 - (int64_t)(sheet->row_count + i);
        rows[i] = outside;
        sheet->rows[sheet->row_count + i] = mirror >= 0 ? sheet->rows[mirror] : outside;
    }
    return true;
}

static bool list_ghosts(struct kn_sheet *sheet, knight_area *area)
{
    size_t per_row = ghosts_per_row(sheet);
    sheet->ghosts = knight_area_take(area, sheet->row_count * per_row, sizeof *sheet->ghosts);
    if (!sheet->ghosts)
        return false;
    for (size_t row = 0; row < sheet->row_count; row++) {
        struct kn_sheet_row kept = sheet->rows[row];
        for (size_t column = kept.length;
             column < kept.length + per_row && column < (size_t)sheet->width; column++) {
            size_t source = cell_of_place(sheet, (knight_square){(int64_t)row, (int64_t)column});
            sheet->ghosts[sheet->ghost_count++] =
                (struct kn_ghost){(uint32_t)(kept.start + column), (uint32_t)source};
        }
    }
    return true;
}

static bool place_is_open(const struct kn_sheet *sheet, knight_square place)
{
    if (place.row < 0 || place.row >= sheet->height || place.column < 0 ||
        place.column >= sheet->width)
        return false;
    return sheet->fold != KN_FOLD_NONE ||
           knight_board_is_open(sheet->board,
                                knight_square_add(sheet->window.corner, orient(sheet, place)));
}

static void make_live(struct kn_sheet *sheet, size_t cell)
{
    sheet->live[cell / KN_BLOCK] |= (uint8_t)(1U << (cell % KN_BLOCK));
}

static knight_status mark_open_squares(struct kn_sheet *sheet, struct kn_pacer *pacer)
{
    for (size_t row = 0; row < sheet->row_count; row++) {
        struct kn_sheet_row kept = sheet->rows[row];
        size_t full_blocks = sheet->fold == KN_FOLD_NONE ? 0 : kept.length / KN_BLOCK;
        memset(sheet->live + kept.start / KN_BLOCK, 0xff, full_blocks);
        for (size_t column = full_blocks * KN_BLOCK; column < kept.length; column++)
            if (place_is_open(sheet, (knight_square){(int64_t)row, (int64_t)column}))
                make_live(sheet, kept.start + column);
        if (kn_pacer_stops(pacer, (double)kept.length))
            return KNIGHT_STOPPED;
    }
    return KNIGHT_OK;
}

static knight_status mark_component(struct kn_sheet *sheet, knight_square start,
                                    struct kn_pacer *pacer)
{
    struct place {
        int32_t row, column;
    };
    knight_area scratch = {.context = pacer->context};
    struct place *queue = knight_area_take(&scratch, sheet->cells, sizeof *queue);
    if (!queue)
        return KNIGHT_NO_MEMORY;
    knight_square first = place_of_square(sheet, start);
    make_live(sheet, cell_of_place(sheet, first));
    queue[0] = (struct place){(int32_t)first.row, (int32_t)first.column};
    size_t head = 0, tail = 1;
    for (; head < tail && !kn_pacer_stops(pacer, 40); head++) {
        knight_square place = {queue[head].row, queue[head].column};
        for (int i = 0; i < sheet->board->leap_count; i++) {
            knight_square next = knight_square_add(place, sheet->board->leaps[i]);
            if (!place_is_open(sheet, next) || kn_sheet_is_live(sheet, cell_of_place(sheet, next)))
                continue;
            make_live(sheet, cell_of_place(sheet, next));
            queue[tail++] = (struct place){(int32_t)next.row, (int32_t)next.column};
        }
    }
    knight_area_clear(&scratch);
    return head < tail ? KNIGHT_STOPPED : KNIGHT_OK;
}

knight_status kn_sheet_build(struct kn_sheet *sheet, const knight_square *start, knight_area *area)
{
    sheet->kernel = kn_kernel_for(area->context);
    if (!lay_out_rows(sheet, area) || !list_ghosts(sheet, area))
        return KNIGHT_NO_MEMORY;
    sheet->live = knight_area_take_zeroed(area, sheet->cells / KN_BLOCK, 1);
    if (!sheet->live)
        return KNIGHT_NO_MEMORY;

    struct kn_pacer pacer = {.context = area->context};
    return start && !kn_sheet_is_whole(sheet) ? mark_component(sheet, *start, &pacer)
                                              : mark_open_squares(sheet, &pacer);
}

double *kn_sheet_vector(const struct kn_sheet *sheet, double value, knight_area *area)
{
    double *values = knight_area_take_zeroed(area, sheet->cells, sizeof *values);
    if (!values || value == 0)
        return values;
    for (size_t cell = 0; cell < sheet->cells; cell++)
        if (kn_sheet_is_live(sheet, cell))
            values[cell] = value;
    kn_sheet_fill_ghosts(sheet, values);
    return values;
}

void kn_sheet_fill_ghosts(const struct kn_sheet *sheet, double *values)
{
    for (size_t i = 0; i < sheet->ghost_count; i++)
        values[sheet->ghosts[i].cell] = values[sheet->ghosts[i].source];
}

/* Only a row's last cell can lie on a fold: the diagonal, or the middle column. */
double kn_sheet_unfold_sum(const struct kn_sheet *sheet, size_t row, double sum, double last)
{
    if (sheet->fold == KN_FOLD_NONE)
        return sum;
    double row_images = 2 * (int64_t)row + 1 == sheet->height ? 1 : 2;
    if (sheet->fold == KN_FOLD_QUARTER)
        return row_images * (2 * sum - (sheet->width % 2 ? last : 0));
    return row_images * (4 * sum - (4 - row_images) * last);
}
