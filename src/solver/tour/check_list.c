/* Judges a list of squares, on a board of any size. */
#include "solver/square_set.h"
#include "solver/tour/verdict.h"

/* Which move visited each square: a grid where the list could fill much of it, else a set. */
struct visits {
    const knight_board *board;
    int32_t *numbers; /* the move, counting from 1; 0 for none */
    struct kn_square_set set;
};

static bool visits_init(struct visits *visits, const knight_board *board, size_t count,
                        knight_area *area)
{
    size_t squares = (size_t)(board->rows * board->columns);
    *visits = (struct visits){.board = board};
    if (squares > count * (KN_SQUARE_SET_BYTES / sizeof *visits->numbers))
        return kn_square_set_init(&visits->set, count, area);
    visits->numbers = knight_area_take_zeroed(area, squares, sizeof *visits->numbers);
    return visits->numbers != NULL;
}

/* -1 if no move has. */
static int64_t move_to(const struct visits *visits, knight_square square)
{
    if (visits->numbers)
        return visits->numbers[kn_window_index(kn_window_of_board(visits->board), square)] - 1;
    size_t index = kn_square_set_find(&visits->set, square);
    return index == KN_ABSENT ? -1 : (int64_t)index;
}

static void visit(struct visits *visits, knight_square square, int64_t move)
{
    if (visits->numbers)
        visits->numbers[kn_window_index(kn_window_of_board(visits->board), square)] =
            (int32_t)move + 1;
    else
        kn_square_set_add(&visits->set, square);
}

static void conclude(knight_verdict *verdict, const struct visits *visits, knight_tour_rules rules,
                     knight_square first, knight_square last)
{
    const knight_board *board = visits->board;
    if (verdict->visited == verdict->squares) {
        if (verdict->holes == 0)
            verdict->magic = kn_magic_of(board, visits->numbers);
        kn_verdict_finish(verdict, board, rules, first, last);
        return;
    }
    verdict->violation = kn_violation(KNIGHT_FAULT_INCOMPLETE, verdict->visited - 1, last, last);
    for (int i = 0; i < board->leap_count; i++) {
        knight_square next = knight_square_add(last, board->leaps[i]);
        if (knight_board_is_open(board, next) && move_to(visits, next) < 0)
            verdict->violation.next[verdict->violation.next_count++] = next;
    }
}

static knight_status judge(knight_verdict *verdict, struct visits *visits,
                           knight_square_stream stream, knight_tour_rules rules,
                           const knight_context *context)
{
    const knight_board *board = visits->board;
    struct kn_pacer pacer = {.context = context};
    knight_square first = {-1, -1}, last = first;
    for (int64_t move = 0; move < (int64_t)stream.count; move++) {
        knight_square square = stream.next(stream.source);
        knight_fault fault = kn_fault_of_square(board, square);
        int64_t earlier = fault ? -1 : move_to(visits, square);
        bool closes = earlier == 0 && move == verdict->squares && move + 1 == (int64_t)stream.count;
        if (earlier >= 0 && !closes)
            fault = KNIGHT_FAULT_REPEATED_SQUARE;
        if (!fault && move > 0 && !knight_board_is_leap(board, last, square))
            fault = KNIGHT_FAULT_ILLEGAL_MOVE;
        if (fault) {
            verdict->violation = kn_violation(fault, move, square, last);
            verdict->violation.earlier_move = earlier;
            return KNIGHT_OK;
        }
        if (closes)
            break;
        visit(visits, square, verdict->visited++);
        first = move == 0 ? square : first;
        last = square;
        if (kn_pacer_stops(&pacer, 50))
            return KNIGHT_STOPPED;
    }
    conclude(verdict, visits, rules, first, last);
    return KNIGHT_OK;
}

knight_status knight_tour_check_stream(knight_verdict *out, const knight_board *board,
                                       knight_square_stream stream, knight_tour_rules rules,
                                       const knight_context *context)
{
    int64_t holes = (int64_t)board->blocked_count;
    *out = (knight_verdict){.holes = holes, .squares = board->rows * board->columns - holes};
    if (knight_board_is_unbounded(board) || stream.count == 0)
        return KNIGHT_INVALID;
    if (stream.count > KNIGHT_MAX_SEARCH_SQUARES)
        return KNIGHT_TOO_LARGE;
    struct visits visits;
    knight_area area = {.context = context};
    knight_status status = visits_init(&visits, board, stream.count, &area)
                               ? judge(out, &visits, stream, rules, context)
                               : KNIGHT_NO_MEMORY;
    knight_area_clear(&area);
    return status;
}

static knight_square next_in_array(void *cursor)
{
    return *(*(const knight_square **)cursor)++;
}

knight_square_stream knight_stream_array(const knight_square **cursor, size_t count)
{
    return (knight_square_stream){count, next_in_array, cursor};
}

knight_status knight_tour_check_list(knight_verdict *out, const knight_board *board,
                                     const knight_square *squares, size_t count,
                                     knight_tour_rules rules, const knight_context *context)
{
    return knight_tour_check_stream(out, board, knight_stream_array(&squares, count), rules,
                                    context);
}
