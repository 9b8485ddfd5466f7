#include "api/routes/violation.h"

#include <assert.h>
#include <inttypes.h>
#include <stdarg.h>

#include "api/json/write.h"
#include "base/text.h"
#include "notation/fen.h"
#include "notation/grid.h"

static const char *const codes[] = {
    [KNIGHT_FAULT_OUT_OF_RANGE] = "out_of_range",
    [KNIGHT_FAULT_REPEATED_NUMBER] = "repeated_number",
    [KNIGHT_FAULT_OFF_BOARD] = "off_board",
    [KNIGHT_FAULT_BLOCKED_SQUARE] = "blocked_square",
    [KNIGHT_FAULT_REPEATED_SQUARE] = "repeated_square",
    [KNIGHT_FAULT_ILLEGAL_MOVE] = "illegal_move",
    [KNIGHT_FAULT_INCOMPLETE] = "incomplete",
    [KNIGHT_FAULT_NOT_CLOSED] = "not_closed",
    [KNIGHT_FAULT_WRONG_START] = "wrong_start",
    [KNIGHT_FAULT_WRONG_END] = "wrong_end",
    [KNIGHT_FAULT_MISSED_TARGET] = "missed_target",
    [KNIGHT_FAULT_NOT_OPEN] = "not_open",
    [KNIGHT_FAULT_MISSING_NUMBER] = "missing_number",
};

static const char *const causes[] = {[KNIGHT_HINDRANCE_BLOCKED] = "blocked",
                                     [KNIGHT_HINDRANCE_OCCUPIED] = "occupied",
                                     [KNIGHT_HINDRANCE_ATTACKED] = "attacked"};

void explanation_add(struct explanation *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_append(out->text, sizeof out->text, format, arguments);
    va_end(arguments);
}

void explanation_advise(struct explanation *out, enum cure cure)
{
    advice_add(&out->advice, out->text, sizeof out->text, cure);
}

void explanation_write_json(struct buffer *out, struct explanation explanation)
{
    message_write_json(out, "message", explanation.text, explanation.advice);
}

static struct square_text name(const struct wording *wording, knight_square square)
{
    return square_format(wording->board, square, wording->notation);
}

static void explain_number(struct explanation *out, const knight_verdict *verdict,
                           const struct wording *wording)
{
    const knight_violation *violation = &verdict->violation;
    knight_square square = violation->square;
    int32_t number = wording->cells[square.row * wording->board->columns + square.column];
    if (violation->fault == KNIGHT_FAULT_REPEATED_NUMBER) {
        explanation_add(out, "The number %" PRId32 " stands on both %s and %s", number,
                        name(wording, violation->other).text, name(wording, square).text);
    } else {
        int64_t range = verdict->squares > verdict->numbered ? verdict->squares : verdict->numbered;
        explanation_add(out, "The number ");
        if (number != GRID_HUGE_CELL && number != -GRID_HUGE_CELL) /* else it is not as sent */
            explanation_add(out, "%" PRId32 " ", number);
        explanation_add(out, "on %s is out of range: the numbered squares must hold %d to %" PRId64,
                        name(wording, square).text, verdict->first_number,
                        verdict->first_number + range - 1);
    }
    explanation_add(out, "; %" PRId64 " is missing.", violation->missing);
    if (violation->fault == KNIGHT_FAULT_OUT_OF_RANGE && 2 * verdict->numbered <= verdict->squares)
        explanation_advise(out, CURE_SOLVE);
}

static void explain_missing_number(struct explanation *out, const knight_verdict *verdict,
                                   const struct wording *wording)
{
    const knight_violation *violation = &verdict->violation;
    explanation_add(out, "The number %" PRId64 " is missing", violation->missing);
    if (violation->move == 0)
        explanation_add(out, ", so the tour has no start.");
    else
        explanation_add(out, ": it should follow the %" PRId64 " on %s.", violation->missing - 1,
                        name(wording, violation->square).text);

    /* One number that is skipped is a slip, but a puzzle skips many. */
    int32_t highest = 0;
    for (int64_t i = 0; i < wording->board->rows * wording->board->columns; i++)
        highest = wording->cells[i] > highest ? wording->cells[i] : highest;
    if (highest > verdict->first_number + verdict->numbered)
        explanation_advise(out, CURE_SOLVE);
}

