/* Finds the denominator Q of a series S = P / Q from its first terms, modulo any number.
 *
 * The usual method, Berlekamp and Massey's, divides, and so needs a prime. Here Euclid's algorithm
 * takes the place of division, much as in the method of Reeds and Sloane.
 *
 * A "rule" is a Q and a P for which Q S - P is 0 in all the terms so far. Its "length" is no less
 * than Q's degree, and more than P's. P need not be kept, since it has no power as high as the next
 * term. Two numbers say what a rule is good for: Q's first coefficient, which must in the end be 1,
 * and its "miss", the next term of Q S - P, which must be made 0. Sums of rules are rules. And one
 * that misses, multiplied by x, fits one term more, and then misses by as much as before.
 *
 * For each new term, the rules are taken from the shortest up. Each is mixed with a "pivot", which
 * starts as 0, until the pivot has the greatest common divisor of their misses and the rule has no
 * miss. Then it is mixed with a second pivot in the same way, by their first coefficients. Whenever
 * a pivot's number falls, a copy is kept for the next term: times x for the first pivot, and as it
 * is for the second. That can happen once for each prime factor of the modulus, so for a prime
 * these are the two polynomials of the usual method. So 10^9 takes five to ten times as long as a
 * prime, and 2^52 ten to thirty times.
 *
 * Mixing loses nothing: any two numbers that some rule of a given length has, some sum of the kept
 * rules up to that length has too. The true Q starts with 1, and is no longer than the order. So
 * longer rules are never needed, and the second pivot always comes down to 1. */
#include <assert.h>
#include <string.h>

#include "solver/walk_count/methods.h"

/* The cost of one rule for one term, tuned by hand. */
#define WORK_PER_RULE 400.0
#define WORK_PER_COEFFICIENT 7.0

/* Takes the modulus off if it can. Otherwise the difference wraps round to a larger number.
 * Choosing the smaller keeps the compiler from making a branch, which would be guessed wrongly half
 * the time. */
static inline uint64_t reduce_once(uint64_t number, uint64_t modulus)
{
    const uint64_t less = number - modulus;
    return less < number ? less : number;
}

/* Adds `times` each number to its sum, modulo the modulus. `times` may be negative. */
static void add_multiple(uint64_t *sums, int64_t times, const uint64_t *numbers, size_t count,
                         uint64_t modulus)
{
    const uint64_t factor = (uint64_t)(times % (int64_t)modulus + (int64_t)modulus) % modulus;
    if (factor == 0)
        return;

    /* This gives each product's quotient to within 1, with no division (Shoup's method). The high
     * bits that the two products then lose are the same. */
    const uint64_t ratio = (uint64_t)(((kn_uint128)factor << 64) / modulus);
    for (size_t i = 0; i < count; i++) {
        uint64_t quotient = (uint64_t)((kn_uint128)ratio * numbers[i] >> 64);
        uint64_t sum = sums[i] + factor * numbers[i] - quotient * modulus;
        sums[i] = reduce_once(reduce_once(sum, modulus), modulus);
    }
}

struct rule {
    uint64_t *words; /* the miss, and then the coefficients. Those past the length are 0 */
    size_t length;
};

enum { MISS, FIRST }; /* a rule's two numbers, as indexes of its words */

enum { MAX_RULES = 2 * 53 }; /* a modulus has fewer than 53 prime factors */

struct rules {
    struct rule list[MAX_RULES]; /* from the shortest up */
    size_t count, allocated;     /* those after the count keep their words for later */
};

struct fitting {
    uint64_t modulus;
    size_t order; /* no longer rule is needed */
    struct rule pivots[2], spare;
    knight_area *area;
    struct kn_pacer pacer;
};

static size_t count_words(struct rule rule)
{
    return FIRST + rule.length + 1;
}

static void clear_rule(struct rule *rule)
{
    memset(rule->words, 0, count_words(*rule) * sizeof *rule->words);
    rule->length = 0;
}

static void scale_rule(struct rule *rule, int64_t times, uint64_t modulus)
{
    if (times % (int64_t)modulus == 0) /* a shortcut, which a prime takes once for each term */
        memset(rule->words, 0, count_words(*rule) * sizeof *rule->words);
    else
        add_multiple(rule->words, times - 1, rule->words, count_words(*rule), modulus);
}

static bool init_rule(struct rule *rule, const struct fitting *fitting)
{
    *rule = (struct rule){.words = knight_area_take_zeroed(
                              fitting->area, FIRST + fitting->order + 1, sizeof *rule->words)};
    return rule->words;
}

/* Adds a copy of the rule, multiplied by x^shift. False if there is no memory. */
static bool keep_rule(struct rules *rules, struct rule rule, size_t shift,
                      const struct fitting *fitting)
{
    if (rule.length + shift > fitting->order)
        return true;
    assert(rules->count < MAX_RULES);
    if (rules->count == rules->allocated && !init_rule(&rules->list[rules->allocated++], fitting))
        return false;
    struct rule copy = rules->list[rules->count];
    clear_rule(&copy);
    copy.words[MISS] = rule.words[MISS];
    memcpy(copy.words + FIRST + shift, rule.words + FIRST, (rule.length + 1) * sizeof *rule.words);
    copy.length = rule.length + shift;
    size_t at = rules->count++;
    for (; at > 0 && rules->list[at - 1].length > copy.length; at--)
        rules->list[at] = rules->list[at - 1];
    rules->list[at] = copy;
    return true;
}

/* A number, and how many of a pivot and of a rule add up to it. */
struct mixture {
    int64_t number, pivots, rules;
};

/* Euclid's algorithm. It leaves the greatest common divisor in `kept`, and 0 in `rest`. If the
 * first already divides the second, it stays as it is. */
