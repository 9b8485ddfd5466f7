/* The picture of /walk: a heat map of where the piece is after k moves, or else in the long run. */
#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "api/routes/walk/walk.h"
#include "knight/path.h"
#include "picture/heat.h"

/* Chances are right to 1e-10. A smaller one than this has no three good digits. */
#define SMALLEST_KNOWN_CHANCE 1e-7

/* What tells a chance of 0 from one that has been rounded to 0. */
struct reach {
    const int32_t *distances;
    int64_t moves;

    /* A piece can spend any even number of spare moves by stepping to and fro. One that does not
     * change colour with each move may also be able to spend an odd number. */
    bool spends_odd_moves;
};

static bool spends_odd_moves(const struct walk_result *result, struct reach reach)
{
    for (int64_t i = 0; i < result->board->rows * result->board->columns; i++)
        if (result->distribution[i] > 0 && (reach.moves - reach.distances[i]) % 2 != 0)
            return true;
    return false;
}

/* The logarithm that a picture wants, in which 0 is certain and minus infinity impossible. */
static double chance_to_show(const struct walk_result *result, struct reach reach, int64_t cell)
{
    const double chance = result->distribution[cell];
    const int64_t spare_moves = reach.moves - reach.distances[cell];
    if (reach.distances[cell] == KNIGHT_UNREACHABLE || spare_moves < 0 ||
        (spare_moves % 2 != 0 && !reach.spends_odd_moves))
        return -INFINITY;
    return chance > 1 - SMALLEST_KNOWN_CHANCE ? 0 : log10(fmax(chance, DBL_MIN));
}

/* In the long run, each square's share is in proportion to its legal moves. */
static void fill_with_shares(struct scene *scene, const knight_board *board,
                             const int32_t *distances)
{
    int64_t all_moves = 0;
    for (int64_t row = 0, i = 0; row < board->rows && may_build_row(scene, row); row++) {
        for (int64_t column = 0; column < board->columns; column++, i++) {
            if (distances[i] == KNIGHT_UNREACHABLE)
                continue;
            int moves = knight_board_count_moves(board, (knight_square){row, column});
            scene->cells[i].value = moves;
            all_moves += moves;
        }
    }
    for (int64_t row = 0; row < board->rows && may_build_row(scene, row); row++)
        for (int64_t i = row * board->columns; i < (row + 1) * board->columns; i++)
            scene->cells[i].value = log10(scene->cells[i].value / (double)all_moves);
}

static void fill_with_chances(struct scene *scene, const struct walk_result *result,
                              struct reach reach)
{
    const int64_t columns = result->board->columns;
    for (int64_t row = 0; row < result->board->rows && may_build_row(scene, row); row++)
        for (int64_t i = row * columns; i < (row + 1) * columns; i++)
            if (!isnan(result->distribution[i]))
                scene->cells[i].value = chance_to_show(result, reach, i);
}

static void say_mean(struct scene *scene, const struct walk_question *question,
                     const struct walk_result *result)
{
    const knight_board *board = result->board;
    const double mean = round(10 * result->arrival.expected_moves) / 10;
    const struct square_text to = caption_square(scene, board, question->to.value);
    scene_say(scene, "Making legal moves at random, the %s on %s ", piece_name(board).text,
              caption_square(scene, board, question->from.value).text);
    if (isinf(mean))
        scene_say(scene, "can never reach %s", to.text);
    else if (isnan(mean))
        scene_say(scene, "wanders");
    else if (knight_square_equals(question->from.value, question->to.value))
        scene_say(scene, "takes %.15g moves on average to return", mean);
    else
        scene_say(scene, "takes %.15g move%s on average to reach %s", mean, mean == 1 ? "" : "s",
                  to.text);
}

bool walk_draw(struct call *call, const void *untyped_question, const void *untyped_result,
               struct scene *scene)
{
    const struct walk_question *question = untyped_question;
    const struct walk_result *result = untyped_result;
    const knight_board *board = result->board;
    const knight_square from = question->from.value, to = question->to.value;
    picture_show_board(scene, board, MARK_BLOCKED);
    int32_t *distances =
        scene_take(scene, (size_t)(board->rows * board->columns), sizeof *distances);
    if (distances)
        scene->status = knight_path_distances(distances, board, from, call->context);
    if (!distances || scene->status != KNIGHT_OK)
        return check_status(&call->problem, scene->status);
    scene_mark(scene, from, MARK_START);
    if (!knight_square_equals(from, to))
        scene_mark(scene, to, MARK_TARGET);
    say_mean(scene, question, result);
    if (!question->k.given) {
        fill_with_shares(scene, board, distances);
        heat_show_chances(scene, "Share of all landings in the long run", false);
        scene_say(scene, ".");
        return true;
    }

    const int64_t k = question->k.value;
    struct reach reach = {distances, k, false};
    reach.spends_odd_moves = spends_odd_moves(result, reach);
    const double answer = chance_to_show(result, reach, to.row * board->columns + to.column);
    const bool is_tiny = isfinite(answer) && result->probability < SMALLEST_KNOWN_CHANCE;
    fill_with_chances(scene, result, reach);
    heat_show_chances(scene, "Chance of ending on each square", false);
    if (!isinf(result->arrival.expected_moves))
        scene_say(scene, ", and the chance that it is on %s after %" PRId64 " move%s is %s",
                  caption_square(scene, board, to).text, k, plural(k),
                  is_tiny ? "under 0.00001%" : chance_in_words(answer).text);
    scene_say(scene, ".");
    return true;
}