static const char *piece_on(const struct wording *wording, knight_square square)
{
    return fen_piece_name(wording->position->pieces[square.row][square.column]);
}

/* Ends a sentence that has just named the square. */
static void explain_hindrance(struct explanation *out, const struct wording *wording,
                              knight_square square)
{
    if (wording->hindrance == KNIGHT_HINDRANCE_OCCUPIED) {
        explanation_add(out, " is occupied by a %s%s.", piece_on(wording, square),
                        wording->captures_too_soon
                            ? ", which may be captured once the targets before it are done"
                            : "");
        return;
    }
    const char *joint = " is attacked by";
    for (uint64_t rest = wording->attackers; rest != 0;) {
        knight_square attacker = knight_chess_first_square(rest);
        explanation_add(out, "%s the %s on %s", joint, piece_on(wording, attacker),
                        name(wording, attacker).text);
        rest &= ~knight_chess_bit(attacker);
        joint = __builtin_popcountll(rest) == 1 ? " and" : ",";
    }
    explanation_add(out, ".");
}

static void explain_illegal_move(struct explanation *out, const struct wording *wording,
                                 knight_square from, knight_square to)
{
    const knight_board *board = wording->board;
    const knight_square step = {to.row - from.row, to.column - from.column};
    explanation_add(out, " goes from %s to %s, but the ", name(wording, from).text,
                    name(wording, to).text);
    if (knight_board_has_leaper(board))
        explanation_add(out, "%s moves %d along one axis and %d along the other.",
                        knight_board_has_knight(board) ? "knight" : "piece", board->piece.b,
                        board->piece.a);
    else if (knight_board_has_king(board))
        explanation_add(out, "king moves only to a neighbouring square.");
    else
        explanation_add(out, "piece has no leap %s%s.", leap_format(step, wording->notation).text,
                        knight_board_is_leap(board, to, from) ? ", only its reverse" : "");
}

static void explain_move(struct explanation *out, const knight_verdict *verdict,
                         const struct wording *wording)
{
    const knight_violation *violation = &verdict->violation;
    const knight_board *board = wording->board;
    int64_t move = violation->move + verdict->first_number;
    struct square_text square = name(wording, violation->square);
    explanation_add(out, "Move %" PRId64, move);
    if (wording->hindrance == KNIGHT_HINDRANCE_OCCUPIED ||
        wording->hindrance == KNIGHT_HINDRANCE_ATTACKED) {
        explanation_add(out, " is not allowed: %s", square.text);
        explain_hindrance(out, wording, violation->square);
        return;
    }
    if (violation->fault == KNIGHT_FAULT_OFF_BOARD)
        explanation_add(out, " lands on %s, which is off the %" PRId64 "x%" PRId64 " board.",
                        square.text, board->rows, board->columns);
    else if (violation->fault == KNIGHT_FAULT_BLOCKED_SQUARE)
        explanation_add(out, " lands on %s, which is blocked.", square.text);
    else if (violation->fault == KNIGHT_FAULT_REPEATED_SQUARE)
        explanation_add(out, " returns to %s, which move %" PRId64 " already visited.", square.text,
                        violation->earlier_move + verdict->first_number);
    else
        explain_illegal_move(out, wording, violation->other, violation->square);
}

static void explain_incomplete(struct explanation *out, const knight_verdict *verdict,
                               const struct wording *wording)
{
    const knight_violation *violation = &verdict->violation;
    if (verdict->visited == 0) {
        explanation_add(out, "No square is numbered.");
        return;
    }
    explanation_add(out,
                    "Every move is legal, but the tour stops on %s after visiting %" PRId64
                    " of %" PRId64 " squares%s.",
                    name(wording, violation->square).text, verdict->visited, verdict->squares,
                    violation->next_leaps == 0 ? ", with no move left" : "");
    if (wording->has_unvisited)
        explanation_add(out, " Cells of 0 or -1 were read as unvisited.");
    if (wording->cells)
        explanation_advise(out, wording->has_unvisited ? CURE_BLOCKED : CURE_HOLES);
}

