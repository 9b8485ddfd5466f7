/* Reads a candidate's cells as a grid of move numbers, or failing that as square indexes. */
#include "notation/pasted/grids/grids.h"

/* As in 1 - 4 - 7. No unfinished tour has every second column empty and the others full. */
static void drop_separating_dashes(struct table *table)
{
    if (table->columns < 5 || table->columns % 2 == 0)
        return;
    size_t area = table->rows * table->columns, kept = 0;
    for (size_t i = 0; i < area; i++)
        if ((table->cells[i] == KNIGHT_EMPTY_CELL) != (i % table->columns % 2 == 1))
            return;
    for (size_t i = 0; i < area; i++)
        if (table->cells[i] != KNIGHT_EMPTY_CELL)
            table->cells[kept++] = table->cells[i];
    table->stride = table->columns = (table->columns + 1) / 2;
}

/* Most programs print an unvisited square as 0 or -1. One 0 alone is the start. */
static bool empty_unvisited_cells(struct reader *reader, struct pasted_tour *tour,
                                  struct census census)
{
    size_t zeros = census.zeros > 1 ? census.zeros : 0;
    tour->has_unvisited = zeros + census.minus_ones > 0;
    tour->is_empty_board =
        census.numbers == zeros + census.minus_ones && !reader->options->is_clues;
    if (tour->has_unvisited && reader->options->empty_is_hole.value) {
        tour->hole_bits = take_memory(reader, tour->count / 64 + 2, sizeof *tour->hole_bits);
        if (!tour->hole_bits)
            return false;
    }
    for (size_t i = 0; i < tour->count && tour->has_unvisited; i++) {
        if (tour->values[i] == KNIGHT_EMPTY_CELL && tour->hole_bits)
            tour->hole_bits[i / 64] |= UINT64_C(1) << i % 64;
        if (tour->values[i] == -1 || (tour->values[i] == 0 && zeros > 0))
            tour->values[i] = KNIGHT_EMPTY_CELL;
    }
    return true;
}

bool has_only_legal_moves(struct reader *reader, const int32_t *cells, size_t rows, size_t columns)
{
    knight_board board;
    knight_verdict verdict;
    knight_board_init_like(&board, (int64_t)rows, (int64_t)columns, &reader->options->plane);
    knight_status status = knight_tour_check_grid(
        &verdict, &board, cells, (knight_tour_rules){.empty_is_hole = true}, reader->context);
    return notation_check_status(reader->error, status) && !verdict.violation.fault;
}

/* Whether the cells are to be read, row by row, as a grid of the size that the request gives. */
static bool is_grid_of_given_size(struct reader *reader, const struct pasted_tour *tour,
                                  bool is_asked)
{
    const struct pasted_options *options = reader->options;
    return (int64_t)tour->count == options->rows * options->columns &&
           grid_check_size(options->rows, options->columns, reader->error) &&
           (is_asked || has_only_legal_moves(reader, tour->values, (size_t)options->rows,
                                             (size_t)options->columns));
}

/* `table` is null if the cells were not printed as one, so that their shape is beyond doubt. */
static bool finish_grid(struct reader *reader, const struct table *table, struct pasted_tour *tour,
                        struct census *census)
{
    if (!grid_check_size(tour->rows, tour->columns, reader->error))
        return false;
    tour->form = PASTED_GRID;
    *census = (struct census){0};
    census_add(census, tour->values, tour->count);
    tour->is_judges_grid = census->zeros == 1 && is_named_grid(reader, tour);
    tour->is_doubtful = census->written <= A_FEW_NUMBERS && table;
    if (!empty_unvisited_cells(reader, tour, *census))
        return false;
    bool seems_sound = census_sums_like_1_to_n(*census) &&
                       census->positives + census->zeros + census->minus_ones == census->numbers;
    return seems_sound || !table || reader->options->is_clues ||
           check_faulty_table(reader, *table, &tour->is_doubtful);
}

/* Moves the written cells together. Dashes between all of them, as in 0 - 10 - 20, are left out. */
static size_t gather_cells(struct reader *reader, const struct candidate *candidate,
                           struct pasted_tour *tour)
{
    size_t empty_cells = 0;
    EACH_RECORD (reader, record, *candidate) {
        struct census census = census_of(reader, record);
        bool has_separators = !record->is_in_picture && 2 * census.numbers <= census.written + 1 &&
                              reader->options->form != PASTED_GRID;
        for (size_t i = 0; i < record->count; i++) {
            int32_t cell = values_of(reader, record)[i];
            if (has_separators ? cell_is_number(cell) : cell_is_written(cell))
                tour->values[tour->count++] = cell;
        }
        empty_cells += has_separators ? 0 : census.written - census.numbers;
    }
    return empty_cells;
}

/* For numbers that are a tour as indexes: whether they are another one as a grid. */
static bool is_another_tour_as_grid(struct reader *reader, const struct pasted_tour *tour)
{
    if (!moves_may_be_chance(reader) || !is_grid_of_given_size(reader, tour, false))
        return false;
    int32_t first = 1;
    for (size_t i = 0; i < tour->count; i++)
        first = tour->values[i] == 0 ? 0 : first;
    for (size_t i = 0; i < tour->count; i++)
        if (tour->values[tour->values[i] - first] - first != (int32_t)i)
            return true;
    return false;
}

