/* A long strip is searched with most of each empty stretch cut out.
 *
 * A piece (a, b) gains 2 b rows in two moves, and never more. So far enough into an empty stretch,
 * the distances repeat every 2 b rows, each 2 more than before. That is checked, and not assumed:
 * it must hold for b rows on each side of every cut, which is as far as a move reaches.
 *
 * Labels are the true distances if the end has 0, if every other labelled square has a neighbour
 * with one less, and if all its open neighbours are labelled within 1 of it. Where the distances
 * repeat, copies of those 2 b rows can be put back at the cut, each with 2 added. Every square then
 * has neighbours like those that it had in the short strip, so all three still hold.
 *
 * A piece such as (99, 100), on a strip narrower than its two leaps together, can take too long to
 * settle into a repeat, and is then refused. */
#include <assert.h>

#include "solver/blocked.h"
#include "solver/graph/flood.h"
#include "solver/moves.h"
#include "solver/path/far.h"

/* Of an empty stretch, so many leaps' length is kept at first. That is doubled until it is enough.
 */
enum { FIRST_KEPT_LEAPS = 16 };

/* Rows that were taken out, in whole periods of 2 b. */
struct cut {
    int64_t row, periods;  /* the first of them, on the real board */
    int64_t periods_above; /* in earlier cuts */
};

struct short_strip {
    struct kn_path_query query; /* on the real board */
    int64_t period;
    struct cut *cuts; /* from the top down, after one of no rows at row 0 */
    size_t cut_count;
    knight_board board;
    int32_t *distances; /* to the query's end */
};

/* Cuts the middle out of the rows between `above` and `below`, which have nothing on them. */
static void cut_stretch(struct short_strip *strip, int64_t above, int64_t below, int64_t kept_rows)
{
    int64_t periods = (below - above - 1 - kept_rows) / strip->period;
    if (periods <= 0)
        return;
    const struct cut *last = &strip->cuts[strip->cut_count - 1];
    strip->cuts[strip->cut_count++] =
        (struct cut){above + 1 + kept_rows / 2, periods, last->periods_above + last->periods};
}

/* Goes down the rows that have a blocked square or an end. */
static void cut_stretches(struct short_strip *strip, int64_t kept_rows)
{
    const knight_board *board = strip->query.board;
    const int64_t stops[] = {strip->query.from.row, strip->query.to.row, board->rows};
    int64_t above = -1;
    strip->cuts[0] = (struct cut){0};
    strip->cut_count = 1;
    for (size_t blocked = 0, stop = 0; stop < sizeof stops / sizeof *stops;) {
        bool is_blocked_next =
            blocked < board->blocked_count && board->blocked_list[blocked].row < stops[stop];
        int64_t below = is_blocked_next ? board->blocked_list[blocked++].row : stops[stop++];
        cut_stretch(strip, above, below, kept_rows);
        above = below;
    }
}

/* How many whole periods were cut out above a row of the real board. */
static int64_t periods_above(const struct short_strip *strip, int64_t row)
{
    size_t low = 0, high = strip->cut_count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (strip->cuts[middle].row <= row)
            low = middle;
        else
            high = middle;
    }
    const struct cut *cut = &strip->cuts[low];
    return cut->periods_above + kn_min(cut->periods, (row - cut->row) / strip->period);
}

/* The square of the short strip that stands for one of the real board. */
static knight_square shortened(const struct short_strip *strip, knight_square square)
{
    square.row -= periods_above(strip, square.row) * strip->period;
    return square;
}

static int64_t real_distance(const struct short_strip *strip, knight_square square)
{
    size_t index = kn_window_index(kn_window_of_board(&strip->board), shortened(strip, square));
    if (strip->distances[index] == KNIGHT_UNREACHABLE)
        return KNIGHT_UNREACHABLE;
    int64_t periods_between =
        periods_above(strip, square.row) - periods_above(strip, strip->query.to.row);
    return strip->distances[index] + 2 * kn_abs(periods_between);
}

static bool repeats_at(const struct short_strip *strip, const struct cut *cut)
{
    int64_t columns = strip->board.columns, reach = strip->board.piece.b;
    int64_t first_row = cut->row - cut->periods_above * strip->period - reach;

    /* The distances are to the end, so going down they fall above it, and rise below it. */
    int32_t change = cut->row > strip->query.to.row ? 2 : -2;
    const int32_t *here = strip->distances + first_row * columns;
    const int32_t *further = here + strip->period * columns;
    for (int64_t i = 0; i < 2 * reach * columns; i++) {
        bool is_reached = here[i] != KNIGHT_UNREACHABLE;
        if (is_reached != (further[i] != KNIGHT_UNREACHABLE) ||
            (is_reached && further[i] != here[i] + change))
            return false;
    }
    return true;
}

