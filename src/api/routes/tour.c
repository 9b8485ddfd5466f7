/* /tour: builds a tour, or says why there is none. */
#include <inttypes.h>
#include <stdio.h>

#include "api/json/write.h"
#include "api/route.h"
#include "api/routes/violation.h"

enum { NUMBER_WORK = 3, SQUARE_WORK = 30 }; /* of printing */

static const char *const part_names[] = {"moves", NULL};

struct question {
    struct square_slot from;
    struct squares_slot moves; /* holds `from` too, if that is all there is */
    struct bool_slot closed;
    unsigned include;
};

#define SLOT(member) .offset = offsetof(struct question, member)

static const struct field fields[] = {
    {"from", &FIELD_SQUARE, SLOT(from)},
    {"closed", &FIELD_BOOL, SLOT(closed)},
    {"moves", &FIELD_MOVES, SLOT(moves)},
    {"include", &FIELD_CHOICES, SLOT(include), .names = part_names},
    {0},
};

static knight_tour_wish wish_of(const struct question *question)
{
    return (knight_tour_wish){question->moves.squares, question->moves.count,
                              question->closed.value};
}

static bool check_beginning(struct call *call, const struct question *question)
{
    const struct squares_slot *moves = &question->moves;
    if (question->from.given && !knight_square_equals(question->from.value, moves->squares[0]))
        return refuse(&call->problem, PROBLEM_INVALID_FIELD, "from",
                      "\"from\" must be the first of \"moves\", which is %s; or leave it out.",
                      square_name(&call->board, moves->squares[0], moves->notation).text);
    knight_verdict verdict;
    if (!problem_unless_ok(&call->problem, knight_tour_check_list(
                                               &verdict, &call->board, moves->squares, moves->count,
                                               (knight_tour_rules){0}, call->context)))
        return false;
    return !verdict.violation.fault || verdict.violation.fault == KNIGHT_FAULT_INCOMPLETE ||
           refuse(&call->problem, PROBLEM_INVALID_FIELD, "moves",
                  "\"moves\" is not a legal beginning. %s",
                  violation_explain(&verdict, &(struct wording){.board = &call->board,
                                                                .notation = moves->notation})
                      .text);
}

static bool prepare(struct call *call, void *untyped)
{
    struct question *question = untyped;
    const knight_board *board = &call->board;
    if (!grid_check_size(call, call->sized_by, board->rows, board->columns) ||
        (question->from.given && !square_check_open(call, "from", question->from.value)) ||
        (question->moves.count > 0 && !check_beginning(call, question)))
        return false;
    if ((int64_t)board->blocked_count == board->rows * board->columns)
        return refuse(&call->problem, PROBLEM_INVALID_FIELD,
                      strcmp(call->sized_by, "map") == 0 ? "map" : "blocked",
                      "Every square is blocked; leave one open.");
    if (question->moves.count == 0)
        question->moves =
            (struct squares_slot){.count = question->from.given, .squares = &question->from.value};
    double squares = (double)(board->rows * board->columns);
    call->cost = knight_tour_cost(board, wish_of(question));
    call->cost.work += squares * (question->include ? SQUARE_WORK : NUMBER_WORK);
    call->cost.bytes += squares * sizeof(int32_t);
    call->cacheable = true;
    return true;
}

static void describe(const void *untyped, struct buffer *key)
{
    const struct question *question = untyped;
    const unsigned parts[] = {question->closed.value, question->include};
    buffer_add(key, parts, sizeof parts);
    buffer_add(key, question->moves.squares, question->moves.count * sizeof(knight_square));
}

static void explain_colours(struct explanation *out, const knight_tour *tour,
                            const knight_board *board, const struct question *question)
{
    /* A ferz keeps to one colour of the chessboard, but its moves alternate between two sets too.
     */
    const char *rule =
        (board->piece.a + board->piece.b) % 2
            ? "Every move changes colour"
            : "The squares can be given two colours so that every move changes colour";
    int64_t open = board->rows * board->columns - (int64_t)board->blocked_count;
    if (question->closed.value && open % 2 == 1)
        snprintf(out->text, sizeof out->text,
                 "%s, so a closed tour has an even number of squares, but this board has %" PRId64
                 ".",
                 rule, open);
    else
        snprintf(out->text, sizeof out->text,
                 "%s, so a tour needs as many squares of its first colour as of the other, or one "
                 "more. Of the %s, %" PRId64 " have %s and %" PRId64 " the other.",
                 rule,
                 question->moves.count > 1 ? "squares left, the current one included"
                                           : "open squares",
                 tour->colours[0], question->moves.count > 0 ? "the piece's colour" : "one colour",
                 tour->colours[1]);
}

