/* A random question for each route. All are well formed, but nothing makes them easy. */
#include <stdlib.h>

#include "base/sizes.h"
#include "bench/survey/survey.h"
#include "knight/probability.h"

enum {
    MAX_LISTED = 40, /* squares in a beginning, or targets */
    MAX_PUZZLE_SQUARES = 144,
};

static void maybe_add(struct drawing *drawing, int percent, const char *member)
{
    if (random_percent(percent))
        add_member(drawing, "%s", member);
}

/* Includes each of the names, which end in a null, by that chance. */
static void draw_includes(struct drawing *drawing, int percent, const char *const *names)
{
    int count = 0;
    for (; *names; names++) {
        if (!random_percent(percent))
            continue;
        if (count++ == 0)
            add_member(drawing, "\"include\":[\"%s\"", *names);
        else
            buffer_printf(&drawing->body, ",\"%s\"", *names);
    }
    buffer_add_text(&drawing->body, count > 0 ? "]" : "");
}

/* The list ends early at a name that is null, so those that do not always apply come last. */
#define INCLUDES(...) ((const char *const[]){__VA_ARGS__, NULL})

static void maybe_picture(struct drawing *drawing)
{
    if (drawing->may_be_picture && random_percent(drawing->sides.least > 100 ? 5 : 15))
        add_member(drawing, "\"format\":\"%s\"", random_percent(50) ? "svg" : "text");
}

static int64_t add_moves(struct drawing *drawing)
{
    const int64_t moves = random_percent(35)   ? random_between(0, 100)
                          : random_percent(55) ? random_magnitude(100, 1000000)
                                               : random_magnitude(1000000, KNIGHT_MAX_MOVES);
    add_member(drawing, "\"k\":%ld", moves);
    return moves;
}

static void add_beginning(struct drawing *drawing, knight_square from)
{
    knight_square moves[MAX_LISTED] = {from};
    add_squares(drawing, "moves", moves, wander(moves, random_magnitude(2, MAX_LISTED), drawing));
}

static void maybe_closed_or_open(struct drawing *drawing)
{
    maybe_add(drawing, 40, random_percent(70) ? "\"closed\":true" : "\"open\":true");
}

static void maybe_seed(struct drawing *drawing, int percent)
{
    if (random_percent(percent))
        add_member(drawing, "\"seed\":%ld", random_between(0, 9999));
}

static void draw_board_or_plane(struct drawing *drawing)
{
    if (random_percent(90)) {
        draw_board(drawing, (struct needs){0});
        return;
    }
    add_member(drawing, "\"unbounded\":true");
    draw_piece(drawing, false);
}

static void draw_probability(struct drawing *drawing)
{
    draw_board(drawing, (struct needs){0});
    add_square(drawing, "from", open_square(drawing));
    const bool allows_curve = add_moves(drawing) <= 1000000;
    draw_includes(drawing, 18,
                  INCLUDES("exact", "by_start", "distribution", "expected_moves",
                           allows_curve ? "curve" : NULL));
    maybe_add(drawing, 25, "\"scale\":\"log10\"");
    maybe_picture(drawing);
}

static void add_targets(struct drawing *drawing, size_t most_in_best_order)
{
    knight_square targets[MAX_LISTED];
    const bool is_best = random_percent(60);
    const size_t count = random_between(1, is_best ? (int64_t)most_in_best_order : MAX_LISTED);
    for (size_t i = 0; i < count; i++)
        targets[i] = open_square(drawing);
    add_squares(drawing, "via", targets, count);
    maybe_add(drawing, is_best ? 100 : 0, "\"order\":\"best\"");
}

static void draw_position(struct drawing *drawing)
{
    const int percent_taken = (int)random_between(3, 40);
    drawing->board.rows = drawing->board.columns = 8;
    draw_piece(drawing, false);
    add_member(drawing, "\"fen\":\"");
    for (int square = 0, empty = 0; square < 64; square++) {
        const bool is_taken = random_percent(percent_taken), ends_rank = square % 8 == 7;
        empty += !is_taken;
        if (empty > 0 && (is_taken || ends_rank))
            buffer_printf(&drawing->body, "%d", empty);
        if (is_taken)
            buffer_printf(&drawing->body, "%c", "pppppnbrqkPPNBRQK"[random_between(0, 16)]);
        if (ends_rank)
            buffer_add_text(&drawing->body, square < 63 ? "/" : "\"");
        empty = is_taken || ends_rank ? 0 : empty;
    }
    maybe_add(drawing, 60, "\"avoid_attacked\":true");
}

