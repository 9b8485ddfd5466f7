#include "api/routes/puzzle/puzzle.h"

#include <inttypes.h>

bool puzzle_prepare(struct call *call, bool closed, bool open, int64_t grid_count)
{
    const knight_board *board = &call->board;
    if (!tour_demands_prepare(call, &(struct tour_demands){.closed = closed, .open = open}))
        return false;
    if (knight_board_count_open(board) > KNIGHT_MAX_PUZZLE_SQUARES)
        return refuse(&call->problem, PROBLEM_TOO_LARGE, call->sized_by,
                      "A puzzle can have up to %d open squares, as 12x12 does, but this board has "
                      "%" PRId64 ".",
                      KNIGHT_MAX_PUZZLE_SQUARES, knight_board_count_open(board));
    call->cost = knight_puzzle_cost(board);
    call->cost.bytes += (double)(grid_count * board->rows * board->columns) * sizeof(int32_t);
    picture_add_cost(call, board->rows, board->columns, 0);
    call->cacheable = true;
    return check_picture_fits(call, board->rows, board->columns);
}

void puzzle_draw(struct scene *scene, const knight_board *board, const int32_t *clues,
                 const int32_t *numbers)
{
    picture_show_board(scene, board, MARK_HOLE);
    scene->is_puzzle = true;
    scene->clues = clues;
    if (numbers)
        scene_add_grid(scene, numbers, 0, 0);
}

void puzzle_say_tour(struct scene *scene, const knight_board *board, bool closed, bool open)
{
    scene_say(scene, "%s%s's tour of the %" PRId64 "x%" PRId64 " board",
              closed ? "closed "
              : open ? "open "
                     : "",
              piece_name(board).text, board->rows, board->columns);
}

void puzzle_draw_sheet(struct scene *scene, const struct call *call, const int32_t *clues,
                       int first, bool closed, bool open)
{
    puzzle_draw(scene, &call->board, clues, clues);
    scene_say(scene, "Fill in the ");
    puzzle_say_tour(scene, &call->board, closed, open);
    scene_say(scene, ", from %d to %" PRId64 ".", first,
              first + knight_board_count_open(&call->board) - 1);

    /* A printed sheet must explain itself, but the caption of a text must stay one line. */
    if (call->format != FORMAT_SVG)
        return;
    scene_say(scene, " Each number is one move from the one before");
    if (closed || open)
        scene_say(scene, ", %s %d is %sone move from the last", closed ? "and" : "but", first,
                  closed ? "" : "not ");
    scene_say(scene, ".");
}

static void explain_only_square(struct explanation *out, const knight_hint *hint,
                                const char *square)
{
    const int32_t *clues = hint->clues, *moves = hint->moves;
    explanation_add(out, "Only %s is ", square);
    if (moves[0] == 1 && moves[1] == 1) {
        explanation_add(out, "a move from both %d and %d", clues[0], clues[1]);
    } else {
        for (int side = 0; side < 2; side++) {
            const char *joint = side == 1 && moves[0] > 0 ? " and " : "";
            if (moves[side] == 1)
                explanation_add(out, "%sa move from %d", joint, clues[side]);
            else if (moves[side] > 1)
                explanation_add(out, "%s%d moves from %d", joint, moves[side], clues[side]);
        }
    }
    explanation_add(out, "%s, so %d goes there.",
                    moves[0] > 1 || moves[1] > 1 ? ", landing only on empty squares"
                                                 : " and still empty",
                    hint->number);
}

struct explanation hint_explain(const knight_hint *hint, const knight_board *board,
                                struct notation notation)
{
    const struct square_text square = square_format(board, hint->square, notation);
    struct explanation out = {0};
    switch (hint->reason) {
    case KNIGHT_REASON_ONLY_SQUARE:
        explain_only_square(&out, hint, square.text);
        break;
    case KNIGHT_REASON_TWO_WAYS:
        explanation_add(&out,
                        "The only ways left in and out of %s are %s and %s, so it comes right %s "
                        "the %d, and %d goes there.",
                        square.text, square_format(board, hint->ways[0], notation).text,
                        square_format(board, hint->ways[1], notation).text,
                        hint->moves[0] > 0 ? "after" : "before", hint->clues[hint->moves[0] == 0],
                        hint->number);
        break;
    case KNIGHT_REASON_ONLY_NUMBER:
        explanation_add(&out,
                        "Only %d can land on %s. For each other missing number, that square is not "
                        "the right number of moves from the nearest clues.",
                        hint->number, square.text);
        break;
    default:
        explanation_add(&out,
                        "This takes trial and error: %d can reach %d squares, but on any but "
                        "%s the tour cannot be finished.",
                        hint->number, hint->choices, square.text);
    }
    if ((hint->moves[0] > 0 && hint->clues[0] > hint->number) ||
        (hint->moves[1] > 0 && hint->clues[1] < hint->number))
        explanation_add(&out, " The tour is closed, so the first number follows the last.");
    return out;
}
