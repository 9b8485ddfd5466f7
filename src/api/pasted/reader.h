/* What the parts of the reader share. */
#ifndef API_PASTED_READER_H
#define API_PASTED_READER_H

#include "api/pasted/lexer.h"
#include "api/pasted/pasted.h"

enum shape { SHAPE_GRID, SHAPE_SQUARES, SHAPE_PAIRS };

/* How the text is laid out, as judged from its beginning. */
struct layout {
    enum shape shape;
    bool bracketed;      /* each row, or pair, is in brackets of its own */
    bool numbered_lines; /* each line is a move's number and a pair */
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

void reader_skip_line(struct reader *reader, size_t line);

/* Refuses with "Line 3: " and the cause. */
bool unreadable(struct reader *reader, size_t line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
