/* What the parts of the reader share. */
#ifndef NOTATION_PASTED_READER_H
#define NOTATION_PASTED_READER_H

#include "notation/pasted/lexer.h"
#include "notation/pasted/pasted.h"

enum shape { SHAPE_GRID, SHAPE_SQUARES, SHAPE_PAIRS };

/* How the text is laid out, as judged from its beginning. */
struct layout {
    enum shape shape;
    bool bracketed;        /* each row, or pair, is in brackets of its own */
    bool numbered_lines;   /* each line is a move's number and a pair */
    bool columns_first;    /* the text says that its pairs are column, row */
    bool bars_only_divide; /* rows are 1 | 2, and not | 1 | 2 | */
    bool decimal_comma;
    char delimiter; /* two of these in a row have a blank cell between them; or 0 */
};

struct layout layout_of(struct lexer lexer);

struct reader {
    struct lexer lexer; /* at the start of the text */
    struct layout layout;
    struct pasted *out;
    struct buffer *storage;
    struct call *call;
};

bool read_as_grid(struct reader *reader);
bool read_as_list(struct reader *reader, knight_piece piece);

/* Refuses rows that are equally wide only because blanks stand for some of their cells. `rows` is
 * at the first of them, and `width` counts their labels too. */
bool check_alignment(struct reader *reader, struct lexer rows, size_t last_line, size_t width);

void reader_skip_line(struct reader *reader, size_t line);

/* Refuses with "Line 3: " and the cause. */
bool unreadable(struct reader *reader, size_t line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
