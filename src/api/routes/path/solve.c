#include <assert.h>
#include <inttypes.h>

#include "api/routes/path/path.h"

/* A question on its way to its result. */
struct task {
    struct call *call;
    const struct path_question *question;
    struct path_result *result;
    const knight_trip *trip;
};

static bool find_path(struct task task, const knight_board *board)
{
    knight_status status =
        knight_path_find(&task.result->route.path, board, task.trip->from, task.question->to.value,
                         max_listed_moves(task.question), task.call->context);
    if (status == KNIGHT_TOO_LARGE)
        return refuse(
            &task.call->problem, PROBLEM_TOO_LARGE, NULL,
            "Proving a path shortest here would take a search of more than the limit of "
            "%" PRId64 " squares. Any board of up to that many, such as 4096x4096, is "
            "answered; on a larger one, %s.",
            KNIGHT_MAX_SEARCH_SQUARES,
            knight_board_has_leaper(board)
                ? "keep the blocked squares to a few small clusters"
                : "bring the ends closer or, if they are close, ask about a board around them");
    return check_status(&task.call->problem, status);
}

static bool refuse_all_paths(struct task task)
{
    return refuse(&task.call->problem, PROBLEM_TOO_LARGE, "include",
                  "These paths of %" PRId64
                  " moves cover too much ground to count or list within the limits "
                  "on work (--work-limit) and on a search. Bring the ends closer, or leave out "
                  "\"count\" and \"paths\".",
                  task.result->route.path.distance);
}

static bool count_paths(struct task task, const knight_board *board)
{
    knight_status status = knight_path_count(&task.result->count, board, task.trip->from,
                                             task.question->to.value, &task.result->memory);
    if (status == KNIGHT_TOO_LARGE)
        return refuse_all_paths(task);
    return check_status(&task.call->problem, status);
}

static bool list_paths(struct task task, const knight_board *board)
{
    struct path_result *result = task.result;
    if (result->route.path.distance > MAX_LISTED_MOVES)
        return refuse_all_paths(task);
    result->has_paths = true;
    knight_status status =
        path_list_find(&result->paths, board, task.trip->from, task.question->to.value,
                       (size_t)task.question->max_paths.value, task.call->context);
    if (result->paths.is_too_long)
        return check_answer_status(&task.call->problem, KNIGHT_TOO_LARGE);
    if (status == KNIGHT_TOO_LARGE)
        return refuse_all_paths(task);
    return check_status(&task.call->problem, status);
}

static bool find_distances(struct task task, const knight_board *board)
{
    struct path_result *result = task.result;
    result->distances = knight_area_take(&result->memory, (size_t)(board->rows * board->columns),
                                         sizeof *result->distances);
    if (!result->distances)
        return refuse_no_memory(&task.call->problem);
    return check_status(
        &task.call->problem,
        knight_path_distances(result->distances, board, task.trip->from, task.call->context));
}

/* Gives the board to search: the call's, or with a position, `copy` with the pieces blocked too.
 * The call's own must stay as it is, because solve() may be run again. Null after a problem. */
static const knight_board *board_among_pieces(knight_board *copy, struct task task,
                                              const knight_square *capturable)
{
    const knight_trip *trip = task.trip;
    if (!trip->position)
        return trip->board;
    knight_status status =
        knight_position_board(copy, trip->board, trip->position, trip->from, capturable,
                              trip->avoid_attacked, task.call->context);
    return check_status(&task.call->problem, status) ? copy : NULL;
}

static bool find_paths_to_end(struct task task)
{
    unsigned include = task.question->include;
    knight_board copy = {0};
    const knight_board *board = board_among_pieces(&copy, task, task.trip->to);
    bool found = board && find_path(task, board) &&
                 (!(include & INCLUDE_COUNT) || count_paths(task, board)) &&
                 (!(include & INCLUDE_PATHS) || list_paths(task, board));
    knight_board_clear(&copy);
    return found;
}

/* An enemy on `to` can be captured, but nothing passes through it. So the search goes around it,
 * and its square gets the distance of the path. */
static bool map_distances(struct task task)
{
    knight_board copy = {0};
    const knight_board *board = board_among_pieces(&copy, task, NULL);
    bool found = board && find_distances(task, board);
    if (found && task.trip->to)
        task.result->distances[task.trip->to->row * board->columns + task.trip->to->column] =
            (int32_t)task.result->route.path.distance;
    knight_board_clear(&copy);
    return found;
}

