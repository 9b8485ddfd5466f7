#include <stdarg.h>
#include <stdio.h>

#include "notation/pasted/reader.h"

void reader_skip_line(struct reader *reader, size_t line)
{
    struct pasted *out = reader->out;
    size_t at = out->skipped_count;
    while (at > 0 && out->skipped_lines[at - 1] > line)
        at--;
    if (out->skipped_count == MOST_SKIPPED_LINES || (at > 0 && out->skipped_lines[at - 1] == line))
        return;
    memmove(out->skipped_lines + at + 1, out->skipped_lines + at,
            (out->skipped_count++ - at) * sizeof line);
    out->skipped_lines[at] = line;
}

bool unreadable(struct reader *reader, size_t line, const char *format, ...)
{
    char cause[360];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return refuse(&reader->call->problem, PROBLEM_UNREADABLE_TOUR, "text",
                  "The tour cannot be read at line %zu: %s.", line, cause);
}

bool pasted_read(struct pasted *out, const char *text, knight_piece piece, struct buffer *storage,
                 struct call *call)
{
    struct pace pace = {.context = call->context};
    struct reader reader = {
        .lexer = lexer_start(text, &pace), .out = out, .storage = storage, .call = call};
    *out = (struct pasted){0};
    reader.layout = layout_of(reader.lexer);
    reader.lexer.decimal_comma = reader.layout.decimal_comma;
    bool read =
        reader.layout.shape == SHAPE_GRID ? read_as_grid(&reader) : read_as_list(&reader, piece);

    /* Whatever was made of a text that was cut short is void. */
    return pace.stopped ? problem_unless_ok(&call->problem, KNIGHT_STOPPED) : read;
}
