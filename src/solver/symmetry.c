#include "solver/symmetry.h"

#include <math.h>

#include "solver/blocked.h"

/* With more blocked squares than this, no symmetry is looked for. An estimate compares them for
 * some twenty turns, and cannot be stopped meanwhile. */
enum { MAX_COMPARED_SQUARES = 1024 };

static bool leaps_match(const knight_board *from, const knight_board *to, unsigned turn)
{
    /* An offset turns as a square does around the window that holds only [0, 0]. */
    const struct kn_window origin = {{0, 0}, 1, 1};
    for (int i = 0; i < from->leap_count && !from->is_symmetric; i++) {
        knight_square leap = knight_board_leap(from, i);
        if (!knight_board_is_leap(to, origin.corner,
                                  kn_turn_square(leap, turn, origin, origin.corner)))
            return false;
    }
    return true;
}

static bool blocked_squares_match(struct kn_figure from, struct kn_figure to, unsigned turn)
{
    struct kn_blocked_scan ours = {.board = from.board, .window = from.window};
    struct kn_blocked_scan theirs = {.board = to.board, .window = to.window};
    knight_square square, unused;

    /* The second scan keeps in step, to see that the other window has no more of them. */
    while (kn_blocked_next(&ours, &square))
        if (!kn_blocked_next(&theirs, &unused) ||
            !knight_board_is_blocked(to.board,
                                     kn_turn_square(square, turn, from.window, to.window.corner)))
            return false;
    return !kn_blocked_next(&theirs, &unused);
}

bool kn_turn_matches(struct kn_figure from, struct kn_figure to, unsigned turn)
{
    knight_square size = {from.window.rows, from.window.columns};
    if (!knight_square_equals(turn & KN_TRANSPOSE ? kn_transposed(size) : size,
                              (knight_square){to.window.rows, to.window.columns}))
        return false;
    if (from.marked &&
        !knight_square_equals(kn_turn_square(*from.marked, turn, from.window, to.window.corner),
                              *to.marked))
        return false;
    size_t blocked = from.board->blocked_count;
    return blocked <= MAX_COMPARED_SQUARES && leaps_match(from.board, to.board, turn) &&
           (blocked == 0 || blocked_squares_match(from, to, turn));
}

/* The two flips bring any square into the top left quarter, and the diagonal then keeps it there.
 * Without flips, the two diagonals cross squarely, so neither undoes the other. Either way, one
 * pass over the folds takes all of a square's images to the same one. The half turn adds nothing to
 * a mirror that the other mirrors do not, and a figure like a pinwheel is folded by that alone. */
struct kn_folded_window kn_fold_window(struct kn_figure figure)
{
    enum { HALF_TURN = KN_FLIP_ROWS | KN_FLIP_COLUMNS };
    const unsigned mirrors[] = {KN_FLIP_ROWS, KN_FLIP_COLUMNS, KN_TRANSPOSE,
                                HALF_TURN | KN_TRANSPOSE};
    struct kn_folded_window folded = {.window = figure.window};
    for (size_t i = 0; i < sizeof mirrors / sizeof *mirrors; i++)
        if (folded.fold_count < KN_MAX_FOLDS && kn_turn_matches(figure, figure, mirrors[i]))
            folded.folds[folded.fold_count++] = mirrors[i];
    if (folded.fold_count == 0 && kn_turn_matches(figure, figure, HALF_TURN))
        folded.folds[folded.fold_count++] = HALF_TURN;
    return folded;
}

double kn_folded_area(const struct kn_folded_window *folded)
{
    struct kn_window part = folded->window;
    double area = kn_window_area(part);
    for (int i = 0; i < folded->fold_count; i++) {
        if (folded->folds[i] == KN_FLIP_ROWS || folded->folds[i] == KN_FLIP_COLUMNS) {
            int64_t *side = folded->folds[i] == KN_FLIP_ROWS ? &part.rows : &part.columns;
            *side -= *side / 2;
            area = kn_window_area(part);
        } else { /* the rest come after the flips, and leave at most a diagonal in place */
            area = floor((area + (double)part.rows) / 2);
        }
    }
    return area;
}

size_t kn_list_images(knight_square out[KN_MAX_IMAGES], const struct kn_folded_window *folded,
                      knight_square square)
{
    size_t count = 1;
    out[0] = square;
    for (int fold = folded->fold_count - 1; fold >= 0; fold--) {
        for (size_t i = 0, known = count; i < known; i++) {
            knight_square image =
                kn_turn_square(out[i], folded->folds[fold], folded->window, folded->window.corner);
            if (!kn_is_among(out, count, image))
                out[count++] = image;
        }
    }
    return count;
}
