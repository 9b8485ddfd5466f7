/* Makes a tour of a list, and puts that on a board. */
#include "notation/pasted/lists/lists.h"

void extent_add(struct extent *extent, const struct reader *reader, knight_square square)
{
    knight_square *min = &extent->min, *max = &extent->max;
    if (extent->count++ == 0)
        extent->first = extent->last = *min = *max = square;
    extent->leaps += is_leap(reader, extent->last, square);
    extent->last = square;
    min->row = square.row < min->row ? square.row : min->row;
    max->row = square.row > max->row ? square.row : max->row;
    min->column = square.column < min->column ? square.column : min->column;
    max->column = square.column > max->column ? square.column : max->column;
    extent->rows = max->row - min->row + 1;
    extent->columns = max->column - min->column + 1;
}

bool extent_holds(const struct extent *extent, knight_square square)
{
    return square.row >= extent->min.row && square.row <= extent->max.row &&
           square.column >= extent->min.column && square.column <= extent->max.column;
}

bool extent_is_complete(const struct extent *extent)
{
    size_t squares = extent->count - knight_square_equals(extent->first, extent->last);
    return squares >= SMALLEST_TOUR && (double)squares == area_of(extent);
}

void refuse_list(struct reader *reader, struct list *list, const char *cause)
{
    struct pasted_tour *tour = &list->tour;
    tour->is_withdrawn = true;
    unreadable_text(reader, tour->first_line, reader->text + tour->start, tour->end - tour->start,
                    cause);
}

/* With a square on each line, nothing sets a heading, a size or an echo of the start apart. */
static bool is_tour_without_first_lines(struct reader *reader, const struct list *list)
{
    const struct pasted_tour *tour = &list->tour;
    for (size_t lines = 1; lines <= 2 && lines < tour->count; lines++) {
        struct extent rest = {0};
        for (size_t i = lines; i < tour->count && may_go_on(reader, 1); i++)
            extent_add(&rest, reader, square_at(tour->values + 2 * i));
        if (rest.leaps + 1 == rest.count && extent_is_complete(&rest))
            return true;
    }
    return false;
}

/* Whether the list visits every square of the rectangle around it. */
static bool fills_rectangle(struct reader *reader, const struct list *list)
{
    const struct extent *extent = &list->extent;
    if (area_of(extent) > (double)extent->count || area_of(extent) < (double)SMALLEST_TOUR)
        return false;
    size_t area = (size_t)area_of(extent), distinct = 0;
    bool *seen = take_memory(reader, area, sizeof *seen);
    for (size_t i = 0; seen && i < extent->count && may_go_on(reader, 1); i++) {
        knight_square square = square_at(list->tour.values + 2 * i);
        bool *visited = &seen[(square.row - extent->min.row) * extent->columns + square.column -
                              extent->min.column];
        distinct += !*visited;
        *visited = true;
    }
    return distinct == area;
}

/* Two ends that are a move apart look like a path, even in "a1 -> b3: no path". These words can
 * only lead to a refusal, and never to a verdict. */
