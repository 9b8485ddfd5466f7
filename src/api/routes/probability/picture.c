/* The matrix comes as logarithms, whatever "scale" says, so that the map survives underflow. */
#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "api/routes/probability/probability.h"
#include "picture/heat.h"

/* Rounding can make a logarithm 0 when the chance is not quite 1, and the reverse. A picture takes
 * 0 for certainty, so this settles it. */
static double settle_certainty(double log10_chance, bool is_certain)
{
    if (is_certain)
        return 0;
    return log10_chance >= 0 ? -DBL_MIN : log10_chance;
}

/* For each square, the most moves that the piece is sure to survive. Null after a failure. */
static const int32_t *find_safe_moves(struct scene *scene, const knight_board *board)
{
    int32_t *safe_moves =
        scene_take(scene, (size_t)(board->rows * board->columns), sizeof(int32_t));
    if (safe_moves)
        scene->status = knight_safe_moves(safe_moves, board, scene->memory.context);
    return scene->status == KNIGHT_OK ? safe_moves : NULL;
}

static void fill_map(struct scene *scene, const struct probability_result *result,
                     const int32_t *safe_moves)
{
    int64_t columns = result->board->columns;
    for (int64_t row = 0; row < result->board->rows && may_build_row(scene, row); row++) {
        for (int64_t i = row * columns; i < (row + 1) * columns; i++) {
            scene->cells[i].value =
                result->distribution
                    ? result->distribution[i]
                    : settle_certainty(result->by_start[i], safe_moves[i] >= result->moves);
        }
    }
}

static const char *title_of(const struct probability_result *result)
{
    if (result->shows_logarithms)
        return result->distribution ? "log10 of the chance of ending on each square"
                                    : "log10 of the chance of staying on, by start";
    return result->distribution ? "Chance of ending on each square"
                                : "Chance of staying on, from each start";
}

static void say_answer(struct scene *scene, const struct probability_result *result, double answer)
{
    const struct chance_style *style = &scene->heat.style;
    scene_say(scene, "The chance that the %s on %s stays on the board for %" PRId64 " move%s is %s",
              piece_name(result->board).text,
              caption_square(scene, result->board, result->from).text, result->moves,
              plural(result->moves), chance_in_words(answer).text);
    if (result->shows_logarithms && answer >= CHANCE_MIN_LOG10_WITH_DIGITS)
        scene_say(scene, " (log10: %s)", chance_on_map(style, answer).text);
    scene_say(scene, ".");
}

bool probability_draw(struct call *call, const void *untyped_question, const void *untyped_result,
                      struct scene *scene)
{
    (void)untyped_question;
    const struct probability_result *result = untyped_result;
    picture_show_board(scene, result->board, MARK_BLOCKED);
    const int32_t *safe_moves = find_safe_moves(scene, result->board);
    if (!safe_moves)
        return check_status(&call->problem, scene->status);
    int64_t start = result->from.row * result->board->columns + result->from.column;
    double answer = settle_certainty(result->chance.log10, safe_moves[start] >= result->moves);
    fill_map(scene, result, safe_moves);

    /* The matrix may give 0 for a chance that is tiny beside its largest. The answer does not. */
    if (result->by_start && isinf(result->by_start[start]))
        scene->cells[start].value = answer;
    scene_mark(scene, result->from, MARK_START);
    heat_show_chances(scene, title_of(result), result->shows_logarithms);
    say_answer(scene, result, answer);
    return true;
}
