#include "api/fields/paste.h"

struct pasted_options paste_options(const struct call *call, const struct board_spec *spec)
{
    return (struct pasted_options){.rows = spec->size.rows,
                                   .columns = spec->size.columns,
                                   .plane = board_plane(spec),
                                   .gives_piece = spec->piece.given,
                                   .pairs = notation_in_form(call->notation, SQUARE_AS_PAIR),
                                   .gives_origin = call->clues.gives_origin,
                                   .gives_axes = call->clues.gives_axes};
}

bool paste_note_tour(struct call *call, const struct pasted_tour *tour)
{
    call->clues.paste_counts_from_1 |=
        tour->form == PASTED_LIST && tour->notation.origin > call->notation.origin;
    return tour->notation.form != SQUARE_AS_NAME ||
           check_names_are_usable(call, "text", tour->columns);
}

static bool has_end(const struct pasted_tour *list, size_t index, struct square_slot end,
                    bool is_turned)
{
    struct pasted_cursor cursor = {list, index};
    knight_square square = pasted_stream(&cursor).next(&cursor);
    return !end.given ||
           knight_square_equals(end.value, is_turned ? square_turned(square) : square);
}

static bool has_ends(const struct pasted_tour *list, struct square_slot from, struct square_slot to,
                     bool is_turned)
{
    return has_end(list, 0, from, is_turned) && has_end(list, list->count - 1, to, is_turned);
}

/* Sets whether every move is legal only with the pairs turned. False if it was told to stop. */
static bool is_legal_only_if_turned(bool *out, struct call *call, const struct pasted_tour *list)
{
    bool is_legal = true, is_legal_if_turned = true;
    struct pasted_cursor cursor = {.tour = list};
    const knight_square_stream squares = pasted_stream(&cursor);
    knight_square from = squares.next(&cursor);
    for (size_t i = 1; i < list->count && is_legal_if_turned; i++) {
        if (!check_not_stopped(&call->problem, call->context, i))
            return false;
        knight_square to = squares.next(&cursor);
        is_legal &= knight_board_is_leap(&call->board, from, to);
        is_legal_if_turned =
            knight_board_is_leap(&call->board, square_turned(from), square_turned(to));
        from = to;
    }
    *out = is_legal_if_turned && !is_legal;
    return true;
}

bool check_axes_are_clear(struct call *call, const struct pasted_tour *tour,
                          struct square_slot from, struct square_slot to)
{
    bool fills_if_turned = tour->spans_board_if_turned &&
                           (int64_t)tour->count >= knight_board_count_open(&call->board);
    bool ends_if_turned = tour->has_doubtful_labels && !has_ends(tour, from, to, false) &&
                          has_ends(tour, from, to, true);
    bool is_legal_if_turned = false;
    if (tour->has_doubtful_labels && !call->board.is_symmetric &&
        !is_legal_only_if_turned(&is_legal_if_turned, call, tour))
        return false;
    if (!fills_if_turned && !ends_if_turned && !is_legal_if_turned)
        return true;
    return refuse(&call->problem, PROBLEM_INVALID_FIELD, "axes",
                  "The pairs from line %u on %s only with their two numbers the other way round.",
                  tour->first_line,
                  fills_if_turned  ? "fill the board"
                  : ends_if_turned ? "have the ends asked for"
                                   : "make legal moves") ||
           problem_advise(&call->problem, CURE_AXES);
}

struct notation paste_notation(const struct call *call, const struct pasted_tour *list)
{
    struct notation notation = call_notation(call, list->notation.form);
    if (notation.form == SQUARE_AS_PAIR)
        notation.form = list->notation.form;

    /* Even among names, a square off the board is a pair, and must count as the list's do. */
    if (notation.form == list->notation.form || list->notation.form == SQUARE_AS_PAIR)
        notation.origin = list->notation.origin;
    return notation;
}
