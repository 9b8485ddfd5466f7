/* /path: a shortest path between two squares. Here are its fields, and how they must fit together.
 */
#include <math.h>

#include "api/fields/paste.h"
#include "api/routes/path/path.h"

enum {
    DEFAULT_MAX_PATHS = 100,
    LIMIT_ON_MAX_PATHS = 10000,
};

#define WORK_TO_LIST_PATH 500.0 /* a rough figure for finding and printing one short path */

static const char *const include_names[] = {"count",    "paths", "distances", "progress",
                                            "attacked", "moves", "mover",     NULL};
static const char *const order_names[] = {"given", "best", NULL};

#define SLOT(member) .offset = offsetof(struct path_question, member)

static const struct field fields[] = {
    {"from", &FIELD_SQUARE, SLOT(from)},
    {"to", &FIELD_SQUARE, SLOT(to)},
    {"ends", &FIELD_STRING, SLOT(ends)},
    {"via", &FIELD_SQUARES, SLOT(via)},
    {"order", &FIELD_CHOICE, SLOT(order), .choices = order_names},
    {"unbounded", &FIELD_BOOL, SLOT(unbounded)},
    {"distance_only", &FIELD_BOOL, SLOT(distance_only)},
    {"moves", &FIELD_MOVES, SLOT(moves)},
    {"text", &FIELD_PASTED_PATH, SLOT(text)},
    {"fen", &FIELD_POSITION, SLOT(fen)},
    {"avoid_attacked", &FIELD_BOOL, SLOT(avoid_attacked)},
    {"include", &FIELD_CHOICES, SLOT(include), .choices = include_names},
    {"max_paths", &FIELD_INTEGER, SLOT(max_paths), .min = 1, .max = LIMIT_ON_MAX_PATHS},
    {0},
};

static bool read_text(struct call *call, struct path_question *question,
                      const struct board_spec *spec)
{
    struct pasted_options options = paste_options(call, spec);
    options.form = PASTED_LIST;
    options.is_path = true;
    struct paste *paste = pool_take(&call->pool, 1, sizeof *paste);
    if (!paste)
        return refuse_no_memory(&call->problem);
    question->paste = paste;
    struct notation_error error;
    return pasted_read(paste, question->text, &options, &call->storage, &call->pool, &error) ||
           refuse_notation(&call->problem, PROBLEM_UNREADABLE_PATH, "text", &error);
}

static bool infer_size(struct call *call, void *untyped, struct board_spec *spec)
{
    struct path_question *question = untyped;
    spec->map.ends = question->ends;
    if (question->unbounded)
        board_choose_plane(call, spec);
    if (question->fen.given &&
        !board_imply_size(call, spec, "fen", KNIGHT_CHESS_SIDE, KNIGHT_CHESS_SIDE))
        return false;
    if (!question->ends && !question->text)
        return true;
    if (!question->unbounded && !board_decide_size(call, spec))
        return false;
    memcpy(question->marked, spec->map.marked, sizeof question->marked);
    return !question->text || read_text(call, question, spec);
}

static bool take_marked_ends(struct call *call, struct path_question *question)
{
    if (!question->ends)
        return true;
    if (question->from.given || question->to.given)
        return refuse(&call->problem, PROBLEM_INVALID_FIELD, "ends",
                      "Give \"ends\", or \"from\" and \"to\", but not both.");
    question->from = (struct square_slot){.given = true, .value = question->marked[0]};
    question->to = (struct square_slot){.given = true, .value = question->marked[1]};
    question->ends = NULL; /* for the cache key */
    return true;
}

static bool take_pasted_end(struct call *call, struct square_slot *end,
                            const struct squares_slot *moves, size_t index)
{
    if (end->given)
        return true;
    *end = (struct square_slot){true, moves->form, moves->squares[index]};
    return check_on_board(call, "text", *end);
}

