/* Reads numbers as square indexes: squares numbered in reading order. */
#include <math.h>

#include "notation/pasted/lexer.h"

static knight_square square_of_index(const struct pasted_tour *tour, size_t at)
{
    int64_t index = (int64_t)tour->values[at] - tour->notation.origin;
    return (knight_square){index / tour->columns, index % tour->columns};
}

static knight_square next_square(void *untyped)
{
    struct pasted_cursor *cursor = untyped;
    const struct pasted_tour *tour = cursor->tour;
    size_t at = cursor->done++;
    if (tour->form == PASTED_LIST)
        return square_from_notation(square_at(tour->values + 2 * at), tour->notation, tour->rows);
    return square_of_index(tour, at);
}

knight_square_stream pasted_stream(struct pasted_cursor *cursor)
{
    return (knight_square_stream){
        .count = cursor->tour->count, .next = next_square, .source = cursor};
}

/* The indexes on one board, counted in one way. */
struct reading {
    struct pasted_tour tour;
    size_t leaps;
    bool fills_board;       /* with one exception at most, none is larger than their count */
    bool depends_on_origin; /* they could count from 1 too, and other moves would then be legal */
    bool fills_several;     /* as many moves are legal on another board that they fill */
};

/* Among the first `count` indexes. It gives up once the faults far outnumber them. */
static size_t count_leaps(struct reader *reader, const struct pasted_tour *tour, size_t count)
{
    size_t leaps = 0;
    knight_square before = square_of_index(tour, 0);
    for (size_t i = 1; i < count && i < 2 * leaps + SMALLEST_TOUR && may_go_on(reader, 1); i++) {
        knight_square square = square_of_index(tour, i);
        leaps += square.row < tour->rows &&
                 knight_board_is_leap(&reader->options->plane, before, square);
        before = square;
    }
    return leaps;
}

/* Makes the board that of the best reading, if more of the first moves are legal there. */
static void try_board(struct reader *reader, struct reading *best, int64_t rows, int64_t columns)
{
    enum { MOVES_TO_TRY = 4096 };
    struct pasted_tour tour = best->tour;
    tour.rows = rows;
    tour.columns = columns;
    size_t leaps =
        count_leaps(reader, &tour, tour.count < MOVES_TO_TRY ? tour.count : MOVES_TO_TRY);
    if (best->tour.rows == 0 || leaps > best->leaps) {
        best->tour = tour;
        best->leaps = leaps;
        best->fills_several = false;
    } else if (leaps == best->leaps && columns != best->tour.columns) {
        best->fills_several |= rows * columns == best->tour.rows * best->tour.columns;
    }
}

/* The board is the one given. Failing that, it is a rectangle that the indexes fill, but for one
 * slip and a closing square. Failing that, it is 8x8. */
static struct reading best_reading(struct reader *reader, const struct pasted_tour *tour)
{
    const int32_t *values = tour->values;
    const struct pasted_options *options = reader->options;
    int64_t area = (int64_t)tour->count - (tour->count > 1 && values[0] == values[tour->count - 1]);
    int64_t outside = 0;
    int32_t least = INT32_MAX, most = INT32_MIN;
    for (size_t i = 0; i < tour->count; i++) {
        least = values[i] < least ? values[i] : least;
        most = values[i] > most ? values[i] : most;
        outside += values[i] > area;
    }
    struct reading best = {.tour = *tour, .fills_board = outside <= 1 && area >= SMALLEST_TOUR};
    best.tour.rows = 0;
    best.tour.notation = (struct notation){.form = SQUARE_AS_INDEX, .origin = least > 0};
    for (int64_t side = (int64_t)sqrt((double)area);
         side > 0 && best.fills_board && options->rows == 0; side--) {
        if (area % side == 0) {
            try_board(reader, &best, side, area / side);
            try_board(reader, &best, area / side, side);
        }
    }
    try_board(reader, &best, options->rows ? options->rows : DEFAULT_BOARD_SIDE,
              options->rows ? options->columns : DEFAULT_BOARD_SIDE);
    best.leaps = count_leaps(reader, &best.tour, tour->count);
    if (least > 0 && most < best.tour.rows * best.tour.columns) {
        best.tour.notation.origin = 0;
        size_t leaps = count_leaps(reader, &best.tour, tour->count);
        best.depends_on_origin = leaps != best.leaps;
        best.leaps = leaps > best.leaps ? leaps : best.leaps;
    }
    return best;
}

enum index_fit fit_as_indexes(struct reader *reader, const struct pasted_tour *tour)
{
    struct reading best = best_reading(reader, tour);
    if (tour->count >= SMALLEST_TOUR && best.leaps + 1 == tour->count)
        return FITS_WHOLLY;
    return is_most(best.leaps, tour->count) || best.fills_board ? FITS_PARTLY : FITS_NO_BOARD;
}

/* Reverses indexes that <- joins. One that follows a word, as in "tour <- c(0, 7)", joins none. */
static bool follow_arrows(struct reader *reader, struct pasted_tour *tour)
{
    struct lexer lexer = lexer_at(reader, reader->text + tour->start);
    struct token token = {.kind = TOKEN_IGNORED};
    size_t numbers = 0, arrows = 0;
    for (bool follows_number = false; numbers < tour->count && token.kind != TOKEN_END;) {
        token = lexer_next(&lexer);
        numbers += token.kind == TOKEN_NUMBER;
        arrows += token.kind == TOKEN_ARROW && token.value < 0 && follows_number;
        follows_number =
            token.kind == TOKEN_NUMBER || (follows_number && token.kind == TOKEN_NEWLINE);
    }
    if (arrows > 0 && !is_most(arrows, tour->count))
        return unreadable(reader, tour->first_line,
                          "only some indexes have <- between them; join them all alike");
    if (arrows > 0)
        reverse_tour(tour, 1);
    return true;
}

bool read_indexes(struct reader *reader, struct pasted_tour *tour)
{
    if (reader->has_backward_arrow && !follow_arrows(reader, tour))
        return false;
    struct reading best = best_reading(reader, tour);
    if (best.depends_on_origin)
        return unreadable(reader, tour->first_line,
                          "as indexes, the numbers may count from 0 or from 1, and the verdicts "
                          "differ; write the squares as pairs or names. If this is a grid, put "
                          "each row on a line") ||
               advise(reader, CURE_LINE_ENDS);
    if (best.fills_several && moves_may_be_chance(reader))
        return unreadable(reader, tour->first_line,
                          "as indexes, the numbers suit several boards; give the size");
    *tour = best.tour;
    tour->form = PASTED_INDEXES;
    return true;
}

knight_status pasted_grid_is_tour_as_indexes(bool *is_tour, const struct pasted_tour *grid,
                                             const knight_board *board,
                                             const knight_context *context)
{
    struct notation_error error = {0};
    struct reader reader = {
        .options = &(struct pasted_options){.plane = *board}, .error = &error, .context = context};
    *is_tour = fit_as_indexes(&reader, grid) == FITS_WHOLLY;
    return error.status;
}
