/* The chance that a knight stays on an empty board of two rows (or two columns), by a formula.
 *
 * There it can only zigzag: two of its eight leaps go to the other row, two columns left or right.
 * So it lives on a chain of squares. Each move keeps it between the rows with a chance of 1/4, and
 * is then a step to either side along the chain. On a chain of n squares, such a step multiplies
 * the wave sin((x + 1) * angle) by cos(angle), for each angle pi * m / (n + 1). Before the first
 * move the chance is 1 on every square. That is a sum of those waves, and only the few that shrink
 * the least are left at the end.
 *
 * The method in modes/ does not serve here, because the board falls into four such chains. */
#include "solver/probability/methods.h"
#include "solver/probability/scaling.h"

/* A wave is left out once it ends below e^-50 of the first. */
#define NEGLIGIBLE_LOG_DECAY 50.0

/* Short walks are left to stepping, which gives their simple fractions exactly. */
enum { MIN_MOVES = 128 };

#define WORK_PER_WAVE 600.0 /* tuned by hand */

/* cos(angle)^moves is below exp(-moves * angle^2 / 2), which gives the last angle that counts. */
static int64_t wave_count(int64_t chain_length, int64_t moves)
{
    double max_angle = sqrt(2 * NEGLIGIBLE_LOG_DECAY / (double)moves);
    int64_t lasting = (int64_t)ceil((double)(chain_length + 1) * max_angle / M_PI) + 1;
    return kn_min(lasting, chain_length / 2);
}

knight_cost kn_two_rows_cost(struct kn_walk walk, const struct kn_layout *layout)
{
    bool is_empty = layout->fold != KN_FOLD_NONE;
    if (!is_empty || !knight_board_has_knight(walk.board) || layout->height != 2 ||
        walk.moves < MIN_MOVES)
        return KN_PAST_LIMIT;
    return (knight_cost){.work =
                             WORK_PER_WAVE * (double)wave_count(layout->width / 2 + 1, walk.moves)};
}

/* The logarithm of cos(angle), accurate even where the cosine would round to 1. */
static long double log_cosine(long double angle)
{
    long double half_sine = sinl(angle / 2);
    return log1pl(-2 * half_sine * half_sine);
}

knight_status kn_by_two_rows(knight_chance *out, struct kn_walk walk, struct kn_layout layout,
                             struct kn_pacer *pacer)
{
    (void)pacer; /* a window that was cut to the walk's likely reach has under 100 waves */
    knight_square start = kn_offset(layout.window.corner, walk.from);
    int64_t column = layout.transposed ? start.row : start.column;
    int64_t place = column / 2, length = (layout.width - column % 2 + 1) / 2;
    long double moves = (long double)walk.moves;
    long double first_angle = acosl(-1) / (long double)(length + 1);
    long double log_first_cosine = log_cosine(first_angle);

    /* In that sum, a wave with an odd number has the factor cot(angle / 2), and the others are
     * absent. The wave at pi - angle shrinks as slowly as that at the angle, but changes sign with
     * each square and each move. */
    int twin_sign = (place + walk.moves) % 2 == 0 ? 1 : -1;
    long double sum = 0;
    for (int64_t number = 1; number <= wave_count(length, walk.moves); number++) {
        long double angle = first_angle * (long double)number, amount = 0;
        if (number % 2 == 1)
            amount += 1 / tanl(angle / 2);
        if ((length + 1 - number) % 2 == 1)
            amount += twin_sign * tanl(angle / 2);
        long double beside_first = expl(moves * (log_cosine(angle) - log_first_cosine));
        sum += amount * sinl((long double)(place + 1) * angle) * beside_first;
    }
    sum *= 2 / (long double)(length + 1); /* over a wave's squared length */
    *out = kn_chance_from_log(moves * (log_first_cosine - logl(4)) + logl(sum));
    return KNIGHT_OK;
}