/* With targets and no `to`, the path must still end on the last of them. */
static bool take_pasted_path(struct call *call, struct path_question *question)
{
    const struct pasted_tour *list = question->paste->tours;
    struct squares_slot *moves = &question->moves;
    if (moves->given)
        return refuse(&call->problem, PROBLEM_INVALID_FIELD, "moves",
                      "Send the path once: as \"moves\", or as \"text\" (which a bare body is).");
    if (list->is_square_among_words && !(question->from.given && question->to.given))
        return refuse_at_line(&call->problem, PROBLEM_UNREADABLE_PATH, "text", list->first_line,
                              "The text has only one square, among words.") ||
               problem_advise(&call->problem, CURE_ENDS);
    if (list->notation.form == SQUARE_AS_NAME &&
        !check_names_are_usable(call, "text", call->board.columns))
        return false;
    if (!check_axes_are_clear(call, list, question->from, question->to))
        return false;
    knight_square *squares = pool_take(&call->pool, list->count, sizeof *squares);
    if (!squares)
        return refuse_no_memory(&call->problem);
    struct pasted_cursor cursor = {.tour = list};
    knight_square_stream stream = pasted_stream(&cursor);
    for (size_t i = 0; i < list->count; i++) {
        if (!check_not_stopped(&call->problem, call->context, i))
            return false;
        squares[i] = stream.next(stream.source);
    }
    *moves = (struct squares_slot){true, list->notation.form, list->count, squares};
    return take_pasted_end(call, &question->from, moves, 0) &&
           (question->via.given || take_pasted_end(call, &question->to, moves, list->count - 1));
}

static bool check_ends(struct call *call, const struct path_question *question)
{
    if (!question->from.given)
        return refuse(&call->problem, PROBLEM_MISSING_FIELD, "from",
                      "\"from\" is missing: give the square to start on.");
    bool only_maps_board = question->include != 0 && !question->moves.given &&
                           !(question->include & ~(unsigned)(INCLUDE_DISTANCES | INCLUDE_ATTACKED));
    if (!question->to.given && !question->via.given && !only_maps_board)
        return refuse(&call->problem, PROBLEM_MISSING_FIELD, "to",
                      "\"to\" is missing: give the square to reach, or targets in \"via\".");
    if (question->moves.given && !check_list_is_not_empty(call, "moves", &question->moves))
        return false;
    return check_start_is_open(call, "from", question->from);
}

static bool check_includes(struct call *call, const struct path_question *question)
{
    const knight_board *board = &call->board;
    unsigned include = question->include;
    if (question->via.given && include & (INCLUDE_COUNT | INCLUDE_PATHS | INCLUDE_DISTANCES))
        return refuse(&call->problem, PROBLEM_INVALID_FIELD, "include",
                      "\"count\", \"paths\" and \"distances\" cannot be included with \"via\". Ask "
                      "about one leg, with \"from\" and \"to\".");
    if (include & (INCLUDE_PROGRESS | INCLUDE_MOVES) && !question->moves.given)
        return refuse(
            &call->problem, PROBLEM_MISSING_FIELD, "moves",
            "\"moves\" is missing: include=%s needs the squares so far, the start included.",
            include & INCLUDE_PROGRESS ? "progress" : "moves");
    if (!question->fen.given &&
        (question->avoid_attacked || include & (INCLUDE_ATTACKED | INCLUDE_MOVER)))
        return refuse(&call->problem, PROBLEM_MISSING_FIELD, "fen",
                      "\"fen\" is missing: \"%s\" needs a chess position.",
                      question->avoid_attacked     ? "avoid_attacked"
                      : include & INCLUDE_ATTACKED ? "attacked"
                                                   : "mover");
    if (!(include & INCLUDE_DISTANCES))
        return true;
    if (knight_board_is_unbounded(board))
        return refuse(&call->problem, PROBLEM_INVALID_FIELD, "include",
                      "A matrix of distances needs a bounded board.");
    return check_matrix_size(call, "include", board->rows, board->columns);
}

static bool check_targets(struct call *call, const struct path_question *question)
{
    const knight_trip trip = trip_of(question, &call->board);
    if (trip.target_count > KNIGHT_MAX_TARGETS)
        return refuse(&call->problem, PROBLEM_TOO_LARGE, "via",
                      "\"via\" holds more than the limit of %d squares.", KNIGHT_MAX_TARGETS);
    if (knight_trip_has_too_many_targets(&trip))
        return refuse(&call->problem, PROBLEM_TOO_LARGE, "via",
                      "The best order is found for up to %d different targets, or %d with \"fen\". "
                      "Send fewer, or leave out \"order\" to keep yours.",
                      KNIGHT_MAX_UNORDERED_TARGETS, KNIGHT_MAX_UNORDERED_TARGETS_IN_POSITION);
    return true;
}