static void draw_path(struct drawing *drawing)
{
    const bool is_position = drawing->sides.least <= 8 && random_percent(25);
    if (is_position)
        draw_position(drawing);
    else
        draw_board_or_plane(drawing);
    const knight_square from = open_square(drawing);
    const bool has_targets = random_percent(35), is_judged = random_percent(25);
    add_square(drawing, "from", from);
    if (has_targets)
        add_targets(drawing, is_position ? 16 : 20);
    if (!has_targets || random_percent(50))
        add_square(drawing, "to", open_square(drawing));
    if (is_judged)
        add_beginning(drawing, from);

    const char *names[8], **name = names;
    if (!has_targets) {
        *name++ = "count";
        *name++ = "paths";
    }
    if (!has_targets && !knight_board_is_unbounded(&drawing->board))
        *name++ = "distances";
    if (is_judged) {
        *name++ = "progress";
        *name++ = "moves";
    }
    if (is_position) {
        *name++ = "attacked";
        *name++ = "mover";
    }
    *name = NULL;
    draw_includes(drawing, 40, names);
    if (random_percent(20))
        add_member(drawing, "\"max_paths\":%ld", random_magnitude(1, 10000));
    maybe_add(drawing, 10, "\"distance_only\":true");
    maybe_picture(drawing);
}

/* What /tour and /tour/count share. It tells whether the tour has a given start. */
static bool draw_demands(struct drawing *drawing)
{
    const bool has_start = random_percent(60);
    if (has_start && random_percent(65))
        add_square(drawing, "from", open_square(drawing));
    else if (has_start)
        add_beginning(drawing, open_square(drawing));
    if (has_start)
        maybe_add(drawing, knight_board_has_knight(&drawing->board) ? 10 : 50,
                  "\"reachable_only\":true");
    if (random_percent(20))
        add_square(drawing, "to", open_square(drawing));
    maybe_closed_or_open(drawing);
    return has_start;
}

static void draw_tour(struct drawing *drawing)
{
    draw_board(drawing, (struct needs){.two_way = true, .tour = true});
    const bool has_start = draw_demands(drawing);
    maybe_seed(drawing, 30);
    draw_includes(drawing, 20, INCLUDES("moves", has_start ? "next" : NULL));
    maybe_picture(drawing);
}

static void draw_tour_count(struct drawing *drawing)
{
    draw_board(
        drawing,
        (struct needs){.two_way = true, .tour = true, .usual_squares = 2 * drawing->sides.most});
    draw_includes(drawing, 30, INCLUDES(draw_demands(drawing) ? "next" : "by_start"));
    drawing->may_be_late = true;
}

/* It counts polls instead of time, so that a seed draws the same questions on any machine. */
static bool has_tried_enough(void *polls)
{
    return ++*(int *)polls > 200;
}

/* The numbers, from 1, of a tour if one is soon found, or else of a few legal moves. Other cells
 * are empty. The caller frees them. */
static int32_t *numbered_moves(const struct drawing *drawing, bool *is_tour)
{
    const knight_board *board = &drawing->board;
    const int64_t count = board->rows * board->columns;
    const uint64_t seed = random_bits();
    const knight_context context = {&(int){0}, .should_stop = has_tried_enough};
    int32_t *cells = calloc(count, sizeof *cells);
    if (!cells)
        die("no memory");
    knight_tour tour;
    const knight_tour_wish wish = {.seed = count <= MAX_PUZZLE_SQUARES ? &seed : NULL};
    *is_tour = !knight_tour_build(&tour, cells, board, wish, &context) && !tour.proof;
    for (int64_t i = 0; i < count; i++)
        cells[i] = *is_tour && cells[i] != KNIGHT_EMPTY_CELL ? cells[i] + 1 : KNIGHT_EMPTY_CELL;
    knight_square moves[MAX_LISTED] = {open_square(drawing)};
    for (size_t i = *is_tour ? 0 : wander(moves, MAX_LISTED, drawing); i > 0; i--)
        cells[moves[i - 1].row * board->columns + moves[i - 1].column] = (int32_t)i;
    return cells;
}

/* As a matrix, or as a text with a row on each line. */
static void add_grid(struct drawing *drawing, const char *name, const int32_t *cells, bool is_text)
{
    const int64_t columns = drawing->board.columns, count = drawing->board.rows * columns;
    add_member(drawing, "\"%s\":%s", name, is_text ? "\"" : "[[");
    for (int64_t i = 0; i < count; i++) {
        if (i > 0)
            buffer_add_text(&drawing->body,
                            i % columns ? (is_text ? " " : ",") : (is_text ? "\\n" : "],["));
        if (cells[i] == KNIGHT_EMPTY_CELL)
            buffer_add_text(&drawing->body, is_text ? "." : "null");
        else
            buffer_printf(&drawing->body, "%d", cells[i]);
    }
    buffer_add_text(&drawing->body, is_text ? "\"" : "]]");
}

static void draw_validation(struct drawing *drawing)
{
    draw_board(drawing, (struct needs){.tour = true});
    if (random_percent(20)) {
        add_beginning(drawing, open_square(drawing));
    } else {
        bool is_tour;
        int32_t *cells = numbered_moves(drawing, &is_tour);
        const bool is_text = is_tour && random_percent(50);
        const knight_square slip = open_square(drawing);
        if (is_tour && random_percent(30))
            cells[slip.row * drawing->board.columns + slip.column]++;
        add_grid(drawing, is_text ? "text" : "grid", cells, is_text);
        maybe_add(drawing, is_text ? 100 : 0, "\"read_as\":\"grid\"");
        free(cells);
    }
    maybe_closed_or_open(drawing);
    draw_includes(drawing, 25, INCLUDES("tour"));
    maybe_picture(drawing);
}

