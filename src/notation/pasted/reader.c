#include "notation/pasted/reader.h"

#include <stdarg.h>
#include <stdio.h>

void reader_skip_line(struct reader *reader, size_t line)
{
    struct pasted_tour *out = reader->out;
    size_t at = out->skipped_count;
    while (at > 0 && out->skipped_lines[at - 1] > line)
        at--;
    if (out->skipped_count == MAX_SKIPPED_LINES || (at > 0 && out->skipped_lines[at - 1] == line))
        return;
    memmove(out->skipped_lines + at + 1, out->skipped_lines + at,
            (out->skipped_count++ - at) * sizeof line);
    out->skipped_lines[at] = line;
}

bool unreadable(struct reader *reader, size_t line, const char *format, ...)
{
    char cause[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return notation_fail(reader->error, KNIGHT_INVALID, "The tour cannot be read at line %zu: %s.",
                         line, cause);
}