static void explain_wrong_start(struct explanation *out, const knight_verdict *verdict,
                                const struct wording *wording)
{
    knight_square start = verdict->violation.square;
    bool only_numbering_is_wrong =
        start.row == 0 && start.column == 0 && verdict->first_number != 0;
    if (only_numbering_is_wrong)
        explanation_add(out,
                        "This is a real tour, and it starts on the top-left square, but it counts "
                        "from %d, and the classic rule wants 0 there. Subtract %d from every "
                        "number.",
                        verdict->first_number, verdict->first_number);
    else
        explanation_add(
            out,
            "This is a real tour, but it starts with %d on %s, and the classic rule wants 0 on "
            "the top-left square.",
            verdict->first_number, name(wording, start).text);
    explanation_advise(out, CURE_NOT_CLASSIC);
}

struct explanation violation_explain(const knight_verdict *verdict, const struct wording *wording)
{
    const knight_violation *violation = &verdict->violation;
    assert(violation->fault != KNIGHT_FAULT_NONE);
    struct explanation out = {0};
    bool starts_wrong = violation->fault == KNIGHT_FAULT_WRONG_START;
    bool fails_classic = violation_is_of_classic_rule(violation);
    if (wording->lacks_only_start) {
        explanation_add(
            &out, "The path leaves out its start, %s. With that before %s, it is legal.",
            name(wording, violation->other).text, name(wording, violation->square).text);
        return out;
    }
    if ((starts_wrong && !fails_classic) || violation->fault == KNIGHT_FAULT_WRONG_END) {
        explanation_add(&out, "%s %s on %s, not on %s.",
                        wording->is_path ? "The path" : "This is a real tour, but it",
                        starts_wrong ? "starts" : "ends", name(wording, violation->square).text,
                        name(wording, violation->other).text);
        if (!starts_wrong && verdict->closed)
            explanation_add(&out, " The move back to the start of a closed tour is not counted.");
        return out;
    }

    /* A one-way piece may well get from the start to the end, but not back. */
    const char *to_start = wording->board->is_two_way ? "from" : "before";
    switch (violation->fault) {
    case KNIGHT_FAULT_OUT_OF_RANGE:
    case KNIGHT_FAULT_REPEATED_NUMBER:
        explain_number(&out, verdict, wording);
        break;
    case KNIGHT_FAULT_MISSING_NUMBER:
        explain_missing_number(&out, verdict, wording);
        break;
    case KNIGHT_FAULT_INCOMPLETE:
        explain_incomplete(&out, verdict, wording);
        break;
    case KNIGHT_FAULT_NOT_CLOSED:
        explanation_add(
            &out,
            "This is a tour, but not a closed one: it ends on %s, which is not one move %s "
            "its start on %s.",
            name(wording, violation->square).text, to_start, name(wording, violation->other).text);
        break;
    case KNIGHT_FAULT_NOT_OPEN:
        explanation_add(&out,
                        "This is a tour, but not an open one: it ends on %s, which is one move "
                        "%s its start on %s.",
                        name(wording, violation->square).text, to_start,
                        name(wording, violation->other).text);
        break;
    case KNIGHT_FAULT_MISSED_TARGET:
        explanation_add(&out, "The path ends on %s, and the target %s is still to be done.",
                        name(wording, violation->other).text,
                        name(wording, violation->square).text);
        break;
    case KNIGHT_FAULT_WRONG_START:
        explain_wrong_start(&out, verdict, wording);
        break;
    default:
        explain_move(&out, verdict, wording);
    }
    return out;
}

struct explanation violation_explain_size(const knight_board *board, const knight_board *wanted)
{
    struct explanation out = {0};
    explanation_add(&out,
                    "The grid is %" PRId64 "x%" PRId64 ", but the board should be %" PRId64
                    "x%" PRId64 ".",
                    board->rows, board->columns, wanted->rows, wanted->columns);
    return out;
}

/* The squares that could come next in an incomplete tour. No other fault has any. */
struct next_squares {
    knight_square squares[KNIGHT_MAX_LEAP_COUNT];
    size_t count;
};

static struct next_squares list_next(const knight_violation *violation, const knight_board *board)
{
    struct next_squares next;
    next.count = (size_t)knight_board_list_leaps(next.squares, board, violation->square,
                                                 violation->next_leaps);
    return next;
}