/* A puzzle is sparse if under a quarter of its squares have a clue. */
static void draw_solving(struct drawing *drawing)
{
    draw_board(drawing,
               (struct needs){.two_way = true, .tour = true, .usual_squares = MAX_PUZZLE_SQUARES});
    int64_t clues = 0;
    if (random_percent(75)) {
        bool is_tour;
        int32_t *cells = numbered_moves(drawing, &is_tour);
        const int percent_shown = (int)random_between(2, 60);
        for (int64_t i = 0; i < drawing->board.rows * drawing->board.columns; i++) {
            cells[i] = random_percent(percent_shown) ? cells[i] : KNIGHT_EMPTY_CELL;
            clues += cells[i] != KNIGHT_EMPTY_CELL;
        }
        add_grid(drawing, "clues", cells, false);
        free(cells);
    } else if (random_percent(60)) {
        add_square(drawing, random_percent(80) ? "from" : "to", open_square(drawing));
    }
    maybe_closed_or_open(drawing);
    if (random_percent(40))
        add_member(drawing, "\"max_solutions\":%ld", random_magnitude(1, 10000));
    draw_includes(drawing, 30, clues > 0 ? INCLUDES("hint", "clues") : INCLUDES("hint"));
    maybe_picture(drawing);
    drawing->may_be_late = 4 * clues < knight_board_count_open(&drawing->board);
}

static void draw_making(struct drawing *drawing)
{
    draw_board(drawing,
               (struct needs){.two_way = true, .tour = true, .usual_squares = MAX_PUZZLE_SQUARES});
    maybe_seed(drawing, 80);
    maybe_add(drawing, 50, "\"level\":\"hard\"");
    maybe_closed_or_open(drawing);
    maybe_picture(drawing);
}

static void draw_walk(struct drawing *drawing)
{
    knight_square from;
    do {
        draw_board(drawing, (struct needs){.two_way = true});
        from = open_square(drawing);
    } while (knight_board_count_moves(&drawing->board, from) == 0);
    add_square(drawing, "from", from);
    if (random_percent(70))
        add_square(drawing, "to", open_square(drawing));
    if (random_percent(60)) {
        add_moves(drawing);
        draw_includes(drawing, 40, INCLUDES("distribution"));
    }
    maybe_picture(drawing);
}

static void draw_walk_count(struct drawing *drawing)
{
    static const int64_t moduli[] = {1000000007, 1000000007, 998244353,         1000000000,
                                     10007,      1LL << 32,  KNIGHT_MAX_MODULUS};
    draw_board_or_plane(drawing);
    const bool is_plane = knight_board_is_unbounded(&drawing->board), has_end = random_percent(50);
    if (is_plane || random_percent(75))
        add_square(drawing, "from", open_square(drawing));
    if (has_end)
        add_square(drawing, "to", open_square(drawing));
    if (!knight_board_only_advances(&drawing->board) || (is_plane && !has_end) ||
        random_percent(40))
        add_moves(drawing);
    if (random_percent(55))
        add_member(drawing, "\"modulus\":%ld", RANDOM_ITEM(moduli));
}

/* A few questions for one route. They share a deadline, so more would miss it with no cliff. */
static void draw_batch(struct drawing *drawing)
{
    const struct topic *topic = &topics[random_between(0, (int64_t)topic_count - 2)];
    add_member(drawing, "\"requests\":[");
    for (int64_t left = random_between(1, 3); left > 0; left--) {
        struct drawing item = {drawing->sides};
        draw_question(&item, topic);
        buffer_printf(&drawing->body, "{\"route\":\"%s\",\"body\":%s}%s", topic->route,
                      buffer_text(&item.body), left > 1 ? "," : "]");
        drawing->may_be_late |= item.may_be_late;
        buffer_clear(&item.body);
    }
}

/* The batch must come last. */
const struct topic topics[] = {
    {"/probability", draw_probability, {1000, 400, 20}},
    {"/path", draw_path, {3000, 2000, 200}},
    {"/tour/validate", draw_validation, {500, 200, 20}},
    {"/tour", draw_tour, {3000, 1000, 40}},
    {"/tour/count", draw_tour_count, {200, 50, 10}},
    {"/tour/solve", draw_solving, {1500, 300, 20}},
    {"/tour/puzzle", draw_making, {500, 100, 20}},
    {"/walk", draw_walk, {1000, 500, 30}},
    {"/walk/count", draw_walk_count, {400, 150, 20}},
    {"/batch", draw_batch, {200, 50, 5}},
};

const size_t topic_count = ARRAY_COUNT(topics);

void draw_question(struct drawing *drawing, const struct topic *topic)
{
    start_drawing(drawing);
    topic->draw(drawing);
    knight_board_clear(&drawing->board);
    buffer_add_text(&drawing->body, "}");
    if (!buffer_text(&drawing->body))
        die("no memory");
}