static void run_euclid(struct mixture *kept, struct mixture *rest)
{
    for (struct mixture a = *kept, b = *rest;; a = *rest) {
        const int64_t times = b.number / a.number;
        *kept = a;
        *rest = (struct mixture){b.number - times * a.number, b.pivots - times * a.pivots,
                                 b.rules - times * a.rules};
        if (rest->number == 0)
            return;
        b = a;
    }
}

/* Runs Euclid's algorithm on one of the rule's two numbers and that of its pivot, and mixes the
 * whole of them in the same way. The pivot is not longer than the rule, and its 0 stands for the
 * modulus. True if the pivot has changed. */
static bool mix(struct rule *rule, size_t which, struct fitting *fitting)
{
    const uint64_t modulus = fitting->modulus;
    const struct rule pivot = fitting->pivots[which];
    struct mixture kept = {(int64_t)(pivot.words[which] ? pivot.words[which] : modulus), 1, 0};
    struct mixture rest = {(int64_t)rule->words[which], 0, 1};
    run_euclid(&kept, &rest);
    if (kept.rules != 0) {
        struct rule better = fitting->spare;
        clear_rule(&better);
        better.length = rule->length;
        if (kept.rules == 1) /* a shortcut, which a prime takes about twice for each term */
            memcpy(better.words, rule->words, count_words(*rule) * sizeof *rule->words);
        else
            add_multiple(better.words, kept.rules, rule->words, count_words(*rule), modulus);
        add_multiple(better.words, kept.pivots, pivot.words, count_words(pivot), modulus);
        fitting->pivots[which] = better;
        fitting->spare = pivot;
    }
    if (which == MISS) { /* after the other pivot, the rule is of no more use */
        scale_rule(rule, rest.rules, modulus);
        add_multiple(rule->words, rest.pivots, pivot.words, count_words(pivot), modulus);
    }
    return kept.rules != 0;
}

static double work_per_rule(double length)
{
    return WORK_PER_RULE + WORK_PER_COEFFICIENT * length;
}

/* Uses up the rules that fit the terms before `term`, to make those that fit it too. */
static knight_status fit_term(struct rules *next, struct rules *rules, const uint64_t *term,
                              struct fitting *fitting)
{
    struct rule *pivots = fitting->pivots;
    clear_rule(&pivots[MISS]);
    clear_rule(&pivots[FIRST]);
    next->count = 0;
    for (struct rule *rule = rules->list; rule < rules->list + rules->count; rule++) {
        if (rule->words[FIRST] != 0) /* otherwise it was multiplied by x, and its miss is known */
            rule->words[MISS] = (uint64_t)(kn_convolve(rule->words + FIRST, term, rule->length + 1,
                                                       fitting->modulus) %
                                           fitting->modulus);
        if (mix(rule, MISS, fitting) && !keep_rule(next, pivots[MISS], 1, fitting))
            return KNIGHT_NO_MEMORY;
        if (mix(rule, FIRST, fitting) && !keep_rule(next, pivots[FIRST], 0, fitting))
            return KNIGHT_NO_MEMORY;
        if (kn_pacer_should_stop(&fitting->pacer, work_per_rule((double)rule->length)))
            return KNIGHT_STOPPED;
    }
    return KNIGHT_OK;
}

knight_status kn_fit_denominator(struct kn_polynomial *out, const uint64_t *terms, size_t order,
                                 uint64_t modulus, knight_area *area)
{
    struct fitting fitting = {modulus, order, .area = area, .pacer.context = area->context};
    if (!init_rule(&fitting.pivots[MISS], &fitting) ||
        !init_rule(&fitting.pivots[FIRST], &fitting) || !init_rule(&fitting.spare, &fitting))
        return KNIGHT_NO_MEMORY;

    /* With no terms, Q = 1 is a rule. So is Q = 0, with P = -1: its length and its miss are 1. */
    struct rules rules[2] = {{.count = 0}, {.count = 0}};
    if (!keep_rule(&rules[0], (struct rule){(uint64_t[]){[FIRST] = 1}, 0}, 0, &fitting) ||
        !keep_rule(&rules[0], (struct rule){(uint64_t[]){[MISS] = 1, 0}, 0}, 1, &fitting))
        return KNIGHT_NO_MEMORY;
    knight_status status = KNIGHT_OK;
    for (size_t i = 0; i < 2 * order && status == KNIGHT_OK; i++)
        status = fit_term(&rules[(i + 1) % 2], &rules[i % 2], terms + i, &fitting);
    const struct rule best = fitting.pivots[FIRST];
    assert(status != KNIGHT_OK || best.words[FIRST] == 1);
    *out = (struct kn_polynomial){best.words + FIRST, best.length + 1};
    return status;
}

/* Counts each small prime as often as it divides the modulus, and the rest as one. A prime adds
 * rules only when it divides a miss, which a larger one than the number of terms seldom does. */
static double count_prime_factors(uint64_t modulus, double terms)
{
    enum { MAX_DIVISOR = 256 }; /* few larger factors fit in a modulus */
    int count = 0;
    for (uint64_t divisor = 2; divisor <= MAX_DIVISOR && (double)divisor <= terms; divisor++)
        for (; modulus % divisor == 0; modulus /= divisor)
            count++;
    return count + (modulus > 1);
}

knight_cost kn_fitting_cost(double order, uint64_t modulus)
{
    double rules = 1 + count_prime_factors(modulus, 2 * order);
    return (knight_cost){2 * order * rules * work_per_rule(order / 2),
                         (4 * rules + 3) * sizeof(uint64_t) * (order + 16)};
}
