#include "api/routes/no_tour.h"

#include <assert.h>
#include <inttypes.h>

#include "api/json/write.h"

/* How the answer gives each proof that there is no tour. */
static const struct {
    const char *code;
    bool names_square; /* its explanation is about the proof's `square` */
} reasons[] = {
    [KNIGHT_PROOF_COLOUR_COUNT] = {"colour_count", false},
    [KNIGHT_PROOF_END_COLOUR] = {"colour_count", true},
    [KNIGHT_PROOF_DISCONNECTED] = {"disconnected", true},
    [KNIGHT_PROOF_DEAD_END] = {"dead_end", true},
    [KNIGHT_PROOF_END_NOT_LEFT] = {"dead_end", true},
    [KNIGHT_PROOF_NO_WAY_BACK] = {"dead_end", false},
    [KNIGHT_PROOF_MUST_CLOSE] = {"dead_end", false},
    [KNIGHT_PROOF_NO_TOUR] = {"theorem", false},
    [KNIGHT_PROOF_NO_CLOSED_TOUR] = {"theorem", false},
    [KNIGHT_PROOF_INNER_START] = {"theorem", true},
    [KNIGHT_PROOF_OUTER_LINES] = {"theorem", false},
    [KNIGHT_PROOF_EXHAUSTED] = {"exhausted", false},
};

/* How many of the piece's leaps go to the other colour of a chessboard. */
static int count_colour_changes(const knight_board *board)
{
    int count = 0;
    for (int i = 0; i < board->leap_count; i++) {
        knight_square leap = knight_board_leap(board, i);
        count += (leap.row + leap.column) % 2 != 0;
    }
    return count;
}

/* Begins a sentence. A piece such as the ferz keeps to one colour of the chessboard, but its moves
 * still alternate between two sets of squares. */
static void explain_alternation(struct explanation *out, const knight_board *board)
{
    if (count_colour_changes(board) < board->leap_count)
        explanation_add(out,
                        "The squares can be given two colours so that every move changes colour");
    else
        explanation_add(out, "Every move changes colour");
}

static void explain_colours(struct explanation *out, const struct no_tour *no_tour)
{
    const knight_board *board = no_tour->board;
    const int64_t *colours = no_tour->tour.colours;
    explain_alternation(out, board);
    int64_t open = knight_board_count_open(board);
    if (no_tour->wish.closed && open % 2 == 1) {
        explanation_add(
            out,
            ", so a closed tour has an even number of squares, but this board has %" PRId64 ".",
            open);
        return;
    }
    bool has_moved = no_tour->wish.count > 1;
    const char *colour = no_tour->wish.end ? "the end's colour" : "one colour";
    if (no_tour->wish.count > 0)
        colour = "the piece's colour";
    explanation_add(out,
                    ", so a tour needs as many squares of its first colour as of the other, or one "
                    "more. Of the %s, %" PRId64 " have %s and %" PRId64 " the other.",
                    has_moved ? "squares left, the current one included" : "open squares",
                    colours[0], colour, colours[1]);
}

static void explain_end_colour(struct explanation *out, const struct no_tour *no_tour,
                               const char *square)
{
    explain_alternation(out, no_tour->board);
    explanation_add(out,
                    ", so the start and the number of squares decide the colour of the last one. "
                    "%s has the other.",
                    square);
}

/* Whether there are open squares of each colour of the chessboard. */
static bool has_both_colours(const knight_board *board)
{
    bool has_colour[2] = {false, false};
    for (knight_square square = {0, 0}; square.row < board->rows; square.row++) {
        for (square.column = 0; square.column < board->columns; square.column++) {
            has_colour[(square.row + square.column) % 2] |= knight_board_is_open(board, square);
            if (has_colour[0] && has_colour[1])
                return true;
        }
    }
    return false;
}

static void explain_disconnected(struct explanation *out, const struct no_tour *no_tour,
                                 const char *square)
{
    const char *origin = no_tour->wish.end ? "the tour's end" : "the first open square";
    if (no_tour->wish.count > 0)
        origin = "where the piece stands";
    explanation_add(out, "No sequence of moves over the squares to be visited reaches %s from %s.",
                    square, origin);
    const knight_board *board = no_tour->board;
    bool keeps_to_one_colour = count_colour_changes(board) == 0 && has_both_colours(board);
    if (keeps_to_one_colour)
        explanation_add(out, " This piece keeps to one colour of the board.");

    /* A list of leaps can miss squares in many other ways. But once the piece has moved, its own
     * trail may be what cuts the square off. */
    if (keeps_to_one_colour || (!knight_board_has_leaper(board) && no_tour->wish.count <= 1))
        explanation_advise(out, CURE_REACHABLE);
}

static void explain_end_not_left(struct explanation *out, const struct no_tour *no_tour,
                                 const char *square)
{
    explanation_add(out, "The tour cannot end on %s: ", square);
    if (knight_board_is_blocked(no_tour->board, no_tour->tour.square)) {
        explanation_add(out, "it is blocked%s.",
                        no_tour->is_reachable_part ? " or out of reach" : "");
        return;
    }
    explanation_add(out, "the piece has been there already, and must move on.");
    if (knight_square_equals(no_tour->tour.square, no_tour->wish.beginning[0]))
        explanation_advise(out, CURE_CLOSED);
}

