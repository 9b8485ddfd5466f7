#include "api/json/write.h"

#include <math.h>

#include "base/number_write.h"
#include "base/text.h"

static void end_at(struct buffer *out, const char *end)
{
    out->length = (size_t)(end - out->bytes);
}

void json_integer(struct buffer *out, const char *key, int64_t value)
{
    json_key(out, key);
    char *at = buffer_room(out, NUMBER_ROOM);
    if (at)
        end_at(out, number_write_integer(at, value));
}

void json_double(struct buffer *out, const char *key, double value)
{
    if (!isfinite(value)) {
        json_null(out, key);
        return;
    }
    json_key(out, key);
    char *at = buffer_room(out, NUMBER_ROOM);
    if (at)
        end_at(out, number_write_double(at, value));
}

static bool is_plain(char c)
{
    return c >= ' ' && c <= '~' && c != '"' && c != '\\';
}

/* Controls and the separators that some readers take for the end of a line. */
static bool needs_escape(uint32_t code)
{
    return code < 0xA0 || code == 0x2028 || code == 0x2029;
}

/* Writes the one character at `text` that is not plain, and returns its length. */
static size_t write_special(struct buffer *out, const char *text)
{
    uint32_t code = 0;
    size_t length = text_utf8_length(text, &code);
    if (length == 0)
        buffer_add_text(out, "\\ufffd");
    else if (code == '"' || code == '\\')
        buffer_add(out, (char[]){'\\', *text}, 2);
    else if (needs_escape(code))
        buffer_printf(out, "\\u%04x", (unsigned)code);
    else
        buffer_add(out, text, length);
    return length ? length : 1;
}

void json_quote(struct buffer *out, const char *text)
{
    buffer_add_text(out, "\"");
    while (*text) {
        size_t plain = 0;
        while (is_plain(text[plain]))
            plain++;
        buffer_add(out, text, plain);
        text += plain;
        if (*text)
            text += write_special(out, text);
    }
    buffer_add_text(out, "\"");
}

void json_string(struct buffer *out, const char *key, const char *text)
{
    json_key(out, key);
    json_quote(out, text);
}

void json_square(struct buffer *out, const char *key, knight_square square)
{
    json_key(out, key);
    char *at = buffer_room(out, (size_t)2 * NUMBER_ROOM);
    if (!at)
        return;
    *at = '[';
    at = number_write_integer(at + 1, square.row);
    *at = ',';
    at = number_write_integer(at + 1, square.column);
    *at = ']';
    end_at(out, at + 1);
}

/* Long lists are written in runs, with one check for room and for a stop in each. */
enum { RUN = 1024, LONGEST_NUMBER = sizeof "-0.0000012345678901234567" };

static void heed_stop(struct buffer *out)
{
    if (out->status == KNIGHT_OK && knight_should_stop(out->context))
        out->status = KNIGHT_STOPPED;
}

void json_square_stream(struct buffer *out, const char *key, knight_square_stream stream)
{
    json_open(out, key, '[');
    for (size_t i = 1; i <= stream.count && out->status == KNIGHT_OK; i++) {
        json_square(out, NULL, stream.next(stream.source));
        if (i % RUN == 0)
            heed_stop(out);
    }
    json_close(out, ']');
}

void json_squares(struct buffer *out, const char *key, const knight_square *squares, size_t count)
{
    json_square_stream(out, key, knight_stream_array(&squares, count));
}

typedef char *run_writer(char *at, const void *values, size_t first, size_t end);

static char *write_doubles(char *at, const void *values, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        double value = ((const double *)values)[i];
        at = isfinite(value) ? number_write_double(at, value) : stpcpy(at, "null");
        *at++ = ',';
    }
    return at;
}

struct cells {
    const int32_t *values;
    int32_t null;
};

static char *write_cells(char *at, const void *values, size_t first, size_t end)
{
    const struct cells cells = *(const struct cells *)values;
    for (size_t i = first; i < end; i++) {
        int32_t cell = cells.values[i];
        if ((uint32_t)cell < NUMBER_SMALL)
            at = number_write_small(at, (uint32_t)cell);
        else
            at = cell == cells.null ? stpcpy(at, "null") : number_write_integer(at, cell);
        *at++ = ',';
    }
    return at;
}

static void write_list(struct buffer *out, const char *key, run_writer *write, const void *values,
                       size_t first, size_t end)
{
    json_open(out, key, '[');
    for (size_t stop; first < end; first = stop) {
        stop = end - first < RUN ? end : first + RUN;
        if (first / RUN != stop / RUN)
            heed_stop(out);
        char *at = buffer_room(out, (stop - first) * LONGEST_NUMBER + NUMBER_ROOM);
        if (!at)
            return;
        end_at(out, write(at, values, first, stop) - (stop == end)); /* no comma after the last */
    }
    json_close(out, ']');
}

static void write_matrix(struct buffer *out, const char *key, const knight_board *board,
                         run_writer *write, const void *values)
{
    size_t columns = (size_t)board->columns;
    json_open(out, key, '[');
    for (size_t row = 0; row < (size_t)board->rows; row++)
        write_list(out, NULL, write, values, row * columns, (row + 1) * columns);
    json_close(out, ']');
}

void json_doubles(struct buffer *out, const char *key, const double *values, size_t count)
{
    write_list(out, key, write_doubles, values, 0, count);
}

void json_double_matrix(struct buffer *out, const char *key, const knight_board *board,
                        const double *values)
{
    write_matrix(out, key, board, write_doubles, values);
}

void json_integer_matrix(struct buffer *out, const char *key, const knight_board *board,
                         const int32_t *cells, int32_t null_cell)
{
    write_matrix(out, key, board, write_cells, &(struct cells){cells, null_cell});
}
