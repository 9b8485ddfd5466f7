/* Spaces only separate, so a hole that is printed as a blank is lost. Usually the rows are then
 * ragged. Where each loses as many, the trace that is left is that all the numbers stand on one
 * lattice, as in fixed-width print, but not on the same points of it in every row. */
#include "notation/pasted/alignment.h"

#include <stdlib.h>

enum { SAMPLE_BYTES = 32768 };

/* Where one edge, left or right, of some numbers falls. */
struct edges {
    int64_t first, last;
    int64_t pitch;  /* the greatest common divisor of the steps between them */
    uint64_t steps; /* a hash */
};

struct row {
    size_t numbers, widest;
    struct edges edges[2];
    bool indented;
    bool counts; /* by ones, as a heading does */
};

static int64_t common_divisor(int64_t a, int64_t b)
{
    while (b != 0) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return llabs(a);
}

static void add_edge(struct edges *edges, int64_t at, bool is_first)
{
    if (is_first) {
        edges->first = at;
    } else {
        edges->pitch = common_divisor(edges->pitch, at - edges->last);
        edges->steps = edges->steps * 257 + (uint64_t)(at - edges->last);
    }
    edges->last = at;
}

static struct row measure_line(struct lexer *lexer, const char *limit)
{
    struct row row = {.indented = *lexer->at == ' ', .counts = true};
    const char *start = lexer->at;
    int64_t before = 0;
    for (struct token token;
         lexer->at < limit && (token = lexer_next(lexer)).kind > TOKEN_NEWLINE;) {
        if (token.kind != TOKEN_NUMBER)
            continue;
        size_t length = (size_t)(lexer->at - token.start);
        add_edge(&row.edges[0], token.start - start, row.numbers == 0);
        add_edge(&row.edges[1], lexer->at - start, row.numbers == 0);
        row.counts &= row.numbers++ == 0 || llabs(token.value - before) == 1;
        row.widest = length > row.widest ? length : row.widest;
        before = token.value;
    }
    return row;
}

bool check_alignment(struct reader *reader, struct lexer rows, size_t last_line, size_t width)
{
    const char *limit = rows.end - rows.at > SAMPLE_BYTES ? rows.at + SAMPLE_BYTES : rows.end;
    struct row before = {0};
    size_t count = 0, widest = 0, odd_lines[2] = {0};
    int64_t pitches[2] = {0};
    while (rows.at < limit && rows.line <= last_line) {
        size_t line = rows.line;
        struct row row = measure_line(&rows, limit);
        if (row.numbers != width || row.counts)
            continue;
        for (int side = 0; side < 2; side++) {
            struct edges now = row.edges[side], above = before.edges[side];
            /* The first line's indentation is often lost in copying. */
            int64_t shift = count >= 2 || before.indented ? now.first - above.first : 0;
            pitches[side] = common_divisor(common_divisor(pitches[side], now.pitch), shift);
            if (count > 0 && odd_lines[side] == 0 && (shift != 0 || now.steps != above.steps))
                odd_lines[side] = line;
        }
        widest = row.widest > widest ? row.widest : widest;
        before = row;
        count++;
    }
    for (int side = 0; side < 2; side++)
        if (odd_lines[0] > 0 && odd_lines[1] > 0 && (size_t)pitches[side] > widest)
            return unreadable(reader, odd_lines[side],
                              "its numbers do not stand under those above, so some cells seem to "
                              "be blank; write - for an empty cell");
    return true;
}
