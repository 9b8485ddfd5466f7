/* Reads grids of move numbers, and whatever else the lists have left.
 *
 *   rows.c       makes a record of each row of cells.
 *   cut.c        cuts the records into candidates.
 *   grid.c       reads each that has the shape of a board: with table.c, aligned.c and labels.c.
 *   leftovers.c  skips the others, or refuses those that may be a part of a tour.
 *   clues.c      takes the place of cut.c and leftovers.c for a puzzle's clues.
 *   census.c     answers quick questions about cells, for all of these.
 *
 * A grid is built in place, over its records' values. */
#ifndef NOTATION_PASTED_GRIDS_GRIDS_H
#define NOTATION_PASTED_GRIDS_GRIDS_H

#include "notation/pasted/lexer.h"

static inline bool cell_is_written(int32_t cell)
{
    return cell < CELL_BLANK || cell > CELL_LABEL;
}

static inline bool cell_is_number(int32_t cell)
{
    return cell_is_written(cell) && cell != KNIGHT_EMPTY_CELL;
}

/* A record's gap says how far it stands from the one before. It is 0 on the next line, and grows by
 * GAP_RULE for each border and by GAP_BLANK for each blank line, closing bracket or caption. It
 * reaches GAP_TITLE only if a line of text lies between. */
enum { GAP_RULE = 1, GAP_BLANK = 2, GAP_TITLE = 128 };

static inline uint8_t add_gaps(unsigned a, unsigned b)
{
    if (a >= GAP_TITLE || b >= GAP_TITLE)
        return GAP_TITLE;
    return (uint8_t)(a + b < GAP_TITLE ? a + b : GAP_TITLE - 1);
}

/* A line, or a part of one that brackets or semicolons set apart. */
struct record {
    uint32_t offset;          /* of its start in the text */
    uint32_t line, last_line; /* from 1 */
    uint32_t start, count;    /* among the reader's values */
    uint8_t gap;
    uint8_t dashes; /* in its last empty cell, if that may be a border's: no dot, and no label */

    bool is_broken : 1;        /* a word stands where none can */
    bool is_in_brackets : 1;   /* of a group */
    bool is_in_picture : 1;    /* of /tour?format=text, so it is certainly a row */
    bool is_under_heading : 1; /* a line of words that could head columns is just above it */
    bool is_border : 1;        /* or padding: table.c found that it is no row */
    bool has_long_word : 1;    /* one that is more than a label */
    bool has_bars : 1, has_marks : 1, has_unwritten_cells : 1, has_empty_cells : 1;
    uint8_t words : 4; /* up to MAX_RECORD_WORDS */
};

enum { MAX_RECORD_WORDS = 15 };

static inline struct record *first_record(const struct reader *reader)
{
    return (struct record *)(void *)reader->records.bytes;
}

static inline struct record *end_of_records(const struct reader *reader)
{
    return (struct record *)(void *)(reader->records.bytes + reader->records.length);
}

static inline int32_t *values_of(const struct reader *reader, const struct record *record)
{
    return values_from(reader, record->start);
}

/* Loops over anything that has a `first` and an `end` record, until the reading has to end. */
#define EACH_RECORD(reader, name, span)         \
    for (struct record * (name) = (span).first; \
         (name) < (span).end && may_go_on(reader, (name)->count + 1); (name)++)

/* Refuses the text, quoting the record. */
bool unreadable_record(struct reader *reader, const struct record *record, const char *cause);

/* A mistyped cell is a word, and leaves its row short. Of two unlike rows, this is the one that
 * seems to have such a cell, or null. */
const struct record *find_mistyped_row(const struct record *above, const struct record *below);

/* Refuses a row that has a word in place of a cell. It quotes only a word such as 2O. */
bool refuse_mistyped_row(struct reader *reader, const struct record *row);

/* What some cells hold. Start it as {0}. */
struct census {
    size_t written, numbers, positives, zeros, minus_ones;
    uint64_t sum;     /* of the positive numbers */
    uint64_t squares; /* of their squares, of which only 16 bits are right: that is quicker */
};

void census_add(struct census *census, const int32_t *cells, size_t count);
struct census census_of(const struct reader *reader, const struct record *record);

/* A quick checksum of the positive numbers, which fails if one is missing or repeated. */
bool census_sums_like_1_to_n(struct census census);

/* The same, with every cell numbered, from 0 or from 1. */
bool census_is_complete(struct census census);

bool has_no_number(const struct reader *reader, const struct record *record);

/* If the cells count up or down by ones, from or to 0 or 1, as labels do: how many do. Else 0.
 * Cells with no number at either end are corners, and are passed over. */
size_t count_labels(const int32_t *cells, size_t count, size_t stride);
bool is_row_of_labels(const struct reader *reader, const struct record *record);

/* Neighbouring records, which may be a tour. */
struct candidate {
    struct record *first, *end;
    struct census census; /* of its records, or of its grid once that has been read */
    bool was_read;
    size_t tour; /* 1 + its place among the reader's tours, or 0 */
};

static inline struct candidate *first_candidate(const struct reader *reader)
{
    return (struct candidate *)(void *)reader->candidates.bytes;
}

static inline struct candidate *end_of_candidates(const struct reader *reader)
{
    return (struct candidate *)(void *)(reader->candidates.bytes + reader->candidates.length);
}

/* Adds its tour, or refuses it. */
void read_candidate(struct reader *reader, struct candidate *candidate);

/* A candidate's cells as a rectangle, on their way to being a grid. */
struct table {
    int32_t *cells; /* the top left one */
    size_t rows, columns, stride;
    const struct record *first, *last; /* rows, for messages */
    bool keeps_blanks;                 /* as empty cells, and not as padding */
};

/* Lays the records out as a table, without borders and padding. If they make no rectangle, it still
 * succeeds, but leaves the table with no cells and refuses the text. */
bool make_table(struct reader *reader, const struct candidate *candidate, struct table *table);

/* Where numbers stand in fixed columns, spaces may be holes. This replaces the table, or the lack
 * of one, by one that has those holes, if that makes every move legal. */
bool find_holes_in_spaces(struct reader *reader, const struct candidate *candidate,
                          struct table *table);

/* Whether the cells are a tour, if the empty ones are holes. */
bool has_only_legal_moves(struct reader *reader, const int32_t *cells, size_t rows, size_t columns);

/* Drops the labels on any side. */
bool drop_labels(struct reader *reader, struct table *table);

/* Refuses a faulty table that may be a tour with something more, such as sums, or may be a list.
 * Sets whether most of its numbers are repeated or out of range. */
bool check_faulty_table(struct reader *reader, struct table table, bool *is_doubtful);

#endif
