#include "notation/pasted/reader.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

void *take_memory(struct reader *reader, size_t count, size_t size)
{
    void *memory = pool_take_zeroed(reader->pool, count, size);
    notation_check_status(reader->error, memory ? KNIGHT_OK : KNIGHT_NO_MEMORY);
    return memory;
}

bool check_room(struct reader *reader, const struct buffer *buffer, int limit, const char *what)
{
    if (buffer->status == KNIGHT_TOO_LARGE)
        return notation_fail(reader->error, KNIGHT_TOO_LARGE,
                             "The text holds more than the limit of %d %s.", limit, what);
    return notation_check_status(reader->error, buffer->status);
}

void replace_text(struct reader *reader, struct buffer *text)
{
    const char *bytes = buffer_text(text);
    reader->text = notation_check_status(reader->error, text->status) ? bytes : "";
    reader->length = strlen(reader->text);
}

bool add_tour(struct reader *reader, const struct pasted_tour *tour)
{
    buffer_add(&reader->tours, tour, sizeof *tour);
    return check_room(reader, &reader->tours, MAX_PASTED_TOURS, "tours");
}

/* Lines arrive in any order. The list stays sorted, and keeps the lowest. */
void skip_line(struct reader *reader, size_t line)
{
    size_t *lines = reader->out->skipped_lines, *count = &reader->out->skipped_count, at = *count;
    while (at > 0 && lines[at - 1] > line)
        at--;
    if (at == MAX_SKIPPED_LINES || (at > 0 && lines[at - 1] == line))
        return;
    if (*count < MAX_SKIPPED_LINES)
        (*count)++;
    memmove(lines + at + 1, lines + at, (*count - 1 - at) * sizeof *lines);
    lines[at] = line;
}

static bool is_earliest_refusal(const struct reader *reader, uint32_t line)
{
    const struct notation_error *error = reader->error;
    return error->status == KNIGHT_OK || (error->status == KNIGHT_INVALID && line < error->line);
}

bool unreadable(struct reader *reader, uint32_t line, const char *format, ...)
{
    reader->took_last_refusal = is_earliest_refusal(reader, line);
    if (!reader->took_last_refusal)
        return false;
    char cause[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    notation_fail(reader->error, KNIGHT_INVALID, "The %s cannot be read at line %u: %s.",
                  reader->options->is_path    ? "path"
                  : reader->options->is_clues ? "clues"
                                              : "tour",
                  line, cause);
    reader->error->line = line;
    return false;
}

bool unreadable_text(struct reader *reader, uint32_t line, const char *text, size_t length,
                     const char *cause)
{
    size_t kept = 0;
    while (kept < length && kept < sizeof(struct excerpt) && !strchr("\r\n" ROW_END, text[kept]))
        kept++;
    return unreadable(reader, line, "\"%s\" %s", text_excerpt(text, kept).text, cause);
}

bool advise(struct reader *reader, enum cure cure)
{
    struct notation_error *error = reader->error;
    if (reader->took_last_refusal)
        advice_add(&error->advice, error->message, sizeof error->message, cure);
    return false;
}

/* The loop has no branch, so the compiler can vectorise it. */
uint32_t count_line_ends(const char *start, const char *end)
{
    uint32_t count = 0;
    for (const char *at = start; at < end; at++)
        count +=
            (uint8_t)((*at == '\n') + (*at == *HIDDEN_LINE_END) + (*at == '\r') * (at[1] != '\n'));
    return count;
}

bool has_shape_of_leap(const knight_board *plane, knight_square from, knight_square to)
{
    int64_t down = imaxabs(to.row - from.row), across = imaxabs(to.column - from.column);
    for (int i = 0; i < plane->leap_count; i++) {
        knight_square leap = knight_board_leap(plane, i);
        int64_t a = imaxabs(leap.row), b = imaxabs(leap.column);
        if ((down == a && across == b) || (down == b && across == a))
            return true;
    }
    return false;
}

bool is_named_grid(const struct reader *reader, const struct pasted_tour *tour)
{
    const char *at = reader->text + tour->start;
    int brackets = 0, equals = 0;
    for (; at > reader->text && (text_is_space(at[-1]) || at[-1] == '[' || at[-1] == '='); at--) {
        brackets += at[-1] == '[';
        equals += at[-1] == '=';
    }
    const char *name = at;
    while (name > reader->text && (text_is_letter(name[-1]) || name[-1] == '_'))
        name--;
    return brackets == 2 && equals == 1 && text_is_one_of(name, (size_t)(at - name), "grid");
}

void reverse_tour(const struct pasted_tour *tour, size_t width)
{
    for (size_t i = 0; i < tour->count / 2; i++) {
        int32_t *first = tour->values + i * width;
        int32_t *last = tour->values + (tour->count - 1 - i) * width;
        for (size_t j = 0; j < width; j++) {
            int32_t held = first[j];
            first[j] = last[j];
            last[j] = held;
        }
    }
}
