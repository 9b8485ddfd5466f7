/* Takes a text through the stages. */
#include "notation/pasted/pasted.h"

#include "notation/pasted/stages.h"

/* Whether they are a grid or indexes, cells may have no word among them. */
static bool check_cells_are_unbroken(struct reader *reader, const struct candidate *candidate)
{
    EACH_RECORD (reader, record, *candidate) {
        if (record->is_broken)
            return unreadable_record(
                reader, record,
                "stands among the rows, and is not a whole number or an empty cell");
        if (record > candidate->first && record->gap >= GAP_TITLE)
            return unreadable(
                reader, &(struct record){.line = record[-1].last_line + 1},
                "text stands among the rows; remove it, or write - for an empty cell");
    }
    return !reader->stopped;
}

static bool read_tour(struct reader *reader, struct candidate *candidate)
{
    if (!check_tour_count(reader, reader->out->tour_count + 1))
        return false;
    enum pasted_form form = reader->options->form;
    struct pasted_tour *tour = candidate->tour = &reader->out->tours[reader->out->tour_count++];
    tour->first_line = candidate->first->line;
    tour->last_line = candidate->end[-1].last_line;
    bool has_cells = candidate->first->kind == RECORD_CELLS;
    bool is_other_form = form == PASTED_LIST ? has_cells : !has_cells;
    if (form != PASTED_ANY_FORM && is_other_form)
        return unreadable_record(reader, candidate->first, "is not in the form that read_as names");
    if (!has_cells)
        return read_list(reader, candidate);
    return check_cells_are_unbroken(reader, candidate) &&
           (form == PASTED_INDEXES ? read_indexes(reader, candidate)
                                   : read_grid(reader, candidate));
}

/* If nothing is plainly a tour, the largest candidate is taken for one: it may be a beginning. */
static bool read_tours(struct reader *reader, struct candidate *candidates, size_t count,
                       bool has_pictures)
{
    if (count == 0)
        return has_pictures || unreadable(reader, &(struct record){.line = 1},
                                          "there is no grid of move numbers here, and no list of "
                                          "squares such as e4 or (2, 3)");
    struct paste *out = reader->out;
    out->tours = take_memory(reader, count < MAX_PASTED_TOURS ? count : MAX_PASTED_TOURS,
                             sizeof *out->tours);
    if (!out->tours)
        return false;
    size_t largest = 0, largest_size = 0;
    for (size_t i = 0; i < count && !reader->stopped; i++) {
        size_t size = 0;
        EACH_RECORD (reader, record, candidates[i])
            size += record->count;
        if (size >= largest_size) {
            largest = i;
            largest_size = size;
        }
        if (must_be_judged(reader, &candidates[i]) && !read_tour(reader, &candidates[i]))
            return false;
    }
    return (out->tour_count > 0 || has_pictures || read_tour(reader, &candidates[largest])) &&
           account_for_leftovers(reader, candidates, count);
}

/* Puts the pictures among the other tours, in the order of their lines. */
static bool add_pictures(struct reader *reader, const struct pictures *pictures)
{
    struct paste *out = reader->out;
    size_t count = out->tour_count + pictures_count(pictures);
    if (count == out->tour_count)
        return true;
    if (!check_tour_count(reader, count))
        return false;
    struct pasted_tour *all = take_memory(reader, count, sizeof *all);
    if (!all)
        return false;
    const struct pasted_tour *drawn = (const struct pasted_tour *)(void *)pictures->tours.bytes;
    for (size_t picture = 0, other = 0; picture + other < count;) {
        bool picture_is_next =
            other == out->tour_count || (picture < pictures_count(pictures) &&
                                         drawn[picture].first_line < out->tours[other].first_line);
        struct pasted_tour *place = &all[picture + other];
        *place = picture_is_next ? drawn[picture++] : out->tours[other++];
    }
    out->tours = all;
    out->tour_count = count;
    return true;
}

static bool run_stages(struct reader *reader)
{
    struct buffer plain = {.context = reader->context}, candidates = {.context = reader->context};
    struct pictures pictures = {.tours.context = reader->context, .rest.context = reader->context};
    bool read =
        take_out_pictures(reader, &pictures) && unwrap_text(reader, &plain) &&
        read_records(reader) && tidy_records(reader) && cut_into_candidates(reader, &candidates) &&
        read_tours(reader, (struct candidate *)(void *)candidates.bytes,
                   candidates.length / sizeof(struct candidate), pictures_count(&pictures) > 0) &&
        add_pictures(reader, &pictures);
    buffer_clear(&candidates);
    buffer_clear(&reader->records);
    buffer_clear(&plain);
    buffer_clear(&pictures.tours);
    buffer_clear(&pictures.rest);
    return read;
}

bool pasted_read(struct paste *out, const char *text, const struct pasted_options *options,
                 struct buffer *storage, struct pool *pool, struct notation_error *error)
{
    const knight_context *context = storage->context;
    struct reader reader = {.text = text,
                            .options = options,
                            .values = storage,
                            .records = {.context = context},
                            .pool = pool,
                            .context = context,
                            .out = out,
                            .error = error};
    *out = (struct paste){0};
    knight_board_init_unbounded(&reader.plane, options->piece);
    bool read = run_stages(&reader);

    /* A loop that is told to stop may end early, so whatever was made of the text is void. */
    return reader.stopped ? notation_check_status(error, KNIGHT_STOPPED) : read;
}
