/* The state that all parts of the reader share, and how they report on a line. */
#ifndef NOTATION_PASTED_READER_H
#define NOTATION_PASTED_READER_H

#include "base/buffer.h"
#include "notation/pasted/layout.h"
#include "notation/pasted/tour.h"

struct reader {
    struct lexer lexer; /* at the start of the text */
    struct layout layout;
    struct pasted_tour *out;
    struct buffer *storage;
    struct notation_error *error;
};

/* Notes that a line was passed over. */
void reader_skip_line(struct reader *reader, size_t line);

/* Fails with a message that names the line and the cause. */
bool unreadable(struct reader *reader, size_t line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
