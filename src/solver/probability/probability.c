/* The chance of staying: settles the plain cases, cuts the board down to the part that matters,
 * and tries the methods from the cheapest up. */
#include <string.h>

#include "solver/probability/methods.h"

enum {
    METHODS = 3,
    NOT_WORTH_CHOOSING = 50000, /* less work than the other estimates could save */
    EXTRA_RARITY = 10, /* among blocked squares, a guess at how much smaller the chance is */
};

struct attempt {
    kn_method *solve;
    knight_cost cost;
};

struct plan {
    struct kn_sheet sheet;
    double neglected; /* the natural logarithm of what cutting the board may have lost */
    struct attempt attempts[METHODS];
};

static bool is_settled(knight_chance *out, struct kn_walk walk)
{
    bool safe = kn_walk_is_safe(walk);
    *out = safe ? (knight_chance){1, 0} : (knight_chance){0, -INFINITY};
    return safe || !kn_board_can_move(walk.board, walk.from);
}

/* `rarity` is for a window with blocked squares in it, where the loss has only an absolute bound.
 */
static struct plan make_plan(struct kn_walk walk, double rarity)
{
    struct plan plan = {.neglected = -INFINITY};
    struct kn_window window = kn_walk_likely_reach(walk, kn_walk_rarity(walk));
    if (!kn_window_is_empty(walk.board, window)) {
        window = kn_walk_likely_reach(walk, rarity);
        if (kn_window_area(window) < kn_window_area(kn_walk_reach(walk)))
            plan.neglected = 1.4 - rarity;
    }
    plan.sheet = kn_sheet_plan(walk.board, window, true);

    struct attempt *attempts = plan.attempts;
    attempts[0] = (struct attempt){kn_by_stepping, kn_stepping_cost(walk, &plan.sheet)};
    attempts[1] = (struct attempt){kn_by_spectrum, kn_spectrum_cost(walk, &plan.sheet)};
    attempts[2] = (struct attempt){kn_by_squaring, KN_PAST_LIMIT};
    if (attempts[0].cost.work > NOT_WORTH_CHOOSING)
        attempts[2].cost = kn_squaring_cost(walk, &plan.sheet);
    for (int i = 1; i < METHODS; i++) {
        for (int j = i; j > 0 && attempts[j].cost.work < attempts[j - 1].cost.work; j--) {
            struct attempt cheaper = attempts[j];
            attempts[j] = attempts[j - 1];
            attempts[j - 1] = cheaper;
        }
    }
    return plan;
}

static struct plan first_plan(struct kn_walk walk)
{
    return make_plan(walk, kn_walk_rarity(walk) + EXTRA_RARITY);
}

static knight_status try_methods(knight_chance *out, struct kn_walk walk, const struct plan *plan,
                                 struct kn_pacer *pacer)
{
    knight_status status = KNIGHT_TOO_LARGE;
    for (int i = 0; i < METHODS && status == KNIGHT_TOO_LARGE; i++) {
        /* As a last resort, stepping gets a while whatever its estimate: it often ends early. */
        struct attempt attempt = plan->attempts[i];
        bool is_gamble = attempt.cost.work > KNIGHT_MAX_WORK - pacer->spent;
        if (is_gamble && (attempt.solve != kn_by_stepping || pacer->spent == 0))
            continue;
        if (is_gamble)
            pacer->spent = fmax(pacer->spent, KN_MOST_SPENT - KNIGHT_MAX_WORK / 2);
        status = attempt.solve(out, walk, plan->sheet, pacer);
    }
    return status;
}

/* The spectral method may have to hand over, and a caller must not take that for quick. */
static knight_cost cost_of(const struct plan *plan)
{
    knight_cost cost = plan->attempts[0].cost;
    if (plan->attempts[0].solve == kn_by_spectrum && !kn_sheet_is_whole(&plan->sheet))
        cost.work = fmax(cost.work, fmin(plan->attempts[1].cost.work, KNIGHT_MAX_WORK / 1000));
    return cost;
}

/* The private part of a knight_probability_plan. It goes in and out by memcpy, since C does not
 * let an array of bytes be read as a struct. */
struct stored_plan {
    knight_status status; /* if it is not OK, the rest is unset */
    bool is_settled;      /* if so, `chance` is the answer and `plan` is unset */
    knight_chance chance;
    struct kn_walk walk;
    struct plan plan;
};

_Static_assert(sizeof(struct stored_plan) <= sizeof(((knight_probability_plan *)0)->opaque),
               "the public plan has no room for the private one");

void knight_probability_plan_init(knight_probability_plan *plan, const knight_board *board,
                                  knight_square from, int64_t moves)
{
    struct stored_plan stored;
    stored.status = kn_walk_check((struct kn_walk){board, from, moves});
    plan->cost = KN_PAST_LIMIT;
    if (stored.status == KNIGHT_OK) {
        stored.walk = (struct kn_walk){board, knight_board_fold(board, from), moves};
        stored.is_settled = is_settled(&stored.chance, stored.walk);
        if (stored.is_settled) {
            plan->cost = (knight_cost){100 + 10 * (double)board->blocked_count, 0};
        } else {
            stored.plan = first_plan(stored.walk);
            plan->cost = cost_of(&stored.plan);
        }
    }
    memcpy(plan->opaque, &stored, sizeof stored);
}

knight_status knight_probability_follow_plan(knight_chance *out,
                                             const knight_probability_plan *plan,
                                             const knight_context *context)
{
    struct stored_plan stored;
    memcpy(&stored, plan->opaque, sizeof stored);
    if (stored.status != KNIGHT_OK)
        return stored.status;
    *out = stored.chance;
    if (stored.is_settled)
        return KNIGHT_OK;
    struct kn_pacer pacer = {.context = context};
    knight_status status = try_methods(out, stored.walk, &stored.plan, &pacer);

    /* The answer on a cut board is a lower bound, which tells how wide a cut is surely enough. */
    const double margin = 26;
    if (status == KNIGHT_OK && stored.plan.neglected > out->log10 * M_LN10 - margin) {
        struct plan wider = make_plan(stored.walk, ceil(2 + margin - out->log10 * M_LN10));
        status = try_methods(out, stored.walk, &wider, &pacer);
    }
    return status;
}

knight_cost knight_probability_cost(const knight_board *board, knight_square from, int64_t moves)
{
    knight_probability_plan plan;
    knight_probability_plan_init(&plan, board, from, moves);
    return plan.cost;
}

knight_status knight_probability(knight_chance *out, const knight_board *board, knight_square from,
                                 int64_t moves, const knight_context *context)
{
    knight_probability_plan plan;
    knight_probability_plan_init(&plan, board, from, moves);
    return knight_probability_follow_plan(out, &plan, context);
}
