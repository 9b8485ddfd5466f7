/* How the text is laid out, as judged from its beginning. */
#ifndef NOTATION_PASTED_LAYOUT_H
#define NOTATION_PASTED_LAYOUT_H

#include "notation/pasted/lexer.h"

enum shape { SHAPE_GRID, SHAPE_SQUARES, SHAPE_PAIRS };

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

#endif
