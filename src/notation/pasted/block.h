/* Finds the block of rows: the records that are as wide as most are. */
#ifndef NOTATION_PASTED_BLOCK_H
#define NOTATION_PASTED_BLOCK_H

#include "notation/pasted/record.h"

enum { MAX_DOUBTS = 8 };

/* A record with numbers that is next to the block but is not a row of it. */
struct doubt {
    struct record record;
    int32_t first, last, largest;
    size_t labels;
    bool set_apart; /* by a blank line */
};

/* A line of dashes may be a border or a row of empty cells, and that is known only once all the
 * rows have been seen. The sets have a bit for each spelling. */
struct dashes {
    uint64_t as_rows;        /* given to a scan; the rest is what the scan finds */
    uint64_t beside_numbers; /* how the grid spells its empty cells */
    uint64_t alone;
    size_t lines, long_lines; /* long: of more than one dash a cell */
    bool above, below;        /* a long line stands before the first row; after the last */
};

struct block {
    struct reader *reader;
    struct record_reader records;
    size_t width;
    struct dashes dashes;

    size_t rows, first_line, last_line, gap_line;
    size_t tight_rows;   /* that follow the row before with no blank line */
    struct lexer start;  /* at the first row */
    struct record model; /* the last row with numbers */
    int32_t model_start; /* its first cell */
    bool model_counts;
    bool blank_before, heading_before; /* what the record before this one was */
    struct record stray_line;          /* the first record after the block's last row so far */
    size_t doubt_count;
    struct doubt doubts[MAX_DOUBTS];
};

/* Leaves the block's cells in the records' buffer. It has at least two rows and two columns. */
bool block_find(struct block *block, struct reader *reader, struct record_reader records);

/* Refuses a record that is neither a row nor harmless. */
bool block_refuse_row(struct block *block, const struct record *record);

#endif