static knight_status block_squares(struct short_strip *strip, knight_area *area)
{
    const knight_board *real = strip->query.board;
    knight_square *blocked = knight_area_take(area, real->blocked_count, sizeof *blocked);
    if (!blocked)
        return KNIGHT_NO_MEMORY;
    for (size_t i = 0; i < real->blocked_count; i++)
        blocked[i] = shortened(strip, real->blocked_list[i]);
    return knight_board_block(&strip->board, blocked, real->blocked_count, area->context);
}

/* Makes the short strip and its distances, and sets whether they repeat at every cut. */
static knight_status search_short_strip(bool *repeats, struct short_strip *strip,
                                        struct kn_far_search *search, knight_area *area)
{
    const knight_board *real = strip->query.board;
    int64_t rows = real->rows - periods_above(strip, real->rows) * strip->period;
    const struct kn_window whole = {.rows = rows, .columns = real->columns};
    if (!kn_can_search(whole))
        return KNIGHT_TOO_LARGE;
    knight_status status =
        kn_pacer_spend(&search->pacer, KN_FLOOD_COST_PER_SQUARE.work * kn_window_area(whole));
    if (status != KNIGHT_OK)
        return status;
    strip->board = kn_window_as_board(whole, real);
    strip->distances = knight_area_take(area, (size_t)kn_window_area(whole), sizeof(int32_t));
    status = strip->distances ? block_squares(strip, area) : KNIGHT_NO_MEMORY;
    if (status == KNIGHT_OK)
        status = kn_find_distances(strip->distances, &strip->board, whole,
                                   shortened(strip, strip->query.to), NULL, area->context);
    knight_board_clear(&strip->board); /* only its size is needed from here on */
    *repeats = status == KNIGHT_OK;
    for (size_t i = 1; i < strip->cut_count && *repeats; i++)
        *repeats = repeats_at(strip, &strip->cuts[i]);
    return status;
}

static knight_status write_path(knight_path *out, const struct short_strip *strip,
                                struct kn_pacer *pacer)
{
    enum { WORK_PER_MOVE = 200 };
    const struct kn_path_query query = strip->query;
    knight_status status =
        kn_path_set_distance(out, real_distance(strip, query.from), query.max_listed_moves);
    if (status != KNIGHT_OK || !out->squares)
        return status;
    const knight_board empty = kn_board_without_blocked(query.board);
    out->squares[0] = query.from;
    for (int64_t move = 1; move <= out->distance; move++) {
        knight_square moves[KNIGHT_MAX_LEAP_COUNT];
        int move_count = kn_list_moves(moves, &empty, out->squares[move - 1]);
        int i = 0;
        while (i < move_count && real_distance(strip, moves[i]) != out->distance - move)
            i++;
        assert(i < move_count); /* every reached square has a nearer neighbour */
        out->squares[move] = moves[i];
        if (kn_pacer_should_stop(pacer, WORK_PER_MOVE))
            return KNIGHT_STOPPED;
    }
    return KNIGHT_OK;
}

knight_status kn_strip_find_path(knight_path *out, struct kn_far_search *search)
{
    enum { OTHER_CUTS = 4 }; /* the first, and one above each end and above the bottom edge */
    const knight_board *board = search->query.board;
    if (knight_board_is_unbounded(board))
        return KNIGHT_TOO_LARGE;
    knight_status status = KNIGHT_OK;
    bool repeats = false;
    for (int64_t kept_rows = FIRST_KEPT_LEAPS * (int64_t)board->piece.b;
         status == KNIGHT_OK && !repeats; kept_rows *= 2) {
        knight_area area = {.context = search->pacer.context};
        struct short_strip strip = {.query = search->query, .period = 2 * (int64_t)board->piece.b};
        strip.cuts = knight_area_take(&area, board->blocked_count + OTHER_CUTS, sizeof *strip.cuts);
        if (!strip.cuts)
            return KNIGHT_NO_MEMORY;
        cut_stretches(&strip, kept_rows);
        status = search_short_strip(&repeats, &strip, search, &area);
        if (status == KNIGHT_OK && repeats)
            status = write_path(out, &strip, &search->pacer);
        knight_area_clear(&area);
    }
    return status;
}
