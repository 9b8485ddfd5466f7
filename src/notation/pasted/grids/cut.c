/* Cuts the records into candidate tours. Layout alone cannot do that: a blank line may stand
 * between two tours, or between the rows of one. So the records are first cut into pieces wherever
 * a tour might end, and the pieces are then joined again, unless they repeat each other's numbers.
 */
#include <math.h>

#include "notation/pasted/grids/grids.h"

/* A delimiter at either end of a line adds a blank cell, which one of the two may lack. A much
 * wider row is not looked into, since it may stand before any number of borders. */
static bool is_as_wide(const struct reader *reader, const struct record *line,
                       const struct record *row)
{
    return row->count == line->count ||
           (row->count <= line->count + 2 &&
            census_of(reader, row).written == census_of(reader, line).written);
}

/* A line with no number is a border, unless it is as wide as a row next to it, or is nulls in
 * brackets. Even then table.c may find that it is one. */
static void drop_borders(struct reader *reader)
{
    const struct candidate all = {.first = first_record(reader), .end = end_of_records(reader)};
    struct record *kept = all.first;
    EACH_RECORD (reader, record, all) {
        struct record *after = record + 1 < all.end ? record + 1 : NULL;
        if (!has_no_number(reader, record) || record->is_in_picture ||
            (record->is_in_brackets && record->dashes == 0) ||
            (kept > all.first && is_as_wide(reader, record, kept - 1)) ||
            (after && is_as_wide(reader, record, after)))
            *kept++ = *record;
        else if (after)
            after->gap = add_gaps(add_gaps(record->gap, GAP_RULE), after->gap);
    }
    reader->records.length = (size_t)(kept - all.first) * sizeof *kept;
}

/* Whether a record could be of one grid with the record before it. */
static bool is_like_previous(const struct reader *reader, const struct record *record)
{
    if (record <= first_record(reader) || record >= end_of_records(reader))
        return false;
    const struct record *before = record - 1;
    if (record->has_bars != before->has_bars)
        return false;
    if (record->count == before->count)
        return true;

    /* A delimiter may end one row and not another. Labels must match, to head their columns. */
    return (record->has_unwritten_cells || before->has_unwritten_cells) &&
           census_of(reader, record).written == census_of(reader, before).written &&
           !is_row_of_labels(reader, record) && !is_row_of_labels(reader, before);
}

/* Whether the gap before a record is wider than the usual spacing of the rows. The gap above or
 * below shows that spacing, unless it leads to something else, such as a title. */
static bool follows_break(const struct reader *reader, const struct record *record)
{
    return record->gap >= GAP_TITLE ||
           (is_like_previous(reader, record - 1) && record->gap > record[-1].gap) ||
           (is_like_previous(reader, record + 1) && record->gap > record[1].gap) ||
           (record->gap > record[-1].gap &&
            (record->count == 1 ||
             (record + 1 < end_of_records(reader) && record->gap > record[1].gap)));
}

struct piece {
    struct record *first, *end;
    struct census census; /* but for rows of labels */
};

static void add_next_record(const struct reader *reader, struct piece *piece)
{
    const struct record *record = piece->end++;
    if (!is_row_of_labels(reader, record))
        census_add(&piece->census, values_of(reader, record), record->count);
}

static bool is_complete(const struct piece *piece)
{
    return piece->census.written >= SMALLEST_TOUR && census_is_complete(piece->census);
}

static bool might_end(const struct reader *reader, const struct piece *piece)
{
    const struct record *next = piece->end;
    if (next == end_of_records(reader) || next->is_in_picture != next[-1].is_in_picture)
        return true;
    if (next->is_in_picture)
        return next->gap > 0;
    if (!is_like_previous(reader, next) || follows_break(reader, next))
        return true;

    /* A row with no number may be a border between two grids. */
    bool follows_border = piece->census.positives > 0 && has_no_number(reader, next - 1);

    /* With their labels, the first rows of a king's grid may hold each number once. */
    bool is_whole = is_complete(piece) && !moves_may_be_chance(reader);
    return (is_whole || follows_border) && !has_no_number(reader, next);
}

static struct piece next_piece(struct reader *reader, struct record *first)
{
    struct piece piece = {.first = first, .end = first};
    do
        add_next_record(reader, &piece);
    while (!might_end(reader, &piece) && may_go_on(reader, piece.end->count));
    return piece;
}

/* The numbers of the tour so far. Larger ones are no evidence either way, and nor is 0, which may
 * mean unvisited. */
struct number_set {
    bool *has;
    size_t size;
};

enum action { COUNT, ADD, REMOVE };

/* Returns how many of the piece's numbers were in the set. */
static size_t visit_cells(struct reader *reader, struct number_set set, struct piece piece,
                          enum action action)
{
    size_t found = 0;
    EACH_RECORD (reader, record, piece) {
        const int32_t *cell = values_of(reader, record);
        for (size_t i = is_row_of_labels(reader, record) ? 0 : record->count; i > 0; i--, cell++) {
            if (*cell <= 0 || (size_t)*cell >= set.size)
                continue;
            found += set.has[*cell];
            set.has[*cell] = action == COUNT ? set.has[*cell] : action == ADD;
        }
    }
    return found;
}

