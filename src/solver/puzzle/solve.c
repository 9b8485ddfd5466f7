/* Lists the solutions of a puzzle. With no clues, the search makes fewer decisions than
 * backtracking with look-ahead does, but dearer ones. It gains only where a tour's reverse fits
 * too. */
#include "solver/puzzle/puzzle.h"

struct listing {
    const struct kn_puzzle *puzzle;
    knight_solutions *out;
    int32_t *grids;
    size_t max_count, cell_count;
    int first_number;
};

static bool list_solution(void *user, const struct kn_numbering *solution)
{
    struct listing *listing = user;
    knight_solutions *out = listing->out;
    out->more = out->count == listing->max_count;
    if (!out->more)
        kn_write_grid(listing->grids + out->count++ * listing->cell_count, listing->puzzle,
                      solution, listing->first_number);
    return !out->more;
}

static bool clues_are_valid(const knight_board *board, knight_puzzle asked)
{
    const struct kn_window whole = kn_window_of_board(board);
    int64_t last_number = asked.first_number + knight_board_count_open(board) - 1;
    for (size_t cell = 0; asked.clues && cell < (size_t)kn_window_area(whole); cell++)
        if (asked.clues[cell] != KNIGHT_EMPTY_CELL &&
            (asked.clues[cell] < asked.first_number || asked.clues[cell] > last_number ||
             knight_board_is_blocked(board, kn_window_square(whole, cell))))
            return false;
    return true;
}

/* The builder of tours knows theorems and counting arguments that the search does not. It is told
 * of the clues for the two ends. */
static knight_status check_some_tour_exists(bool *exists, const struct listing *listing,
                                            knight_puzzle asked, const struct kn_numbering *clues,
                                            const knight_context *context)
{
    const struct kn_puzzle *puzzle = listing->puzzle;
    const struct kn_numbering vertices = kn_invert(puzzle, clues);
    const int first = vertices.of[0], last = vertices.of[puzzle->squares - 1];
    knight_square start, end;
    knight_tour_wish wish = {.beginning = &start, .closed = asked.closed, .open = asked.open};
    if (first != KN_UNKNOWN) {
        start = kn_square_of(puzzle, first);
        wish.count = 1;
    }
    if (last != KN_UNKNOWN) {
        end = kn_square_of(puzzle, last);
        wish.end = &end;
    }
    knight_tour tour;
    knight_status status = knight_tour_build(&tour, listing->grids, puzzle->board, wish, context);
    *exists = status == KNIGHT_OK && !tour.proof;
    return status;
}

static knight_status add_hint(const struct listing *listing, const struct kn_numbering *clues,
                              struct kn_search *search)
{
    knight_hint *hint = &listing->out->hint;
    const int first_number = listing->first_number;
    const struct kn_numbering solution =
        kn_read_grid(listing->puzzle, listing->grids, first_number);
    bool is_unique = listing->out->count == 1 && !listing->out->more;
    knight_status status =
        kn_find_hint(hint, listing->puzzle, clues, &solution, is_unique ? NULL : search);
    hint->number += hint->reason ? first_number : 0;
    for (int side = 0; side < 2; side++)
        hint->clues[side] += hint->moves[side] > 0 ? first_number : 0;
    return status;
}

/* Too few for a puzzle that was made here. Those are known to be quick without matchings, which
 * would lead the search another way. */
static bool has_few_clues(const struct kn_puzzle *puzzle, const struct kn_numbering *clues)
{
    enum { SQUARES_PER_CLUE = 14 };
    int count = 0;
    for (int vertex = 0; vertex < puzzle->squares; vertex++)
        count += clues->of[vertex] != KN_UNKNOWN;
    return count * SQUARES_PER_CLUE < puzzle->squares;
}

static knight_status solve(struct listing *listing, knight_puzzle asked, knight_area *area)
{
    const struct kn_numbering clues =
        kn_read_grid(listing->puzzle, asked.clues, asked.first_number);
    struct kn_search *search = kn_search_new(listing->puzzle, area);
    if (!search)
        return KNIGHT_NO_MEMORY;
    kn_search_begin(search,
                    (struct kn_query){&clues, .take_solution = list_solution, .user = listing});
    if (kn_search_go_on(search, KN_WORK_BEFORE_DOUBT) == KN_UNFINISHED &&
        listing->out->count == 0) {
        bool exists;
        knight_status status =
            check_some_tour_exists(&exists, listing, asked, &clues, area->context);
        if (!exists)
            return status;
    }
    kn_search_match_after(search, has_few_clues(listing->puzzle, &clues) ? 0 : KN_WORK_TO_SOLVE);
    if (kn_search_go_on(search, INFINITY) == KN_STOPPED)
        return KNIGHT_STOPPED;
    return asked.wants_hint && listing->out->count > 0 ? add_hint(listing, &clues, search)
                                                       : KNIGHT_OK;
}

knight_status knight_puzzle_solve(knight_solutions *out, int32_t *grids, size_t max_count,
                                  const knight_board *board, knight_puzzle puzzle,
                                  const knight_context *context)
{
    *out = (knight_solutions){0};
    knight_status status = kn_puzzle_check(board, puzzle.closed, puzzle.open);
    if (status != KNIGHT_OK)
        return status;
    if (max_count == 0 || (puzzle.first_number != 0 && puzzle.first_number != 1) ||
        !clues_are_valid(board, puzzle))
        return KNIGHT_INVALID;
    struct kn_puzzle graph;
    bool may_have_tour;
    status = kn_puzzle_init(&graph, &may_have_tour, board, puzzle.closed, puzzle.open, context);
    if (!may_have_tour)
        return status;
    struct listing listing = {&graph, out, .max_count = max_count,
                              .cell_count = (size_t)(board->rows * board->columns),
                              .first_number = puzzle.first_number};
    listing.grids = grids;
    knight_area area = {.context = context};
    status = solve(&listing, puzzle, &area);
    knight_area_clear(&area);
    return status;
}
