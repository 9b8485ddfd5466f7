/* Takes a text through the stages. */
#include <assert.h>
#include <stdlib.h>

#include "base/sizes.h"
#include "notation/pasted/grids/grids.h"

static int compare_places(const void *a, const void *b)
{
    uint32_t first = ((const struct pasted_tour *)a)->start,
             second = ((const struct pasted_tour *)b)->start;
    return (first > second) - (first < second);
}

static bool heads_columns(const struct pasted_tour *names, const struct pasted_tour *grid)
{
    enum { MAX_LINES_APART = 2 }; /* a rule may come between them */
    return names->may_be_heading && grid->form == PASTED_GRID &&
           grid->columns == (int64_t)names->count &&
           names->first_line + MAX_LINES_APART >= grid->first_line &&
           names->first_line <= grid->last_line + MAX_LINES_APART;
}

/* Names may head a grid's columns, and programs often print the empty board before they fill it. */
static void skip_what_is_no_tour(struct reader *reader)
{
    struct pasted_tour *first = first_tour(reader), *next = NULL;
    for (size_t left = count_tours(reader); left > 0; left--) {
        struct pasted_tour *tour = first + left - 1;
        bool is_heading =
            (next && heads_columns(tour, next)) || (tour > first && heads_columns(tour, tour - 1));
        if (tour->is_empty_board &&
            (!next || next->rows != tour->rows || next->columns != tour->columns))
            unreadable(
                reader, tour->first_line,
                "this board is empty, and the next tour, if any, is not of its size; remove it");
        if (!is_heading && !tour->is_empty_board) {
            next = tour;
            continue;
        }
        tour->is_withdrawn = true;
        for (uint32_t line = tour->first_line; line <= tour->last_line; line++)
            skip_line(reader, line);
    }
}

/* Beside a real tour, judging what may be statistics would be a guess, and so would skipping it. */
static void refuse_doubtful_tours(struct reader *reader)
{
    struct pasted_tour *first = first_tour(reader), *end = first + count_tours(reader);
    bool has_real_tour = false;
    for (const struct pasted_tour *tour = first; tour < end; tour++)
        has_real_tour |=
            !tour->is_doubtful && (tour->form == PASTED_GRID || tour->count >= SMALLEST_TOUR);
    for (struct pasted_tour *tour = first; tour < end && has_real_tour; tour++) {
        if (tour->is_doubtful) {
            tour->is_withdrawn = true;
            unreadable(reader, tour->first_line,
                       "this has the shape of a board or a list, but may be other data; remove it, "
                       "or give it by itself to have it judged");
        }
    }
}

static void remove_withdrawn_tours(struct reader *reader)
{
    struct pasted_tour *tours = first_tour(reader);
    size_t kept = 0;
    for (size_t i = 0; i < count_tours(reader); i++)
        if (!tours[i].is_withdrawn)
            tours[kept++] = tours[i];
    reader->tours.length = kept * sizeof *tours;
}

static void check_is_one_path(struct reader *reader)
{
    if (count_tours(reader) > 1)
        unreadable(reader, first_tour(reader)[1].first_line,
                   "a second list of squares starts here; give one path at a time");
    else if (count_tours(reader) == 0 && reader->error->status == KNIGHT_OK)
        unreadable(reader, 1,
                   "there is no list of squares here that are written alike, such as e4 f6 or (2, "
                   "3) (4, 4)");
}

static void settle_tours(struct reader *reader)
{
    struct paste *out = reader->out;
    struct pasted_tour *tours = first_tour(reader);
    qsort(tours, count_tours(reader), sizeof *tours, compare_places);
    skip_what_is_no_tour(reader);
    remove_withdrawn_tours(reader);
    refuse_doubtful_tours(reader);
    remove_withdrawn_tours(reader);
    if (reader->options->is_path)
        check_is_one_path(reader);
    if (count_tours(reader) > 0)
        check_assignments(reader);
    else if (reader->error->status == KNIGHT_OK)
        unreadable(reader, 1,
                   "there is no grid of move numbers here, and no list of squares that are written "
                   "alike, such as e4 f6 or (2, 3) (4, 4)");
    out->tours = take_memory(reader, count_tours(reader) + 1, sizeof *out->tours);
    if (out->tours) {
        memcpy(out->tours, tours, reader->tours.length);
        out->tour_count = count_tours(reader);
    }
}

/* The lists' values do not move once the records' have all been added after them. */
static void point_at_values(struct reader *reader)
{
    for (size_t i = 0; i < count_tours(reader); i++)
        first_tour(reader)[i].values = values_from(reader, first_tour(reader)[i].first_value);
}

static void run_stages(struct reader *reader)
{
    typedef void stage(struct reader *);
    static stage *const of_tours[] = {
        find_lists,   read_records, point_at_values, cut_into_candidates, read_grids,
        settle_tours, NULL};
    static stage *const of_clues[] = {read_records, read_clues, settle_tours, NULL};
    stage *const *next = reader->options->is_clues ? of_clues : of_tours;
    for (; *next && may_go_on(reader, 0); next++)
        (*next)(reader);
}

bool pasted_read(struct paste *out, const char *text, const struct pasted_options *options,
                 struct buffer *storage, struct pool *pool, struct notation_error *error)
{
    const knight_context *context = storage->context;
    size_t bare_length = strspn(text, BARE_SIGNS);
    struct reader reader = {
        .text = text,
        .length = bare_length + strlen(text + bare_length),
        .is_bare = text[bare_length] == '\0',
        .options = options,
        .values = storage,
        .out = out,
        .records = {context, .limit = MAX_ROWS * sizeof(struct record)},
        .candidates = {.context = context},
        .tours = {context, .limit = MAX_PASTED_TOURS * sizeof(struct pasted_tour)},
        .pool = pool,
        .context = context,
        .error = error};
    assert(reader.length < UINT32_MAX / 2);
    *out = (struct paste){.demands = options->demands};
    error->status = KNIGHT_OK;
    storage->limit = MAX_VALUES * sizeof(int32_t);
    struct buffer unwrapped = {.context = context}, without_games = {.context = context};
    struct buffer *arrays[] = {&reader.records, &reader.candidates, &reader.tours};
    for (size_t i = 0; i < ARRAY_COUNT(arrays); i++) /* so that even an empty one has an address */
        if (!buffer_reserve(arrays[i], 0))
            notation_check_status(error, KNIGHT_NO_MEMORY);
    if (!buffer_reserve(storage, 0))
        notation_check_status(error, KNIGHT_NO_MEMORY);
    if (!reader.is_bare) {
        unwrap_text(&reader, &unwrapped);
        unwrap_games(&reader, &without_games);
    }
    run_stages(&reader);
    for (size_t i = 0; i < ARRAY_COUNT(arrays); i++)
        buffer_clear(arrays[i]);
    buffer_clear(&unwrapped);
    buffer_clear(&without_games);
    return error->status == KNIGHT_OK;
}
