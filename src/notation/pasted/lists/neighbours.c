/* Refuses a list if what stands beside it could change its verdict: a stray square that may be one
 * of its moves, or another list that may be the rest of it. */
#include <math.h>

#include "notation/pasted/lists/lists.h"

/* A program that only echoes knight_moves([0,0],[1,2]) has printed no path. */
static bool is_in_call(const struct reader *reader, const struct list *list)
{
    const char *start = reader->text + list->tour.start, *at = start;
    while (at > reader->text && start - at < A_FEW_NUMBERS && strchr("([\"'", at[-1]))
        at--;
    return reader->options->is_path && !list->layout.has_words && *at == '(' && at > reader->text &&
           text_is_letter(at[-1]);
}

/* Two squares may be a start and an end, or a size and a start. They are a list only if they are
 * numbered, or are a legal move and nothing else. */
static bool is_stray(const struct reader *reader, const struct list *list)
{
    const struct layout *layout = &list->layout;
    bool is_move = list->extent.leaps == 1 &&
                   (reader->options->is_path || !(layout->gaps[0].holds & HAS_TEXT)) &&
                   !(layout->is_bare && layout->is_line_each) && !is_in_call(reader, list);
    return list->extent.count <= 2 && !is_move && layout->counter == NO_COLUMN &&
           !(list->seam & HAS_GAME_START);
}

static bool is_end_of(const struct list *list, knight_square square)
{
    return knight_square_equals(square, list->extent.first) ||
           knight_square_equals(square, list->extent.last);
}

/* As the arguments of ride([2,3],[1,3]) do, above the tour that it printed. */
static bool names_ends_of(const struct list *stray, const struct list *list)
{
    return list && is_end_of(list, stray->extent.first) && is_end_of(list, stray->extent.last);
}

static bool are_written_alike(const struct layout *a, const struct layout *b)
{
    return a->kind == LIST_OF_NAMES || a->gaps[a->square + 1].shape == b->gaps[b->square + 1].shape;
}

/* With nothing to set it apart, a stray square may be a move too many. `later` is whichever of the
 * two comes second. */
static bool is_like_a_move(const struct list *stray, const struct list *list,
                           const struct list *later)
{
    return !stray->has_text && later->values_before == 0 && !(later->seam & HAS_WORD) &&
           are_written_alike(&stray->layout, &list->layout);
}

static bool is_worded_as_a_move(const struct list *stray, const struct list *list)
{
    return stray->before.lead != 0 && stray->before.lead == list->layout.gaps[0].lead;
}

/* As the label or the size of a tour is. A path does not show where its board ends. */
static bool is_off_board_of(const struct reader *reader, const struct list *stray,
                            const struct list *list)
{
    return list && !reader->options->is_path && !extent_holds(&list->extent, stray->extent.first);
}

/* A path is short, so any two numbers in a sentence would often be a move from one of its ends. */
static bool may_extend(const struct reader *reader, const struct list *stray,
                       const struct list *list, knight_square end)
{
    return (!reader->options->is_path || are_written_alike(&stray->layout, &list->layout)) &&
           !extent_is_complete(&list->extent) && !names_ends_of(stray, list) &&
           (is_leap(reader, stray->extent.first, end) || is_leap(reader, stray->extent.last, end));
}

/* Whether a stray may be the first move of the list after it. */
static bool may_begin(const struct reader *reader, const struct list *stray,
                      const struct list *list)
{
    bool is_set_apart = stray->has_text || list->seam & ~list->layout.gaps[0].holds & HAS_BREAK ||
                        !list->layout.is_line_each;
    if (stray->layout.kind != list->layout.kind || (is_set_apart && names_ends_of(stray, list)))
        return false;
    return (is_like_a_move(stray, list, list) && !is_off_board_of(reader, stray, list)) ||
           may_extend(reader, stray, list, list->extent.first);
}

/* Whether a stray may be the last move of the list before it, and is not about the `next`. No other
 * follows a path, so there it takes words to explain one. */
static bool may_end(const struct reader *reader, const struct list *stray, const struct list *list,
                    const struct list *next)
{
    if (reader->options->is_path && !stray->has_text && !names_ends_of(stray, list))
        return true;
    if (stray->layout.kind != list->layout.kind || (stray->has_text && names_ends_of(stray, next)))
        return false;
    bool shares_line =
        stray->tour.first_line == list->tour.last_line && !names_ends_of(stray, list);
    return shares_line ||
           (is_like_a_move(stray, list, stray) && !is_off_board_of(reader, stray, next)) ||
           may_extend(reader, stray, list, list->extent.last);
}

static bool is_short_path(const struct list *list)
{
    return list->tour.first_line == list->tour.last_line && list->extent.count < SMALLEST_TOUR &&
           list->layout.next == NO_COLUMN;
}

/* Two unfinished lists may be one with a fault. They cannot if the second starts again (after a
 * title or a blank line, on any square of the first), or if a title or a line end parts them and no
 * legal move joins them. */