/* Progress looks on from the last square and its neighbours, and bisects the moves. */
static double work_of_progress(const struct path_question *question, const knight_trip *trip)
{
    enum { WORK_PER_MOVE = 100 };
    const knight_trip one_way_on = {.board = trip->board,
                                    .from = trip->from,
                                    .to = trip->to,
                                    .targets = trip->targets,
                                    .target_count = trip->target_count};
    double moves = (double)question->moves.count;
    double stages = 1 + trip->board->leap_count + log2(moves);
    return stages * knight_trip_cost(&one_way_on, KNIGHT_DISTANCE_ONLY).work +
           (double)WORK_PER_MOVE * moves;
}

/* It looks at the board without the position's pieces, which make no difference on 8x8. */
static knight_cost estimate(const knight_board *board, const struct path_question *question)
{
    const knight_trip trip = trip_of(question, board);
    knight_square from = question->from.value, to = question->to.value;
    knight_cost cost = {0};
    if (question->via.given)
        cost = knight_trip_cost(&trip, max_listed_moves(question));
    else if (question->to.given)
        cost = knight_path_cost(board, from, to, max_listed_moves(question));
    if (question->include & INCLUDE_PROGRESS)
        cost.work += work_of_progress(question, &trip);
    if (question->include & (INCLUDE_COUNT | INCLUDE_PATHS)) /* each makes a search of its own */
        cost.work += 2 * knight_path_count_cost(board, from, to).work;
    if (question->include & INCLUDE_PATHS)
        cost.work += WORK_TO_LIST_PATH * (double)question->max_paths.value;
    if (question->include & INCLUDE_DISTANCES) {
        knight_cost search = knight_path_distances_cost(board);
        double matrix_bytes = sizeof(int32_t) * (double)(board->rows * board->columns);
        cost.work += search.work;
        cost.bytes = fmax(cost.bytes, search.bytes + matrix_bytes);
    }
    return cost;
}

/* What makes no difference to the answer should make none to the cache key. */
static void fold_question(struct path_question *question)
{
    if (!question->max_paths.given || !(question->include & INCLUDE_PATHS))
        question->max_paths = (struct integer_slot){.given = true, .value = DEFAULT_MAX_PATHS};
    if (question->order != ORDER_BEST || !question->via.given)
        question->order = ORDER_GIVEN;
    question->via.form = SQUARE_AS_PAIR;
}

/* A picture has no use for counts, lists of paths or progress. But it shows the attacks that a path
 * avoids, which explain its detours. */
static void keep_what_is_drawn(struct path_question *question)
{
    question->include &= INCLUDE_DISTANCES | INCLUDE_ATTACKED;
    if (question->avoid_attacked)
        question->include |= INCLUDE_ATTACKED;
}

static bool prepare(struct call *call, void *untyped)
{
    struct path_question *question = untyped;
    if (!take_marked_ends(call, question) ||
        (question->paste && !take_pasted_path(call, question)) || !check_ends(call, question) ||
        !check_includes(call, question) || !check_targets(call, question) ||
        !path_check_picture_fits(call, question))
        return false;
    if (format_is_picture(call->format))
        keep_what_is_drawn(question);
    fold_question(question);
    call->cost = estimate(&call->board, question);
    path_add_picture_cost(call, question);
    call->cacheable = !question->moves.given; /* a verdict quotes the sender's own notation */
    return true;
}

const struct route path_route = {
    .path = "/path",
    .fields = fields,
    .question_size = sizeof(struct path_question),
    .result_size = sizeof(struct path_result),
    .takes_board = true,
    .infer_size = infer_size,
    .prepare = prepare,
    .solve = path_solve,
    .clear_result = path_clear_result,
    .write_json = path_write_json,
    .draw = path_draw,
};