/* Cells that make no rectangle may be indexes, or a grid of the size that was given. Unless that
 * form was asked for, the moves must show it, or else the refusal of the table stands. */
static bool read_run(struct reader *reader, struct candidate *candidate, struct pasted_tour *tour)
{
    enum pasted_form form = reader->options->form;
    bool has_empty_cells = gather_cells(reader, candidate, tour) > 0;
    if (form == PASTED_INDEXES && (has_empty_cells || tour->count == 0))
        return unreadable_record(reader, candidate->first,
                                 "has an empty cell where an index should be");
    if (form == PASTED_INDEXES)
        return read_indexes(reader, tour);
    if (form != PASTED_GRID && !has_empty_cells && tour->count > 0 &&
        fit_as_indexes(reader, tour) == FITS_WHOLLY)
        return !is_another_tour_as_grid(reader, tour) && read_indexes(reader, tour);
    if (form != PASTED_GRID && moves_may_be_chance(reader) && tour->count < SMALLEST_TOUR)
        return false;
    tour->rows = reader->options->rows;
    tour->columns = reader->options->columns;
    return tour->count > 0 && is_grid_of_given_size(reader, tour, form == PASTED_GRID) &&
           finish_grid(reader, NULL, tour, &candidate->census);
}

static bool read_table(struct reader *reader, struct candidate *candidate, struct table table,
                       struct pasted_tour *tour)
{
    const struct pasted_options *options = reader->options;
    if (!options->is_clues)
        drop_separating_dashes(&table);
    if (!drop_labels(reader, &table))
        return false;
    for (size_t row = 1; row < table.rows && table.stride != table.columns; row++)
        memmove(table.cells + row * table.columns, table.cells + row * table.stride,
                table.columns * sizeof *table.cells);
    table.stride = table.columns;
    tour->rows = (int64_t)table.rows;
    tour->columns = (int64_t)table.columns;
    tour->values = table.cells;
    tour->count = table.rows * table.columns;

    /* With a size given, lines of another length may only be where a run of numbers wraps. */
    bool is_wrapped = options->rows > 0 && !options->is_clues && options->columns != tour->columns;
    if (is_wrapped && is_grid_of_given_size(reader, tour, false)) {
        tour->rows = options->rows;
        tour->columns = options->columns;
        return finish_grid(reader, NULL, tour, &candidate->census);
    }
    if (!finish_grid(reader, &table, tour, &candidate->census))
        return false;
    bool may_be_indexes =
        is_wrapped && options->form != PASTED_GRID && census_is_complete(candidate->census);
    return !may_be_indexes || fit_as_indexes(reader, tour) != FITS_WHOLLY ||
           read_indexes(reader, tour);
}

static bool read_cells(struct reader *reader, struct candidate *candidate, struct pasted_tour *tour)
{
    if (reader->options->form == PASTED_INDEXES)
        return read_run(reader, candidate, tour);
    if (candidate->first->is_in_picture) {
        gather_cells(reader, candidate, tour);
        tour->rows = candidate->end - candidate->first;
        tour->columns = candidate->first->count;
        return tour->count > 0 && tour->rows * tour->columns == (int64_t)tour->count
                   ? finish_grid(reader, NULL, tour, &candidate->census)
                   : unreadable_record(reader, candidate->first,
                                       "begins a picture with a mistyped cell");
    }

    /* The refusal of records that make no rectangle is taken back if they can be read otherwise. */
    const struct notation_error earlier = *reader->error;
    struct table table = {0};
    if (!make_table(reader, candidate, &table) ||
        !find_holes_in_spaces(reader, candidate, &table) ||
        !(table.cells || read_run(reader, candidate, tour)) || !may_go_on(reader, 0))
        return false;
    *reader->error = earlier;
    return !table.cells || read_table(reader, candidate, table, tour);
}

/* Whether they are a grid or indexes, cells may have no word among them. */
static bool check_cells_are_unbroken(struct reader *reader, const struct candidate *candidate)
{
    if (reader->options->form == PASTED_LIST)
        return unreadable_record(reader, candidate->first, "is not in the form that was asked for");
    EACH_RECORD (reader, record, *candidate) {
        if (record->is_broken)
            return refuse_mistyped_row(reader, record);
        if (record > candidate->first && record->gap >= GAP_TITLE)
            return unreadable(
                reader, record[-1].last_line + 1,
                "text stands among the rows; remove it, or write - for an empty cell");
    }
    return may_go_on(reader, 0);
}

void read_candidate(struct reader *reader, struct candidate *candidate)
{
    struct pasted_tour tour = {.first_line = candidate->first->line,
                               .last_line = candidate->end[-1].last_line,
                               .values = values_of(reader, candidate->first),
                               .start = candidate->first->offset,
                               .end = candidate->first->offset};
    candidate->was_read = true;
    if (check_cells_are_unbroken(reader, candidate) && read_cells(reader, candidate, &tour) &&
        add_tour(reader, &tour))
        candidate->tour = count_tours(reader);
}
