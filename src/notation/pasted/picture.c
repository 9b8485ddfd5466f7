/* Reads the text that /tour?format=text prints, wherever it stands in a paste:
 *
 *     A closed knight's tour of the 3x3 board, from a3 to b1.
 *
 *     3 | 0 3 6
 *     2 | 5 - 1
 *     1 | 2 7 4
 *       +------
 *         a b c
 *
 *     -   hole
 *
 * The general reader (stages.h) must guess which numbers are labels, and cannot on a board one or
 * two squares wide. Here the caption gives the size, so nothing is guessed. The numbers may have
 * been changed, but a text with any other layout is left to the general reader. */
#include "base/number_read.h"
#include "notation/pasted/stages.h"

/* These bound the work on one picture, so there is no need to ask within it whether to stop. */
enum {
    MAX_SIDE = 100, /* as TEXT_MAX_SIDE in picture/text.h, which this layer cannot include */
    MAX_GAP = 8,
    MAX_DIGITS = 5,
};

static const char caption_middle[] = "'s tour of the";

/* Once something fails to match, `at` is null, and all that follows fails too. */
struct cursor {
    const char *at;
    size_t line;
};

static void skip_gap(struct cursor *cursor)
{
    for (int i = 0; cursor->at && i < MAX_GAP && *cursor->at == ' '; i++)
        cursor->at++;
}

/* Goes past the word if it comes next. */
static bool accept(struct cursor *cursor, const char *word)
{
    skip_gap(cursor);
    if (!cursor->at || !text_starts_with(cursor->at, word))
        return false;
    cursor->at += strlen(word);
    return true;
}

static void require(struct cursor *cursor, bool holds)
{
    if (!holds)
        cursor->at = NULL;
}

static void expect(struct cursor *cursor, const char *word)
{
    require(cursor, accept(cursor, word));
}

static bool accept_line_end(struct cursor *cursor)
{
    bool is_at_end = accept(cursor, "\r\n") || accept(cursor, "\n") || accept(cursor, "\r");
    cursor->line += is_at_end;
    return is_at_end;
}

/* The text's own end will do. */
static void expect_line_end(struct cursor *cursor)
{
    require(cursor, accept_line_end(cursor) || (cursor->at && *cursor->at == '\0'));
}

static int64_t expect_number(struct cursor *cursor)
{
    skip_gap(cursor);
    int64_t number = 0;
    int digits = 0;
    for (; cursor->at && digits < MAX_DIGITS && text_is_digit(*cursor->at); digits++)
        number = number_append_digit(number, *cursor->at++ - '0');
    require(cursor, digits > 0);
    return number;
}

static void expect_pair(struct cursor *cursor)
{
    expect_number(cursor);
    expect(cursor, ",");
    expect_number(cursor);
}

static void expect_square(struct cursor *cursor)
{
    if (accept(cursor, "[")) {
        expect_pair(cursor);
        expect(cursor, "]");
        return;
    }
    cursor->at = cursor->at && text_is_letter(*cursor->at) ? cursor->at + 1 : NULL;
    expect_number(cursor);
}

/* A name such as "knight", or a leap such as "(2,5)-leaper". */
static void expect_piece(struct cursor *cursor)
{
    enum { MAX_LETTERS = 12 };
    if (accept(cursor, "(")) {
        expect_pair(cursor);
        expect(cursor, ")-");
    }
    for (int i = 0; cursor->at && i < MAX_LETTERS && text_is_letter(*cursor->at); i++)
        cursor->at++;
}

static void read_caption(struct cursor *cursor, struct pasted_tour *tour)
{
    require(cursor, accept(cursor, "A closed") || accept(cursor, "An open"));
    expect_piece(cursor);
    expect(cursor, caption_middle);
    tour->rows = expect_number(cursor);
    expect(cursor, "x");
    tour->columns = expect_number(cursor);
    require(cursor, tour->rows <= MAX_SIDE && tour->columns <= MAX_SIDE);
    expect(cursor, "board, from");
    expect_square(cursor);
    expect(cursor, "to");
    expect_square(cursor);
    expect(cursor, ".");
    expect_line_end(cursor);
    accept_line_end(cursor);
}

/* Stores the cells if the tour has `values`. Several zeros would stand for unvisited squares, which
 * the general reader knows about. */
