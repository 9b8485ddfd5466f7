/* Cuts the text into records, each of which may be a row of a grid: lines, or bracketed groups. */
#ifndef NOTATION_PASTED_RECORD_H
#define NOTATION_PASTED_RECORD_H

#include "notation/pasted/reader.h"

struct record_reader {
    struct lexer lexer;
    bool bracketed;
    bool framed; /* delimiters begin and end a row, rather than only divide it */
    char delimiter;
    char row_end;      /* ends a record as a line's end does; or 0 */
    bool keeps_blanks; /* takes a blank between delimiters for an empty cell */
    struct buffer *cells;
};

/* A record's cells are its longest run of them that no word breaks. */
struct record {
    size_t line;
    size_t width, numbers;       /* the cells, and how many are not empty */
    size_t other_numbers, words; /* outside the run */
    size_t delimiters;
    uint64_t pattern;           /* a hash of which fields the cells stand in */
    int64_t spelling;           /* of its last empty cell that is not blank; else -1 */
    bool has_rule, has_caption; /* a caption is words up to a colon, or a long first word */
    struct excerpt word;        /* the first */
};

/* Appends the record's cells to `cells`, as int32_t. False at the end of the text. */
bool record_read(struct record_reader *reader, struct record *record);

#endif