static bool says_none(struct reader *reader, const struct list *list)
{
    const struct pasted_tour *tour = &list->tour;
    struct lexer lexer = lexer_at(reader, reader->text);
    for (struct token token;
         count_tours(reader) == 0 && (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        bool is_outside = token.line < tour->first_line || token.start >= reader->text + tour->end;
        if (token_is_one_of(&token, "no not none nil null false cannot impossible unreachable") ||
            (is_outside && token_is_one_of(&token, "-1")))
            return true;
    }
    return false;
}

static void check_list(struct reader *reader, struct list *list)
{
    const struct extent *extent = &list->extent;
    const struct layout *layout = &list->layout;
    enum pasted_form form = reader->options->form;
    bool has_fault = extent->leaps + 1 < extent->count;
    bool is_sound = !has_fault && extent_is_complete(extent);
    if (form == PASTED_GRID || form == PASTED_INDEXES)
        refuse_list(reader, list, "is not in the form that was asked for");
    else if (layout->has_other_squares || (layout->has_unexplained_column && has_fault))
        refuse_list(reader, list,
                    "begins a table in which the squares or their order are unclear; keep only the "
                    "squares, in the order of the moves");
    else if (reader->options->is_path && list->has_text && extent->count <= 2 &&
             says_none(reader, list))
        refuse_list(
            reader, list,
            "may only repeat the question, since the text seems to say that there is no path");
    else if (list->arrows == HAS_ARROWS)
        refuse_list(reader, list,
                    "has arrows or move numbers that point both ways; make them agree");
    else if ((list->crosses_a_seam && (double)extent->count > area_of(extent) + 2) ||
             (list->outgrows_a_tour && !(is_sound && fills_rectangle(reader, list))))
        refuse_list(reader, list, "may be several tours that run on; put a title above each");
    else if (extent->min.row == -GRID_HUGE_CELL || extent->min.column == -GRID_HUGE_CELL ||
             extent->max.row == GRID_HUGE_CELL || extent->max.column == GRID_HUGE_CELL)
        refuse_list(reader, list, "has a square that lies too far out for any board");
    else if (layout->is_line_each && layout->counter == NO_COLUMN && !is_sound &&
             is_tour_without_first_lines(reader, list))
        refuse_list(reader, list,
                    "may be a move, or a heading, a size or the start again above a whole tour; "
                    "remove it if it is not a move");
}

/* Whether the list starts in the board's corner, by the origin that was given or else by either. */
static bool is_in_corner(const struct pasted_options *options, const struct list *list)
{
    knight_square min = list->extent.min;
    if (list->layout.kind == LIST_OF_NAMES)
        return min.row == 1 && min.column == 0;
    return min.row == min.column && (options->gives_origin ? min.row == options->pairs.origin
                                                           : min.row == 0 || min.row == 1);
}

/* Whether a tour reaches from edge to edge of the board that was given only if it is turned. */
static bool spans_board_if_turned(const struct pasted_options *options, const struct list *list)
{
    return !options->is_path && !options->gives_axes && list->layout.kind == LIST_OF_PAIRS &&
           is_in_corner(options, list) && options->rows != options->columns &&
           list->extent.rows == options->columns && list->extent.columns == options->rows;
}

/* Whether each record calls its numbers the row and the column, which settles their order. */
static bool are_sure(struct labels labels)
{
    return labels.are_own && labels.order != X_THEN_Y;
}

/* Next come the request's axes, and then any other labels. Programs that print tours use x for the
 * row as often as for the column, so there it is only the first number. */
static bool has_column_first(const struct pasted_options *options, const struct list *list)
{
    struct labels labels = list->labels;
    if (options->gives_axes && !are_sure(labels))
        return options->pairs.column_first && list->layout.kind == LIST_OF_PAIRS;
    return labels.order == COLUMN_THEN_ROW ||
           (labels.order == X_THEN_Y && labels.are_own && options->is_path);
}

/* The board is the one given, or the rectangle that a tour fills from its corner, or 8x8. With no
 * origin given, a tour's pairs count from 1 if they span exactly rows 1 to `rows` and columns 1 to
 * `columns`. */
static void place_list(struct reader *reader, struct list *list)
{
    const struct pasted_options *options = reader->options;
    struct pasted_tour *tour = &list->tour;
    const struct extent *extent = &list->extent;
    bool column_first = has_column_first(options, list);
    int64_t rows = column_first ? extent->columns : extent->rows,
            columns = column_first ? extent->rows : extent->columns;
    bool may_guess = !options->is_path && is_in_corner(options, list);
    tour->rows = options->rows;
    tour->columns = options->columns;
    if (tour->rows == 0) {
        bool fills = may_guess && !(list->seam & HAS_GAME_START) && fills_rectangle(reader, list);
        tour->rows = fills ? rows : DEFAULT_BOARD_SIDE;
        tour->columns = fills ? columns : DEFAULT_BOARD_SIDE;
    }
    bool counts_from_1 = may_guess && extent->min.row == 1 && tour->count >= SMALLEST_TOUR &&
                         rows == tour->rows && columns == tour->columns;
    tour->notation = list->layout.kind == LIST_OF_NAMES
                         ? (struct notation){.form = SQUARE_AS_NAME}
                         : (struct notation){SQUARE_AS_PAIR, options->pairs.origin || counts_from_1,
                                             column_first};
    bool is_row_unnamed = list->labels.order == UNLABELLED || list->labels.order == X_THEN_Y;
    tour->spans_board_if_turned = is_row_unnamed && spans_board_if_turned(options, list);
    tour->has_doubtful_labels = !options->gives_axes && !are_sure(list->labels) &&
                                (list->labels.order == X_THEN_Y || column_first);
    if (list->arrows == HAS_BACKWARD_ARROW)
        reverse_tour(tour, 2);
}

/* Pairs that hold each number once are the rows of a narrow grid. */
static bool is_narrow_grid(struct reader *reader, const struct list *list)
{
    if (list->layout.kind != LIST_OF_PAIRS || list->tour.count < 2 ||
        reader->options->form == PASTED_LIST)
        return false;
    size_t count = 2 * list->tour.count, distinct = 0;
    int64_t least = list->extent.min.row < list->extent.min.column ? list->extent.min.row
                                                                   : list->extent.min.column;
    bool *seen = least == 0 || least == 1 ? take_memory(reader, count, sizeof *seen) : NULL;
    while (seen && distinct < count && list->tour.values[distinct] - least < (int64_t)count &&
           !seen[list->tour.values[distinct] - least])
        seen[list->tour.values[distinct++] - least] = true;
    return distinct == count;
}

/* A few squares among words may be a start and an end, or a log, unless their moves are legal. Even
 * then "run 1 took 18" may be no pair. Pairs with few legal moves may also be statistics, if they
 * are far apart, or are a few plain lines. */
static bool is_doubtful(const struct list *list)
{
    const struct layout *layout = &list->layout;
    const struct extent *extent = &list->extent;
    bool is_short = extent->count < SMALLEST_TOUR, has_pairs = layout->kind == LIST_OF_PAIRS;
    bool is_legal = extent->count > 2 && is_most(extent->leaps, extent->count);
    bool has_word_inside = has_pairs && layout->gaps[layout->square + 1].holds & HAS_WORD;
    if (is_short && list->has_text && layout->counter == NO_COLUMN &&
        (!is_legal || has_word_inside))
        return true;
    bool is_far_out = extent->min.row < 0 || extent->max.row >= list->tour.rows ||
                      extent->max.column >= list->tour.columns;
    return has_pairs && extent->count > 2 && !is_legal &&
           (has_word_inside || is_far_out || (layout->is_bare && is_short));
}

/* One number on each of some lines is no list, unless its moves show that it is. */
static void add_indexes(struct reader *reader, struct list *list)
{
    enum index_fit fit =
        reader->options->form == PASTED_INDEXES ? FITS_WHOLLY : fit_as_indexes(reader, &list->tour);
    if (fit == FITS_NO_BOARD)
        return;
    if (fit == FITS_PARTLY) {
        refuse_list(reader, list, "may begin square indexes, but they are too few or have a fault");
        advise(reader, CURE_INDEXES);
    } else if (!read_indexes(reader, &list->tour)) {
        list->tour.is_withdrawn = true;
    }
    add_tour(reader, &list->tour);
}

void add_list(struct reader *reader, struct list *list)
{
    struct pasted_tour *tour = &list->tour;
    const struct layout *layout = &list->layout;
    const struct extent *extent = &list->extent;
    tour->form = PASTED_LIST;
    tour->values = values_from(reader, tour->first_value);
    if (tour->count > MAX_SQUARES_IN_LIST) {
        notation_fail(reader->error, KNIGHT_TOO_LARGE,
                      "The list holds more than the limit of %d squares.", MAX_SQUARES_IN_LIST);
        return;
    }
    if (layout->kind == LIST_OF_INDEXES) {
        add_indexes(reader, list);
        return;
    }
    if (is_narrow_grid(reader, list)) {
        tour->form = PASTED_GRID;
        tour->rows = (int64_t)tour->count;
        tour->columns = 2;
        tour->count *= 2;
        for (size_t i = 0; i < tour->count; i++)
            tour->is_judges_grid |= tour->values[i] == 0 && is_named_grid(reader, tour);
        grid_check_size(tour->rows, tour->columns, reader->error);
    } else {
        check_list(reader, list);
        place_list(reader, list);
        tour->first_move = list->first_step == 1 && layout->next == NO_COLUMN;
        tour->may_be_heading = layout->kind == LIST_OF_NAMES &&
                               tour->first_line == tour->last_line &&
                               (extent->rows == 1 || extent->columns == 1);
        tour->is_doubtful = !reader->options->is_path && is_doubtful(list);
        tour->is_square_among_words = list->has_text && tour->count == 1;
    }
    add_tour(reader, tour);
}