/* For all that needs a planner: a route through targets, and the progress along any route. */
static bool plan(struct task task, bool finds_progress)
{
    const struct path_question *question = task.question;
    struct path_result *result = task.result;
    knight_planner *planner;
    knight_status status = knight_planner_create(&planner, task.trip, task.call->context);
    if (status == KNIGHT_OK && question->via.given)
        status = knight_planner_find_route(&result->route, planner, max_listed_moves(question));
    if (status == KNIGHT_OK && finds_progress)
        status = knight_planner_progress(&result->check.progress, planner, question->moves.squares,
                                         question->moves.count);
    if (status == KNIGHT_OK && finds_progress)
        result->check.reached = question->moves.squares[result->check.progress.moves];
    knight_planner_free(planner);
    if (status == KNIGHT_TOO_LARGE)
        return refuse(&task.call->problem, PROBLEM_TOO_LARGE,
                      question->via.given ? "via" : "include",
                      "The searches for this would pass the limit on work (--work-limit), or one "
                      "of them the limit of %" PRId64 " squares. Ask about fewer legs at once, to "
                      "see whether one of them is too hard.",
                      KNIGHT_MAX_SEARCH_SQUARES);
    return check_status(&task.call->problem, status);
}

/* Whether the square holds an enemy that the trip is meant to capture. */
static bool is_to_be_captured(const knight_trip *trip, knight_square square)
{
    bool is_goal = trip->to && knight_square_equals(*trip->to, square);
    for (size_t i = 0; i < trip->target_count; i++)
        is_goal |= knight_square_equals(trip->targets[i], square);
    knight_obstacles obstacles;
    return is_goal &&
           knight_position_obstacles(&obstacles, trip->position, trip->from, &square) ==
               KNIGHT_OK &&
           !(obstacles.occupied & knight_chess_bit(square));
}

/* Many programs print only the squares that the piece moves to. */
static knight_status judge_with_start(struct task task)
{
    const struct squares_slot *moves = &task.question->moves;
    knight_square *squares =
        knight_area_take(&task.result->memory, moves->count + 1, sizeof *squares);
    if (!squares)
        return KNIGHT_NO_MEMORY;
    squares[0] = task.trip->from;
    memcpy(squares + 1, moves->squares, moves->count * sizeof *squares);
    knight_trip_verdict verdict;
    knight_status status =
        knight_trip_check(&verdict, task.trip, squares, moves->count + 1, task.call->context);
    task.result->check.lacks_only_start =
        status == KNIGHT_OK && verdict.violation.fault == KNIGHT_FAULT_NONE;
    return status;
}

static bool judge_moves(struct task task)
{
    const struct squares_slot *moves = &task.question->moves;
    struct path_check *check = &task.result->check;
    task.result->has_check = true;
    check->notation = call_notation(task.call, moves->form);
    check->includes_progress = task.question->include & INCLUDE_PROGRESS;
    knight_status status = knight_trip_check(&check->verdict, task.trip, moves->squares,
                                             moves->count, task.call->context);
    if (status == KNIGHT_OK && check->verdict.violation.fault == KNIGHT_FAULT_WRONG_START)
        status = judge_with_start(task);
    check->paste = task.question->paste;
    check->captures_too_soon = check->verdict.hindrance == KNIGHT_HINDRANCE_OCCUPIED &&
                               is_to_be_captured(task.trip, check->verdict.violation.square);
    return check_status(&task.call->problem, status);
}

static bool find_attacked(struct task task)
{
    knight_obstacles obstacles;
    knight_status status =
        knight_position_obstacles(&obstacles, task.trip->position, task.trip->from, NULL);
    task.result->has_attacked = true;
    task.result->attacked = obstacles.attacked;
    return check_status(&task.call->problem, status);
}

static const char *colour_of_mover(const knight_trip *trip)
{
    assert(trip->position);
    char letter = trip->position->pieces[trip->from.row][trip->from.column];
    bool is_black = letter ? letter == text_to_lower(letter) : trip->position->black_to_move;
    return is_black ? "black" : "white";
}

bool path_solve(struct call *call, const void *untyped_question, void *untyped_result)
{
    const struct path_question *question = untyped_question;
    struct path_result *result = untyped_result;
    const knight_trip trip = trip_of(question, &call->board);
    const struct task task = {call, question, result, &trip};
    result->board = &call->board;
    result->position = task.trip->position;
    result->notation = call->notation;
    result->has_path = question->to.given || question->via.given;
    result->has_visits = question->via.given;
    result->memory.context = call->context;
    result->moves = question->include & INCLUDE_MOVES ? &question->moves : NULL;
    result->mover = question->include & INCLUDE_MOVER ? colour_of_mover(&trip) : NULL;
    if (question->moves.given && !judge_moves(task))
        return false;
    if (question->to.given && !question->via.given && !find_paths_to_end(task))
        return false;
    if ((question->via.given || path_has_progress(result)) &&
        !plan(task, path_has_progress(result)))
        return false;
    result->check.is_shortest = result->check.verdict.violation.fault == KNIGHT_FAULT_NONE &&
                                (int64_t)question->moves.count == result->route.path.distance + 1;
    call->found_fault = result->has_check && !result->check.is_shortest;
    if (question->include & INCLUDE_DISTANCES && !map_distances(task))
        return false;
    return !(question->include & INCLUDE_ATTACKED) || find_attacked(task);
}

void path_clear_result(void *untyped_result)
{
    struct path_result *result = untyped_result;
    knight_path_clear(&result->route.path);
    path_list_clear(&result->paths);
    knight_area_clear(&result->memory);
}