/* Why the tour cannot be closed, or cannot be open, whichever was asked. */
static void explain_closing(struct explanation *out, knight_tour_wish wish)
{
    if (wish.closed)
        explanation_add(out, "The tour cannot close: %s one move from its start.",
                        wish.end ? "the end that was asked for is not"
                                 : "no square that it could still end on is");
    else
        explanation_add(out, "The tour cannot be open: %s one move from its start.",
                        wish.end ? "the end that was asked for is"
                                 : "wherever it could end, that is");
}

/* Unless names were asked for, a square is written in both ways, since all senders share the cached
 * answer, however they wrote theirs. */
static struct explanation explain(const struct no_tour *no_tour)
{
    assert(no_tour->tour.proof != KNIGHT_PROOF_NONE);
    const knight_board *board = no_tour->board;
    struct notation notation = no_tour->notation;
    if (notation.form == SQUARE_AS_PAIR)
        notation.form = SQUARE_AS_NAME_AND_PAIR;
    struct square_text square = square_format(board, no_tour->tour.square, notation);
    bool has_moved = no_tour->wish.count > 1;
    struct explanation out = {0};
    switch (no_tour->tour.proof) {
    case KNIGHT_PROOF_COLOUR_COUNT:
        explain_colours(&out, no_tour);
        break;
    case KNIGHT_PROOF_DISCONNECTED:
        explain_disconnected(&out, no_tour, square.text);
        break;
    case KNIGHT_PROOF_END_COLOUR:
        explain_end_colour(&out, no_tour, square.text);
        break;
    case KNIGHT_PROOF_END_NOT_LEFT:
        explain_end_not_left(&out, no_tour, square.text);
        break;
    case KNIGHT_PROOF_NO_WAY_BACK:
    case KNIGHT_PROOF_MUST_CLOSE:
        explain_closing(&out, no_tour->wish);
        break;
    case KNIGHT_PROOF_DEAD_END:
        explanation_add(&out,
                        "%s is a dead end: the tour cannot both enter and leave it, and cannot end "
                        "there either.",
                        square.text);
        break;
    case KNIGHT_PROOF_NO_TOUR:
        explanation_add(&out,
                        "A knight has no tour of %" PRId64 "x%" PRId64 ". It has one on every "
                        "rectangle but those 1 or 2 wide, 3x3, 3x5, 3x6 and 4x4.",
                        board->rows, board->columns);
        break;
    case KNIGHT_PROOF_NO_CLOSED_TOUR:
        explanation_add(&out,
                        "A knight has no closed tour of %" PRId64 "x%" PRId64 ". By Schwenk's "
                        "theorem there is none on a board 1, 2 or 4 wide, nor on 3x6 or 3x8.",
                        board->rows, board->columns);
        break;
    case KNIGHT_PROOF_INNER_START:
        explanation_add(&out,
                        "On a board 4 wide, every tour starts and ends on one of the two outer "
                        "lines, and %s is on an inner one.",
                        square.text);
        break;
    case KNIGHT_PROOF_OUTER_LINES:
        explanation_add(&out,
                        "On a board 4 wide, every move from the two outer lines lands on the two "
                        "inner ones. With %" PRId64 " outer and %" PRId64
                        " inner squares to visit, %s",
                        no_tour->tour.colours[0], no_tour->tour.colours[1],
                        no_tour->tour.colours[0] > no_tour->tour.colours[1] + 1
                            ? "there are too few inner ones to come between the outer ones."
                            : "this tour would have to alternate between them. It alternates "
                              "colours too, so it would miss some.");
        break;
    default:
        explanation_add(&out, "A complete search ruled out every way to %s.",
                        has_moved ? "go on from these moves" : "make this tour");
    }
    return out;
}

void no_tour_write_json(struct buffer *out, const struct no_tour *no_tour)
{
    json_open(out, "reason", '{');
    json_string(out, "code", reasons[no_tour->tour.proof].code);
    explanation_write_json(out, explain(no_tour));
    if (reasons[no_tour->tour.proof].names_square)
        json_square(out, "square", no_tour->tour.square, no_tour->board, no_tour->notation);
    json_close(out, '}');
}

static const char *name_of_wish(const knight_tour_wish *wish)
{
    if (wish->count > 0 || wish->end)
        return "such tour";
    if (wish->closed)
        return "closed tour";
    return wish->open ? "open tour" : "tour";
}

void no_tour_draw(struct scene *scene, const struct no_tour *no_tour)
{
    const knight_tour_wish *wish = &no_tour->wish;
    const knight_square *cursor = wish->beginning;
    if (wish->count > 0) {
        scene_add_list(scene, knight_stream_array(&cursor, wish->count), 0, wish->count);
        scene_mark(scene, wish->beginning[0], MARK_START);
    }
    if (wish->end)
        scene_mark(scene, *wish->end, MARK_TARGET);
    if (reasons[no_tour->tour.proof].names_square)
        scene_mark(scene, no_tour->tour.square, MARK_FAULT);
    scene->meanings[MARK_TARGET] = "end that was asked for";
    scene->meanings[MARK_FAULT] = "square in question";
    scene_say(scene, "There is no %s: ", name_of_wish(wish));
    struct no_tour as_drawn = *no_tour;
    as_drawn.notation = caption_notation(scene, SQUARE_AS_PAIR);
    caption_say_explanation(scene, explain(&as_drawn).text);
}