static bool may_be_one_list(const struct reader *reader, const struct list *a, const struct list *b)
{
    bool is_numbered = a->layout.counter != NO_COLUMN && b->layout.counter != NO_COLUMN;
    if (a->layout.kind != b->layout.kind || b->seam & HAS_GAME_START ||
        extent_is_complete(&a->extent) || extent_is_complete(&b->extent) ||
        (is_numbered && b->first_step <= a->first_step))
        return false;
    size_t starts = b->seam & (HAS_BREAK | HAS_WORD) ? a->extent.count - 1 : 1;
    for (size_t i = 0; i < starts; i++)
        if (knight_square_equals(square_at(values_from(reader, a->tour.first_value + 2 * i)),
                                 b->extent.first))
            return false;

    /* Two lines that together fill their board are rather one tour with a fault. */
    bool is_path_each =
        is_short_path(a) && is_short_path(b) &&
        (double)(a->extent.count + b->extent.count + 1) <
            fmax((double)SMALLEST_TOUR, fmax(area_of(&a->extent), area_of(&b->extent)));
    bool is_parted =
        b->seam & HAS_LINE_END ? is_path_each || b->seam & HAS_WORD : b->seam & HAS_COLON;
    return is_numbered || !is_parted || is_leap(reader, a->extent.last, b->extent.first) ||
           knight_square_equals(a->extent.last, b->extent.first);
}

static void withdraw_last(struct reader *reader)
{
    first_tour(reader)[count_tours(reader) - 1].is_withdrawn = true;
}

/* `next` is the list that follows them, or null. */
static void check_strays(struct reader *reader, struct neighbours *neighbours, struct list *next)
{
    for (size_t i = 0; i < neighbours->stray_count; i++) {
        struct list *stray = &neighbours->strays[i];
        const struct list *last = &neighbours->last;
        bool ends_last = last->extent.count > 0 &&
                         (is_worded_as_a_move(stray, last) || may_end(reader, stray, last, next));
        bool starts_next =
            next && (is_worded_as_a_move(stray, next) || may_begin(reader, stray, next));
        if (ends_last)
            withdraw_last(reader);
        if (starts_next)
            next->tour.is_withdrawn = true;
        if (ends_last || starts_next)
            refuse_list(
                reader, stray,
                !ends_last && reader->options->is_path
                    ? "may be the start, which the list after it leaves out; write the start as "
                      "its other squares are written"
                    : "may be a move of the list beside it, but is set apart from the others; "
                      "write it as they are, or remove it");
    }
    neighbours->stray_count = 0;
}

static void add_stray(struct reader *reader, struct neighbours *neighbours, struct list *stray)
{
    if (neighbours->stray_count == A_FEW_NUMBERS) {
        if (stray->has_text)
            refuse_list(reader, stray,
                        "is one of many squares that may be a list, but are not written alike; "
                        "write them alike, or remove them");
        check_strays(reader, neighbours, NULL);
    }
    const struct list *before = neighbours->strays + neighbours->stray_count;
    if (neighbours->stray_count > 0 && before[-1].tour.last_line == stray->tour.first_line)
        stray->has_text |= before[-1].has_text;
    neighbours->strays[neighbours->stray_count++] = *stray;
}

void add_neighbour(struct reader *reader, struct neighbours *neighbours, struct list *list)
{
    struct list *last = &neighbours->last;
    neighbours->values += list->values_before + list->extent.count;
    if (list->values_before > A_FEW_NUMBERS || list->layout.kind == LIST_OF_INDEXES) {
        check_strays(reader, neighbours, NULL);
        last->extent.count = 0;
    }
    if (list->layout.kind == LIST_OF_INDEXES) {
        add_list(reader, list);
    } else if (is_stray(reader, list)) {
        add_stray(reader, neighbours, list);
    } else {
        check_strays(reader, neighbours, list);
        if (last->extent.count == 2 && last->has_text && names_ends_of(last, list)) {
            withdraw_last(reader);
        } else if (last->extent.count > 0 && may_be_one_list(reader, last, list)) {
            withdraw_last(reader);
            refuse_list(
                reader, list,
                "may go on from the list before it, with a move missing or mistyped between "
                "them, or may be another; mend it, or give each by itself");
        }
        add_list(reader, list);
        *last = *list;
    }
}

/* A path of no moves, or of one that is not legal, looks like a stray. It stands on its own lines,
 * after a colon or in a list's brackets, and any others that are written alike only name its ends.
 * Returns null if none is such a path. */
static struct list *find_tiny_path(const struct reader *reader, struct neighbours *neighbours)
{
    struct list *path = NULL, *end = neighbours->strays + neighbours->stray_count;
    for (struct list *stray = neighbours->strays; stray < end; stray++) {
        bool is_introduced = stray->before.holds & HAS_COLON || stray->before.brackets > 1;
        if (!stray->has_text || (is_introduced && !is_in_call(reader, stray)))
            path = stray;
    }
    for (const struct list *other = neighbours->strays; path && other < end; other++)
        if (other->layout.kind == path->layout.kind && !names_ends_of(other, path) &&
            (!other->has_text || are_written_alike(&other->layout, &path->layout)))
            return NULL;
    return count_tours(reader) == 0 ? path : NULL;
}

/* If the text holds nothing else, a stray is a tour's beginning. */
void add_last_neighbours(struct reader *reader, struct neighbours *neighbours, size_t values_after)
{
    struct list *stray = neighbours->strays;
    if (reader->options->is_path)
        stray = find_tiny_path(reader, neighbours);
    else if (neighbours->stray_count != 1 ||
             neighbours->values + values_after != stray->extent.count)
        stray = NULL;
    if (stray)
        add_list(reader, stray);
    else
        check_strays(reader, neighbours, NULL);
}
