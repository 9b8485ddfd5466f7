#include <stdlib.h>

#include "bench/bench.h"

/* A tour as a JSON array, between two pieces of text. */
static struct buffer tour_text(int side, const char *before, const char *after)
{
    knight_board board;
    knight_tour tour;
    int32_t *cells = malloc(side * side * sizeof *cells);
    knight_board_init(&board, side, side, KNIGHT_PIECE_KNIGHT);
    if (knight_tour_build(&tour, cells, &board, (knight_tour_wish){0}, NULL) != KNIGHT_OK)
        die("no tour");
    struct buffer text = {0};
    buffer_add_text(&text, before);
    for (int i = 0; i < side * side; i++)
        buffer_printf(&text, "%s%d", i == 0 ? "[[" : i % side == 0 ? "],[" : ",", cells[i]);
    buffer_printf(&text, "]]%s", after);
    free(cells);
    return text;
}

static struct timing time_tour(int side, const char *before, const char *after)
{
    struct buffer body = tour_text(side, before, after);
    struct timing timing = time_post("/tour/validate", buffer_text(&body), "\"valid\":true", 15);
    buffer_clear(&body);
    return timing;
}

void bench_validate(void)
{
    struct buffer grid = tour_text(1000, "", "");
    double theirs = strtod(
        output_of("node " PEERS "validate.mjs %s", input_file(grid.bytes, grid.length)), NULL);
    buffer_clear(&grid);
    struct timing bare = time_tour(1000, "", ""), json = time_tour(1000, "{\"grid\":", "}");
    report((struct row){"validate 1000x1000, bare body, HTTP", "Node, in memory", theirs, bare.ms,
                        1, bare.peak_mb, bare.ms / time_tour(316, "", "").ms});
    report((struct row){"validate 1000x1000, JSON object, HTTP", "Node, in memory", theirs, json.ms,
                        0.25, json.peak_mb, json.ms / time_tour(316, "{\"grid\":", "}").ms});
}