/* In pairs, whatever the sender wrote, since every spelling shares the cached answer. */
static struct explanation explain(const knight_tour *tour, const knight_board *board,
                                  const struct question *question)
{
    struct explanation out;
    struct square_name square = square_name(board, tour->square, NOTATION_PAIRS);
    switch (tour->proof) {
    case KNIGHT_PROOF_COLOUR_COUNT:
        explain_colours(&out, tour, board, question);
        break;
    case KNIGHT_PROOF_DISCONNECTED:
        snprintf(out.text, sizeof out.text,
                 "No sequence of moves over the squares to be visited reaches %s from %s.",
                 square.text,
                 question->moves.count > 0 ? "where the piece stands" : "the first open square");
        break;
    case KNIGHT_PROOF_DEAD_END:
        snprintf(out.text, sizeof out.text,
                 "%s is a dead end: the tour cannot both enter and leave it, and cannot end there "
                 "either.",
                 square.text);
        break;
    case KNIGHT_PROOF_NO_WAY_BACK:
        snprintf(out.text, sizeof out.text,
                 "The tour cannot close: no square that it could still end on is one move from its "
                 "start.");
        break;
    case KNIGHT_PROOF_NO_TOUR:
        snprintf(out.text, sizeof out.text,
                 "A knight has no tour of %" PRId64 "x%" PRId64 ". It has one on every rectangle "
                 "but those 1 or 2 wide, 3x3, 3x5, 3x6 and 4x4.",
                 board->rows, board->columns);
        break;
    case KNIGHT_PROOF_NO_CLOSED_TOUR:
        snprintf(out.text, sizeof out.text,
                 "A knight has no closed tour of %" PRId64 "x%" PRId64
                 ". By Schwenk's theorem there is "
                 "none on a board 1, 2 or 4 wide, nor on 3x6 or 3x8.",
                 board->rows, board->columns);
        break;
    case KNIGHT_PROOF_INNER_START:
        snprintf(out.text, sizeof out.text,
                 "On a board 4 wide, every tour starts and ends on one of the two outer lines, "
                 "and %s is on an inner one.",
                 square.text);
        break;
    default:
        snprintf(out.text, sizeof out.text, "A complete search ruled out every way to %s.",
                 question->moves.count > 1 ? "go on from these moves" : "make this tour");
    }
    return out;
}

static void write_reason(struct buffer *out, const knight_tour *tour, const knight_board *board,
                         const struct question *question)
{
    static const char *const codes[] = {
        [KNIGHT_PROOF_COLOUR_COUNT] = "colour_count", [KNIGHT_PROOF_DISCONNECTED] = "disconnected",
        [KNIGHT_PROOF_DEAD_END] = "dead_end",         [KNIGHT_PROOF_NO_WAY_BACK] = "dead_end",
        [KNIGHT_PROOF_NO_TOUR] = "theorem",           [KNIGHT_PROOF_NO_CLOSED_TOUR] = "theorem",
        [KNIGHT_PROOF_INNER_START] = "theorem",       [KNIGHT_PROOF_EXHAUSTED] = "exhausted"};
    json_open(out, "reason", '{');
    json_string(out, "code", codes[tour->proof]);
    json_string(out, "message", explain(tour, board, question).text);
    json_close(out, '}');
    json_null(out, "grid");
    if (question->include)
        json_null(out, "moves");
}

struct order {
    const uint32_t *next; /* cell */
    uint32_t columns;
};

static knight_square next_in_order(void *untyped)
{
    struct order *order = untyped;
    uint32_t cell = *order->next++;
    return (knight_square){cell / order->columns, cell % order->columns};
}

static knight_status write_moves(struct buffer *out, const knight_board *board,
                                 const int32_t *cells, knight_area *area)
{
    size_t squares = (size_t)(board->rows * board->columns), count = squares - board->blocked_count;
    uint32_t *order = knight_area_take(area, count, sizeof *order);
    if (!order)
        return KNIGHT_NO_MEMORY;
    for (size_t i = 0; i < squares; i++)
        if (cells[i] != KNIGHT_EMPTY_CELL)
            order[cells[i]] = (uint32_t)i;
    json_square_stream(out, "moves",
                       (knight_square_stream){count, next_in_order,
                                              &(struct order){order, (uint32_t)board->columns}});
    return KNIGHT_OK;
}

static bool solve(struct call *call, const void *untyped, struct buffer *out)
{
    const struct question *question = untyped;
    const knight_board *board = &call->board;
    knight_tour tour = {0};
    knight_area area = {.context = call->context};
    int32_t *cells = knight_area_take(&area, (size_t)(board->rows * board->columns), sizeof *cells);
    knight_status status =
        cells ? knight_tour_build(&tour, cells, board, wish_of(question), call->context)
              : KNIGHT_NO_MEMORY;
    json_bool(out, "exists", !tour.proof);
    if (status == KNIGHT_OK && tour.proof) {
        write_reason(out, &tour, board, question);
    } else if (status == KNIGHT_OK) {
        json_bool(out, "closed", tour.closed);
        json_integer_matrix(out, "grid", board, cells, KNIGHT_EMPTY_CELL);
        status = question->include ? write_moves(out, board, cells, &area) : KNIGHT_OK;
    }
    knight_area_clear(&area);
    return problem_unless_ok(&call->problem, status);
}

const struct route tour_route = {.path = "/tour",
                                 .fields = fields,
                                 .question_size = sizeof(struct question),
                                 .prepare = prepare,
                                 .describe = describe,
                                 .solve = solve};
