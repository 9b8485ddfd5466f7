/* Reads the text that /tour?format=text prints, if the paste is just that and nothing more:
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
 * The stages can read most such texts too, but they must guess which numbers are labels, and cannot
 * on a board one or two squares wide. Here the caption gives the size, so nothing is guessed. */
#include "base/number_read.h"
#include "notation/pasted/stages.h"

/* The longest side that is printed, and more than the longest gap and number in the layout. They
 * bound the memory and the time, so there is no need to ask whether to stop. */
enum { MAX_SIDE = 100, MAX_GAP = 8, MAX_DIGITS = 5 };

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
    return accept(cursor, "\n") || accept(cursor, "\r\n");
}

static void expect_line_end(struct cursor *cursor)
{
    require(cursor, accept_line_end(cursor));
    cursor->line++;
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

/* A name, or for a piece that has none, such as (2,5)-leaper. */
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
    expect(cursor, "'s tour of the");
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
    expect_line_end(cursor);
}

/* Several zeros would stand for unvisited squares, which the stages know how to read. */
static void read_rows(struct cursor *cursor, struct pasted_tour *tour)
{
    bool has_names = square_names_fit(tour->columns);
    int32_t *cell = tour->values;
    size_t zeros = 0;
    tour->first_line = cursor->line;
    for (int64_t row = 0; row < tour->rows && cursor->at; row++) {
        require(cursor, expect_number(cursor) == (has_names ? tour->rows - row : row));
        expect(cursor, "|");
        for (int64_t column = 0; column < tour->columns; column++, cell++) {
            *cell = accept(cursor, "-") ? KNIGHT_EMPTY_CELL : (int32_t)expect_number(cursor);
            require(cursor, cursor->at && text_is_space(*cursor->at));
            zeros += *cell == 0;
        }
        tour->last_line = cursor->line;
        expect_line_end(cursor);
    }
    require(cursor, zeros == 1);
}

static void read_footer(struct cursor *cursor, int64_t columns)
{
    expect(cursor, "+");
    for (int64_t dashes = 0; dashes < columns * MAX_GAP && accept(cursor, "-");)
        dashes++;
    expect_line_end(cursor);
    for (int64_t column = 0; column < columns; column++) {
        if (square_names_fit(columns))
            expect(cursor, (char[]){(char)('a' + column), '\0'});
        else
            require(cursor, expect_number(cursor) == column);
    }
    accept_line_end(cursor);
    accept_line_end(cursor);
    if (accept(cursor, "-"))
        expect(cursor, "hole");
    accept_line_end(cursor);
    require(cursor, cursor->at && *cursor->at == '\0');
}

bool read_picture(struct reader *reader, bool *is_picture)
{
    struct cursor cursor = {reader->text, 1};
    struct pasted_tour tour = {.form = PASTED_GRID};
    enum pasted_form form = reader->options->form;
    *is_picture = false;
    read_caption(&cursor, &tour);
    if (!cursor.at || (form != PASTED_ANY_FORM && form != PASTED_GRID))
        return true;
    tour.count = (size_t)(tour.rows * tour.columns);
    tour.values = take_memory(reader, tour.count, sizeof *tour.values);
    if (!tour.values)
        return false;
    read_rows(&cursor, &tour);
    read_footer(&cursor, tour.columns);
    if (!cursor.at)
        return true;

    struct paste *out = reader->out;
    out->tours = take_memory(reader, 1, sizeof tour);
    if (!out->tours)
        return false;
    out->tours[out->tour_count++] = tour;
    skip_line(reader, &(struct record){.line = 1});
    skip_line(reader, &(struct record){.line = (uint32_t)tour.last_line + 2});
    *is_picture = true;
    return true;
}