static void read_rows(struct cursor *cursor, struct pasted_tour *tour)
{
    bool has_names = square_names_fit(tour->columns);
    size_t zeros = 0;
    tour->first_line = cursor->line;
    tour->count = 0;
    for (int64_t row = 0; row < tour->rows && cursor->at; row++) {
        require(cursor, expect_number(cursor) == (has_names ? tour->rows - row : row));
        expect(cursor, "|");
        for (int64_t column = 0; column < tour->columns; column++, tour->count++) {
            int32_t cell = accept(cursor, "-") ? KNIGHT_EMPTY_CELL : (int32_t)expect_number(cursor);
            require(cursor, cursor->at && text_is_space(*cursor->at));
            zeros += cell == 0;
            if (tour->values)
                tour->values[tour->count] = cell;
        }
        tour->last_line = cursor->line;
        expect_line_end(cursor);
    }
    require(cursor, tour->count > 0 && zeros <= 1);
}

static void read_column_axis(struct cursor *cursor, int64_t columns)
{
    expect(cursor, "+");
    for (int64_t dashes = 0; dashes < columns * MAX_GAP && accept(cursor, "-");)
        dashes++;
    expect_line_end(cursor);
    for (int64_t column = 0; column < columns; column++) {
        const char letter[] = {(char)('a' + column), '\0'};
        if (square_names_fit(columns))
            expect(cursor, letter);
        else
            require(cursor, expect_number(cursor) == column);
    }
    expect_line_end(cursor);
}

/* Returns the place after the picture, whose `at` is null if there is none. */
static struct cursor read_picture(struct cursor cursor, struct pasted_tour *tour)
{
    read_caption(&cursor, tour);
    read_rows(&cursor, tour);
    read_column_axis(&cursor, cursor.at ? tour->columns : 0);

    struct cursor after_legend = cursor;
    accept_line_end(&after_legend);
    expect(&after_legend, "-");
    expect(&after_legend, "hole");
    expect_line_end(&after_legend);
    return after_legend.at ? after_legend : cursor;
}

/* Moves to the start of the line that holds `place`. False if the reader was told to stop. */
static bool go_to_line(struct reader *reader, struct cursor *cursor, const char *place)
{
    for (const char *at = cursor->at; at < place; at++) {
        if (!may_go_on(reader, 1))
            return false;
        if (*at == '\n' || (*at == '\r' && at[1] != '\n'))
            *cursor = (struct cursor){at + 1, cursor->line + 1};
    }
    return true;
}

/* Reads a picture that is known to be there, and notes the lines that hold none of its cells. */
static bool keep_picture(struct reader *reader, struct pictures *out, struct cursor start,
                         struct pasted_tour tour, struct cursor end)
{
    if (!check_tour_count(reader, pictures_count(out) + 1))
        return false;
    tour.values = take_memory(reader, tour.count, sizeof *tour.values);
    if (!tour.values)
        return false;
    read_picture(start, &tour);
    buffer_add(&out->tours, &tour, sizeof tour);

    size_t axis_line = tour.last_line + 2; /* after the rule */
    skip_line(reader, &(struct record){.line = (uint32_t)start.line});
    skip_line(reader, &(struct record){.line = (uint32_t)axis_line});
    for (size_t line = start.line; line < end.line; line++)
        buffer_add_text(&out->rest, "\r\n"); /* which cannot join a CR before it or an LF after */
    return notation_check_status(reader->error, out->tours.status);
}

/* Appends to the rest in pieces, since it may be as long as the largest body. */
static bool copy_text(struct reader *reader, struct pictures *out, const char *from, const char *to)
{
    enum { PIECE = 1 << 16 };
    while (from < to && !reader->stopped) {
        size_t length = to - from < PIECE ? (size_t)(to - from) : PIECE;
        buffer_add(&out->rest, from, length);
        from += length;
        may_go_on(reader, length);
    }
    return !reader->stopped;
}

bool take_out_pictures(struct reader *reader, struct pictures *out)
{
    enum pasted_form form = reader->options->form;
    if (form != PASTED_ANY_FORM && form != PASTED_GRID)
        return true;
    struct cursor start = {reader->text, 1};
    const char *copied = reader->text; /* what comes before this is in `rest` */
    for (const char *found = strstr(copied, caption_middle); found;) {
        if (!go_to_line(reader, &start, found))
            return false;
        struct pasted_tour tour = {.form = PASTED_GRID};
        struct cursor end = read_picture(start, &tour);
        if (end.at) {
            if (!copy_text(reader, out, copied, start.at) ||
                !keep_picture(reader, out, start, tour, end))
                return false;
            copied = end.at;
            start = end;
        }
        may_go_on(reader, tour.count);
        found = strstr(end.at ? end.at : found + strcspn(found, "\r\n"), caption_middle);
    }
    if (pictures_count(out) == 0)
        return true;
    bool is_copied = copy_text(reader, out, copied, copied + strlen(copied));
    reader->text = buffer_text(&out->rest);
    return is_copied && notation_check_status(reader->error, out->rest.status);
}