/* A grid with no start has no square to blame. A move can land on any, even above the top row. */
static bool has_square(const knight_violation *violation)
{
    return violation->square.row >= 0 ||
           (violation->move >= 0 && violation->fault != KNIGHT_FAULT_MISSING_NUMBER);
}

void violation_write_json(struct buffer *out, const knight_verdict *verdict,
                          const struct wording *wording)
{
    const knight_violation *violation = &verdict->violation;
    if (violation->fault == KNIGHT_FAULT_NONE) {
        json_null(out, "violation");
        return;
    }
    json_open(out, "violation", '{');
    json_string(out, "code", codes[violation->fault]);
    if (violation->move >= 0)
        json_integer(out, "move", violation->move);
    else
        json_null(out, "move");
    if (has_square(violation))
        json_square(out, "square", violation->square, wording->board, wording->of_answer);
    else
        json_null(out, "square");
    explanation_write_json(out, violation_explain(verdict, wording));
    if (violation->fault == KNIGHT_FAULT_INCOMPLETE) {
        const struct next_squares next = list_next(violation, wording->board);
        json_squares(out, "next", next.squares, next.count, wording->board, wording->of_answer);
    }
    if (wording->hindrance != KNIGHT_HINDRANCE_NONE)
        json_string(out, "cause", causes[wording->hindrance]);
    if (wording->hindrance == KNIGHT_HINDRANCE_ATTACKED)
        json_chess_squares(out, "by", wording->attackers, wording->board, wording->of_answer);
    json_close(out, '}');
}

const char *const pasted_form_names[] = {"grid", "list", "indexes", NULL};

void reading_write_json(struct buffer *out, const struct paste *paste,
                        const struct pasted_tour *tour, int first_number, bool is_valid_as_indexes)
{
    json_open(out, "read_as", '{');
    json_string(out, "form", pasted_form_names[tour->form - PASTED_GRID]);
    json_integer(out, "first_number", first_number);
    if (tour->form != PASTED_GRID && tour->first_move != 0)
        json_integer(out, "first_move", tour->first_move);
    json_open(out, "skipped_lines", '[');
    for (size_t i = 0; i < paste->skipped_count; i++)
        json_integer(out, NULL, (int64_t)paste->skipped_lines[i]);
    json_close(out, ']');
    json_open(out, "notes", '[');
    if (is_valid_as_indexes) {
        json_open(out, NULL, '{');
        json_string(out, "code", "valid_as_indexes");
        struct explanation note = {.text = "These numbers are no tour as a grid, but they are one "
                                           "as a list of square indexes."};
        explanation_advise(&note, CURE_INDEXES);
        explanation_write_json(out, note);
        json_close(out, '}');
    }
    json_close(out, ']');
    json_close(out, '}');
}

static void mark_squares(struct scene *scene, const knight_violation *violation,
                         const knight_board *board)
{
    if (violation_is_in_move(violation) && violation->move > 0) {
        scene_add_bad_move(scene, violation->other, violation->square);
        return;
    }
    scene_mark(scene, violation->square, MARK_FAULT);
    if (violation->fault == KNIGHT_FAULT_REPEATED_NUMBER)
        scene_mark(scene, violation->other, MARK_FAULT);
    if (violation->fault == KNIGHT_FAULT_NOT_CLOSED)
        scene_add_bad_move(scene, violation->other, violation->square);
    if (violation->fault == KNIGHT_FAULT_INCOMPLETE)
        scene->meanings[MARK_FAULT] = "stops here";
    if (violation->fault == KNIGHT_FAULT_MISSING_NUMBER)
        scene->meanings[MARK_FAULT] = "the next number is missing";
    const struct next_squares next = list_next(violation, board);
    for (size_t i = 0; i < next.count; i++)
        scene_mark(scene, next.squares[i], MARK_NEXT);
}

void violation_draw(struct scene *scene, const knight_verdict *verdict, struct wording wording)
{
    mark_squares(scene, &verdict->violation, wording.board);
    wording.notation = caption_notation(scene, wording.notation.form);
    caption_say_explanation(scene, violation_explain(verdict, &wording).text);
}