static size_t min(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* For a piece of another width: the table may be ragged, have holes, or be wrapped indexes. */
static bool uneven_table_goes_on(struct census tour, struct census next, bool either_is_complete,
                                 size_t repeats)
{
    /* Wrapped indexes look complete if just one is left for the last line: 1 to 63 lack only 0, and
     * 0 to 62 only 63. */
    uint64_t missing_index = tour.zeros == 0 ? 0 : tour.written;
    if (either_is_complete)
        return next.written == 1 && next.sum == missing_index &&
               sqrt((double)tour.written + 1) == floor(sqrt((double)tour.written + 1));

    /* Two rows of one tour share no number, and two tours share most. Half lies in between. */
    return 2 * repeats < min(tour.positives, next.positives);
}

/* A king's first or last row may count as labels do. It is a row if the grid needs its numbers. */
static bool is_complete_with_labels(struct reader *reader, struct piece both)
{
    EACH_RECORD (reader, record, both)
        census_add(&both.census, values_of(reader, record), record->count);
    return census_is_complete(both.census);
}

/* Where rules or blank lines part all the rows, a grid would fall into single rows at a mistyped
 * one, each so small that it would be skipped. The sound rows beside it show the spacing. */
static bool meet_at_mistyped_row(const struct piece *tour, const struct piece *next)
{
    const struct record *above = tour->end - 1, *below = next->first;
    const struct record *mistyped = find_mistyped_row(above, below);
    if (!mistyped || below->gap >= GAP_TITLE)
        return false;
    if (mistyped == below)
        return above == tour->first || above->gap == below->gap;
    return below + 1 == next->end || below[1].gap == below->gap;
}

static bool table_goes_on(struct reader *reader, const struct piece *tour, const struct piece *next,
                          size_t repeats)
{
    const struct record *first = next->first;
    if (!is_like_previous(reader, first))
        return (first->gap == 0 || meet_at_mistyped_row(tour, next)) &&
               uneven_table_goes_on(tour->census, next->census,
                                    is_complete(tour) || is_complete(next), repeats);
    size_t numbers = min(tour->census.positives, next->census.positives);
    size_t rows = min((size_t)(tour->end - tour->first), (size_t)(next->end - first));

    /* With no break, only a piece that repeats nearly everything is another tour. A row or two that
     * do so, in an unfinished grid, were more likely printed twice. */
    enum { MANY = 3 }; /* more than one slip accounts for */
    if (!follows_break(reader, first))
        return repeats < MANY || repeats + MANY <= numbers || (rows <= 2 && !is_complete(tour));

    if (numbers == 0 && moves_may_be_chance(reader) &&
        is_complete_with_labels(reader, (struct piece){.first = tour->first, .end = next->end}))
        return true;

    /* Labels, an empty row or a stray number are no evidence. But a horizontal border may stand
     * between one row and the rest, as under the first row of a Markdown table. */
    if (numbers == 0 || min(tour->census.written, next->census.written) <= 2)
        return first->gap == GAP_RULE && rows == 1 && first->count > 1 &&
               !is_row_of_labels(reader, first);

    /* A complete grid takes in more rows only if they count on from it. One row is let in, since
     * labels.c has the better message for a row of sums. */
    struct census both = {.positives = tour->census.positives + next->census.positives,
                          .sum = tour->census.sum + next->census.sum,
                          .squares = tour->census.squares + next->census.squares};
    if (rows > 1 && (is_complete(tour) || is_complete(next)))
        return census_sums_like_1_to_n(both);

    return 2 * repeats < numbers;
}

/* A line with no number that touches the next grid too is a border between the two. */
static void add_candidate(struct reader *reader, struct piece tour)
{
    struct candidate candidate = {.first = tour.first, .end = tour.end, .census = tour.census};
    bool touches_next = is_like_previous(reader, tour.end) && tour.end->gap == 0;
    while (touches_next && tour.census.numbers > 0 && has_no_number(reader, candidate.end - 1))
        candidate.end--;
    EACH_RECORD (reader, record, candidate)
        if (is_row_of_labels(reader, record))
            census_add(&candidate.census, values_of(reader, record), record->count);
    buffer_add(&reader->candidates, &candidate, sizeof candidate);
    notation_check_status(reader->error, reader->candidates.status);
}

void cut_into_candidates(struct reader *reader)
{
    drop_borders(reader);
    const struct record *end = end_of_records(reader);
    if (first_record(reader) == end)
        return;
    struct piece tour = next_piece(reader, first_record(reader)), latest = tour;
    struct number_set set = {.size = tour.end < end ? count_values(reader) + 1 : 1};
    set.has = take_memory(reader, set.size, sizeof *set.has);
    while (tour.end < end && may_go_on(reader, 1)) {
        visit_cells(reader, set, latest, ADD);
        latest = next_piece(reader, tour.end);
        if (!tour.first->is_in_picture && !latest.first->is_in_picture &&
            table_goes_on(reader, &tour, &latest, visit_cells(reader, set, latest, COUNT))) {
            EACH_RECORD (reader, record, latest)
                add_next_record(reader, &tour);
        } else {
            visit_cells(reader, set, tour, REMOVE);
            add_candidate(reader, tour);
            tour = latest;
        }
    }
    add_candidate(reader, tour);
}
