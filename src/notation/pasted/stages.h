/* The stages of reading a paste, in order:
 *
 *     text -> plain text -> tokens -> records -> candidates -> tours, and what is left over
 *
 * Each works on what the stage before it made, and looks back at the text only for details of
 * layout, such as columns and bullets. Stage 5 builds each tour in place, over its records' values.
 * A stage that returns false has filled in the reader's error, or was told to stop. */
#ifndef NOTATION_PASTED_STAGES_H
#define NOTATION_PASTED_STAGES_H

#include "notation/pasted/reader.h"

struct pictures {
    struct buffer tours; /* struct pasted_tour */
    struct buffer rest;  /* the text with blank lines in their place */
};

static inline size_t pictures_count(const struct pictures *pictures)
{
    return pictures->tours.length / sizeof(struct pasted_tour);
}

/* 0. picture.c reads the tours that are laid out as /tour?format=text prints them. If there are
 * any, it replaces the reader's text with `rest`. */
bool take_out_pictures(struct reader *reader, struct pictures *out);

/* 1. unwrap.c undoes HTML, string escapes and the like. If there is any, it replaces the reader's
 * text with a copy in `plain`, whose lines have the same numbers. */
bool unwrap_text(struct reader *reader, struct buffer *plain);

/* 2. lexer.c makes tokens, records.c divides them into phrases, and phrase.c reads each of those as
 * a record: a row of cells, some squares, or a remark. */
bool read_records(struct reader *reader);

/* 3. tidy.c turns borders and titles into gaps between the other records. In between, steps.c finds
 * the rows and remarks that are really the steps of a list. */
bool tidy_records(struct reader *reader);
void find_steps(struct reader *reader);

/* 4. cut.c cuts the records into candidates, and appends a struct candidate for each. */
bool cut_into_candidates(struct reader *reader, struct buffer *candidates);

/* 5. A candidate that is too much of a tour to be left over is read, by grid.c, list.c or
 * indexes.c, into its `tour`. Cells that make no grid are handed on to read_indexes(). If that was
 * not asked for and finds no legal moves, it leaves the grid's error as it is. */
bool must_be_judged(struct reader *reader, const struct candidate *candidate);
bool read_grid(struct reader *reader, struct candidate *candidate);
bool read_list(struct reader *reader, struct candidate *candidate);
bool read_indexes(struct reader *reader, struct candidate *candidate);

/* 6. leftovers.c skips each other candidate, or refuses it if it may be a part of a tour. */
bool account_for_leftovers(struct reader *reader, const struct candidate *candidates, size_t count);

#endif
