/* Prints random tours, right and damaged, in random layouts. Each must get the verdict that the
 * same tour gets as clean JSON. */
#include <stdio.h>
#include <stdlib.h>

#include "support/naive/tours.h"
#include "unit/api/ask.h"

static const char *const TITLES[] = {"",
                                     "",
                                     "Knight's tour\n",
                                     "Tour 2 (8x8), found in 0.03 s\n\n",
                                     "# Ход коня\n",
                                     "Solution:\n=========\n",
                                     "\n\n"};
static const char *const FOOTERS[] = {"", "", "\n", "Done.\n", "\nTried 1234 moves in 5 ms\n"};

struct style {
    const char *open, *row_open, *between, *row_close, *close, *rule;
    bool takes_labels;
};

static const struct style STYLES[] = {
    {"", "", " ", "\n", "", "", true},
    {"", "", ",", "\n", "", "", true},
    {"", "", ";", ";\n", "", "", true},
    {"", "", "\t", "\n", "", "", true},
    {"", "  ", "  ", "\n\n", "", "", true},
    {"", "| ", " | ", " |\n", "", "+----+----+----+\n", true},
    {"", "│ ", " │ ", " │\n", "", "├───┼───┼───┤\n", true},
    {"", "| ", " | ", " |\n", "", "", true},
    {"", "", " & ", " \\\\\n", "", "", true},
    {"", "[", ", ", "]\n", "", "", false},
    {"[", "[", ",", "],", "]\n", "", false},
    {"int board[9][9] = {\n", "\t{", ", ", "},\n", "};\n", "", false},
    {"array([", " [", " ", "]\n", "], dtype=int32)\n", "", false},
    {"[\n", " [\n  ", ",\n  ", "\n ],\n", "]\n", "", false},
    {"{", "", ", ", ",\n", "}\n", "", false},
};

enum labels { NO_LABELS, FROM_0, FROM_1, DOWNWARDS, LETTERS };

static void print_label(struct buffer *out, enum labels labels, int64_t index, int64_t count)
{
    if (labels == LETTERS)
        buffer_printf(out, "%c", (int)('a' + index));
    else
        buffer_printf(out, "%ld", labels == DOWNWARDS ? count - index : index + (labels == FROM_1));
}

static void print_heading(struct buffer *out, const struct style *style, enum labels labels,
                          int64_t columns, bool has_corner)
{
    buffer_printf(out, "%s%s", style->row_open, has_corner ? style->between : "");
    for (int64_t column = 0; column < columns; column++) {
        print_label(out, labels, column, columns);
        buffer_add_text(out, column + 1 < columns ? style->between : style->row_close);
    }
}

static void print_grid(struct buffer *out, const knight_board *board, const int32_t *cells)
{
    static const char *const formats[] = {"%d",   "%d",     "%3d",  "%-3d",
                                          "%03d", "\"%d\"", "%d.0", "**%d**"};
    static const char *const empties[] = {"-", "--", ".", "null"};
    const struct style *style = &RANDOM_ITEM(STYLES);
    const char *format = RANDOM_ITEM(formats), *empty = RANDOM_ITEM(empties);
    enum labels of_rows = style->takes_labels ? random_between(NO_LABELS, LETTERS) : NO_LABELS;
    enum labels of_columns = style->takes_labels ? random_between(NO_LABELS, LETTERS) : NO_LABELS;
    bool left = of_rows && random_percent(70), right = of_rows && random_percent(40);
    buffer_add_text(out, style->open);
    if (of_columns && random_percent(70))
        print_heading(out, style, of_columns, board->columns, left);
    for (int64_t row = 0; row < board->rows; row++) {
        buffer_printf(out, "%s%s", style->rule, style->row_open);
        if (left)
            print_label(out, of_rows, row, board->rows);
        for (int64_t column = 0; column < board->columns; column++, cells++) {
            buffer_add_text(out, column > 0 || left ? style->between : "");
            if (*cells == KNIGHT_EMPTY_CELL)
                buffer_add_text(out, empty);
            else
                buffer_printf(out, format, *cells);
        }
        if (right) {
            buffer_add_text(out, style->between);
            print_label(out, of_rows, row, board->rows);
        }
        buffer_add_text(out, style->row_close);
    }
    buffer_add_text(out, style->rule);
    if (of_columns && random_percent(40))
        print_heading(out, style, of_columns, board->columns, left);
    buffer_add_text(out, style->close);
}

static void print_list(struct buffer *out, const knight_board *board, const knight_square *squares,
                       size_t count)
{
    static const char *const names[] = {"%c%ld", "N%c%ld", "\"%c%ld\""}, *const pairs[] = {
                                                                             "(%ld, %ld)",
                                                                             "[%ld,%ld]",
                                                                             "{%ld %ld}",
                                                                             "<%ld,%ld>",
                                                                             "%ld,%ld"};
    static const char *const separators[] = {" ",   "\n",   "; ", " -> ", " → ",
                                             " - ", " <- ", ", ", "-",    ""};
    bool algebraic = random_percent(50), capitals = random_percent(30);
    const char *format = algebraic ? RANDOM_ITEM(names) : RANDOM_ITEM(pairs);
    int64_t kind = random_between(0, format == pairs[4] ? 6 : 9), per_line = random_between(5, 40);
    bool backwards = kind == 6, numbered = kind < 3 && random_percent(40);
    for (size_t i = 0; i < count; i++) {
        knight_square square = squares[backwards ? count - 1 - i : i];
        buffer_printf(out, "%s%s", i > 0 ? separators[kind] : "",
                      i > 0 && i % per_line == 0 ? "\n" : "");
        if (numbered)
            buffer_printf(out, "%zu. ", i + 1);
        if (algebraic)
            buffer_printf(out, format, (int)((capitals ? 'A' : 'a') + square.column),
                          board->rows - square.row);
        else
            buffer_printf(out, format, square.row, square.column);
    }
    buffer_add_text(out, "\n");
}

