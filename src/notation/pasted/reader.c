#include "notation/pasted/reader.h"

#include <stdarg.h>
#include <stdio.h>

void *take_memory(struct reader *reader, size_t count, size_t size)
{
    void *memory = pool_take_zeroed(reader->pool, count, size);
    notation_check_status(reader->error, memory ? KNIGHT_OK : KNIGHT_NO_MEMORY);
    return memory;
}

bool check_tour_count(struct reader *reader, size_t count)
{
    return count <= MAX_PASTED_TOURS ||
           notation_fail(reader->error, KNIGHT_TOO_LARGE,
                         "The text holds more than the limit of %d tours.", MAX_PASTED_TOURS);
}

/* Lines arrive in any order. The list stays sorted, and keeps the lowest. */
void skip_line(struct reader *reader, const struct record *record)
{
    size_t *lines = reader->out->skipped_lines, *count = &reader->out->skipped_count, at = *count;
    while (at > 0 && lines[at - 1] > record->line)
        at--;
    if (at == MAX_SKIPPED_LINES || (at > 0 && lines[at - 1] == record->line))
        return;
    if (*count < MAX_SKIPPED_LINES)
        (*count)++;
    memmove(lines + at + 1, lines + at, (*count - 1 - at) * sizeof *lines);
    lines[at] = record->line;
}

bool unreadable(struct reader *reader, const struct record *record, const char *format, ...)
{
    char cause[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return notation_fail(reader->error, KNIGHT_INVALID, "The tour cannot be read at line %u: %s.",
                         record->line, cause);
}

bool unreadable_record(struct reader *reader, const struct record *record, const char *cause)
{
    const char *text = reader->text + record->offset;
    const char *ends = record->is_broken ? " ,;|\t)]}\r\n" ROW_END : "\r\n" ROW_END;
    size_t length = 1;
    while (length < sizeof(struct excerpt) && !strchr(ends, text[length]))
        length++;
    return unreadable(reader, record, "\"%s\" %s", text_excerpt(text, length).text, cause);
}