struct summary {
    char text[1000];
};

/* The verdict, but for its wording and how the text was read. */
static struct summary verdict_on(const char *target, const char *body, size_t length)
{
    struct summary summary;
    snprintf(summary.text, sizeof summary.text, "%s", ask_bytes(target, body, length).text);
    char *end = strstr(summary.text, ",\"message\"");
    end = end ? end : strstr(summary.text, ",\"read_as\"");
    *(end ? end : strrchr(summary.text, '}')) = '\0';
    return summary;
}

static void expect_same_verdict(const char *target, struct buffer *json, struct buffer *text)
{
    struct buffer saved = {0};
    int encoding = (int)random_between(0, 3);
    buffer_add_text(&saved, encoding == 1 ? "\xEF\xBB\xBF" : "");
    for (size_t i = 0; i < text->length; i++) {
        buffer_add_text(&saved, text->bytes[i] == '\n' && encoding >= 2 ? "\r" : "");
        buffer_add(&saved, &text->bytes[i], 1);
    }
    struct summary wanted = verdict_on(target, json->bytes, json->length),
                   got = verdict_on(target, saved.bytes, saved.length);
    ck_assert_ptr_nonnull(strstr(wanted.text, "\"valid\""));
    EXPECT(strcmp(wanted.text, got.text) == 0, "%s\nnot %s\nfor\n%.3000s", got.text, wanted.text,
           buffer_text(text));
    buffer_clear(&saved);
    buffer_clear(json);
    buffer_clear(text);
}

static knight_board random_toured_board(void)
{
    static const int sizes[][2] = {{3, 4}, {4, 3}, {3, 7}, {4, 5},  {5, 5},  {6, 6},
                                   {8, 8}, {8, 8}, {7, 5}, {9, 12}, {12, 12}};
    const int *size = RANDOM_ITEM(sizes);
    return knight_on(size[0], size[1]);
}

static bool counts_by_ones(const int32_t *cells, int64_t count, int64_t stride)
{
    for (int64_t i = 2; i < count; i++)
        if ((int64_t)cells[i * stride] - cells[0] != i * ((int64_t)cells[stride] - cells[0]))
            return false;
    return labs((int64_t)cells[stride] - cells[0]) == 1;
}

/* Damage can make an edge of a small grid count 2, 3, 4. With labels beside it, such a text has
 * two equally good readings, so no one verdict can be demanded. */
static bool has_an_edge_that_counts(const knight_board *board, const int32_t *cells)
{
    int64_t rows = board->rows, columns = board->columns;
    return counts_by_ones(cells, columns, 1) ||
           counts_by_ones(cells + (rows - 1) * columns, columns, 1) ||
           counts_by_ones(cells, rows, columns) ||
           counts_by_ones(cells + columns - 1, rows, columns);
}

TEST(a_printed_grid_gets_the_clean_grids_verdict)
{
    for (int round = 0; round < test_rounds(4000); round++) {
        knight_board board = random_toured_board();
        knight_square *squares = random_tour(&board);
        int32_t cells[144];
        int64_t area = (int64_t)area_of(&board), damage = random_between(0, 5);
        number_squares(cells, &board, squares,
                       damage == 1 ? random_between(area / 3, area - 1) : area, random_percent(50));
        int32_t *victim = &cells[random_between(0, area - 1)],
                *other = &cells[random_between(0, area - 1)], held = *victim;
        if (damage == 2 || damage == 3)
            *victim = *other;
        if (damage == 3)
            *other = held;
        if (damage == 4)
            *victim = (int32_t)random_between(area, 999);
        free(squares);
        if (has_an_edge_that_counts(&board, cells))
            continue;

        struct buffer json = {0}, text = {0};
        for (int64_t i = 0; i < area; i++) {
            buffer_add_text(&json, i == 0 ? "{\"grid\":[[" : i % board.columns ? "," : "],[");
            buffer_printf(&json, cells[i] == KNIGHT_EMPTY_CELL ? "null" : "%d", cells[i]);
        }
        buffer_add_text(&json, "]]}");
        buffer_add_text(&text, RANDOM_ITEM(TITLES));
        print_grid(&text, &board, cells);
        buffer_add_text(&text, RANDOM_ITEM(FOOTERS));
        expect_same_verdict("/tour/validate?classic=false", &json, &text);
    }
}

TEST(a_printed_list_gets_the_clean_lists_verdict)
{
    for (int round = 0; round < test_rounds(2000); round++) {
        knight_board board = random_toured_board();
        knight_square *squares = random_tour(&board);
        int64_t area = (int64_t)area_of(&board), damage = random_between(0, 3);
        size_t count = damage == 1 ? random_between(5, area - 1) : area;
        if (damage == 2)
            squares[random_between(0, area - 1)] = random_square(&board);

        struct buffer json = {0}, text = {0};
        buffer_printf(&json, "{\"moves\":");
        for (size_t i = 0; i < count; i++)
            buffer_printf(&json, "%c[%ld,%ld]", i ? ',' : '[', squares[i].row, squares[i].column);
        buffer_add_text(&json, "]}");
        buffer_add_text(&text, RANDOM_ITEM(TITLES));
        print_list(&text, &board, squares, count);
        buffer_add_text(&text, RANDOM_ITEM(FOOTERS));
        char target[80];
        snprintf(target, sizeof target, "/tour/validate?rows=%ld&columns=%ld", board.rows,
                 board.columns);
        expect_same_verdict(target, &json, &text);
        free(squares);
    }
}
