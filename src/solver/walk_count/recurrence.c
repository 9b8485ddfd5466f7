/* The count modulo a number, in time that grows with log k.
 *
 * On a graph of n nodes, the counts for 0, 1, 2, ... moves are "terms" that follow a recurrence of
 * order n: each is a fixed combination of the n before it (Cayley and Hamilton). Written as a
 * series S(x) = s0 + s1 x + s2 x^2 + ..., they are a fraction P(x) / Q(x), where Q starts with 1
 * and has degree n at most, and P has less. Two such fractions that agree on 2n terms are equal. So
 * a sweep gives 2n terms, find_denominator() fits a Q to them, and find_term() gets the one that is
 * wanted.
 *
 * Where moves change colour only every other term is needed, and those have half the order. */
#include <assert.h>
#include <string.h>

#include "solver/walk_count/methods.h"

/* The cost model, tuned by hand. */
#define WORK_PER_PRODUCT 0.45
#define WORK_PER_MIXED_PAIR 4.0
#define WORK_PER_GCD 250.0

/* A product of two remainders is under 2^106, so 128 bits hold the sum of up to 2^22 of them. */
enum { MAX_ORDER = 1 << 21 };

/* a[0] b[0] + a[1] b[-1] + a[2] b[-2] + ..., which is one coefficient of a product. */
static uint64_t convolve(const uint64_t *a, const uint64_t *b, size_t count, uint64_t modulus)
{
    kn_uint128 sum = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        sum += (kn_uint128)a[i] * *(b - i);
    return (uint64_t)(sum % modulus);
}

/* A number to multiply many others by. `ratio` is it over the modulus, times 2^64, which gives each
 * product's quotient to within 1 with no division (Shoup's method). */
struct factor {
    uint64_t value, ratio;
};

/* The number must be from -modulus to modulus. */
static struct factor factor_of(int64_t number, uint64_t modulus)
{
    uint64_t value = (uint64_t)(number + (int64_t)modulus) % modulus;
    return (struct factor){value, (uint64_t)(((kn_uint128)value << 64) / modulus)};
}

/* a x + b y, as a remainder. The high bits that the products lose cancel. */
static inline uint64_t combine(struct factor a, uint64_t x, struct factor b, uint64_t y,
                               uint64_t modulus)
{
    uint64_t quotient =
        (uint64_t)((kn_uint128)a.ratio * x >> 64) + (uint64_t)((kn_uint128)b.ratio * y >> 64);
    uint64_t rest = a.value * x + b.value * y - quotient * modulus; /* under 4 times the modulus */
    rest -= rest >= 2 * modulus ? 2 * modulus : 0;
    return rest >= modulus ? rest - modulus : rest;
}

/* Fitting Q is the method of Berlekamp and Massey. That divides, so it needs a prime modulus. Here
 * Euclid's algorithm takes the place of division, which serves any modulus, as in the method of
 * Reeds and Sloane.
 *
 * A "rule" is a polynomial that fits the terms so far: its product with S has no term from x^length
 * on. Two numbers say what a rule is good for: its first coefficient, which must in the end be 1,
 * and its "miss", the next term of that product, which must be made 0. Sums of rules are rules. And
 * one that misses, multiplied by x, fits one term more and then misses by as much.
 *
 * So for each new term, the rules are taken from the shortest up. Each is mixed with a "pivot"
 * until the pivot has the greatest common divisor of their misses, and the rule has none. Then it
 * is mixed with a second pivot in the same way, by their first coefficients. A pivot is kept for
 * the next term each time that its number falls. That can happen once for each prime factor of the
 * modulus, and for a prime these are the usual two polynomials. */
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
    struct rule pivots[2];
    knight_area *area;
    struct kn_pacer pacer;
};

static void clear_rule(struct rule *rule)
{
    memset(rule->words, 0, (FIRST + rule->length + 1) * sizeof *rule->words);
    rule->length = 0;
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

/* Runs Euclid's algorithm on one number of the rule and that of a pivot, which is no longer, and
 * mixes the two as it does the numbers. A pivot's 0 stands for the modulus. True if the pivot has
 * changed. */
static bool mix(struct rule *pivot, struct rule *rule, size_t number, uint64_t modulus)
{
    if (rule->words[number] == 0)
        return false;

    /* Each is a number, and how many of the pivot and of the rule make it. */
    struct mixture {
        int64_t number, pivots, rules;
    } kept = {(int64_t)(pivot->words[number] ? pivot->words[number] : modulus), 1, 0},
      rest = {(int64_t)rule->words[number], 0, 1};
    for (;;) {
        int64_t times = rest.number / kept.number;
        rest = (struct mixture){rest.number - times * kept.number,
                                rest.pivots - times * kept.pivots, rest.rules - times * kept.rules};
        if (rest.number == 0)
            break;
        const struct mixture smaller = rest;
        rest = kept;
        kept = smaller;
    }

    const struct factor a = factor_of(kept.pivots, modulus), b = factor_of(kept.rules, modulus),
                        c = factor_of(rest.pivots, modulus), d = factor_of(rest.rules, modulus);
    uint64_t *xs = pivot->words, *ys = rule->words;
    for (size_t i = 0, count = FIRST + rule->length + 1; i < count; i++) {
        const uint64_t x = xs[i], y = ys[i];
        xs[i] = combine(a, x, b, y, modulus);
        ys[i] = combine(c, x, d, y, modulus);
    }
    if (kept.rules != 0)
        pivot->length = rule->length;
    return kept.rules != 0;
}

static double work_per_rule(double length)
{
    return 2 * WORK_PER_GCD + (WORK_PER_PRODUCT + 2 * WORK_PER_MIXED_PAIR) * length;
}

/* Turns rules that fit the terms before `term` into those that fit it too, and uses up the first.
 */
static knight_status fit_term(struct rules *next, struct rules *rules, const uint64_t *term,
                              struct fitting *fitting)
{
    struct rule *pivots = fitting->pivots;
    clear_rule(&pivots[MISS]);
    clear_rule(&pivots[FIRST]);
    next->count = 0;
    for (struct rule *rule = rules->list; rule < rules->list + rules->count; rule++) {
        if (rule->words[FIRST] != 0) /* otherwise it was multiplied by x, and its miss is known */
            rule->words[MISS] =
                convolve(rule->words + FIRST, term, rule->length + 1, fitting->modulus);
        if (mix(&pivots[MISS], rule, MISS, fitting->modulus) &&
            !keep_rule(next, pivots[MISS], 1, fitting))
            return KNIGHT_NO_MEMORY;
        if (mix(&pivots[FIRST], rule, FIRST, fitting->modulus) &&
            !keep_rule(next, pivots[FIRST], 0, fitting))
            return KNIGHT_NO_MEMORY;
        if (kn_pacer_should_stop(&fitting->pacer, work_per_rule((double)rule->length)))
            return KNIGHT_STOPPED;
    }
    return KNIGHT_OK;
}

/* Gives the shortest rule that starts with 1, from twice as many terms as the order. */
static knight_status find_denominator(struct rule *out, const uint64_t *terms,
                                      struct fitting *fitting)
{
    /* With no terms, 1 is a rule. So is 0, if P is -1: that has length 1, and misses by 1. */
    struct rules rules[2] = {{.count = 0}, {.count = 0}};
    if (!init_rule(&fitting->pivots[MISS], fitting) ||
        !init_rule(&fitting->pivots[FIRST], fitting) ||
        !keep_rule(&rules[0], (struct rule){(uint64_t[]){[FIRST] = 1}, 0}, 0, fitting) ||
        !keep_rule(&rules[0], (struct rule){(uint64_t[]){[MISS] = 1, 0}, 0}, 1, fitting))
        return KNIGHT_NO_MEMORY;
    knight_status status = KNIGHT_OK;
    for (size_t i = 0; i < 2 * fitting->order && status == KNIGHT_OK; i++)
        status = fit_term(&rules[(i + 1) % 2], &rules[i % 2], terms + i, fitting);
    *out = fitting->pivots[FIRST];
    assert(status != KNIGHT_OK || out->words[FIRST] == 1);
    return status;
}

/* Polynomials with `size` coefficients each. */
struct product {
    const uint64_t *a, *b;
    size_t size;
    uint64_t modulus;
};

/* Fills `count` numbers with the coefficients of x^first, x^(first + step) and so on. */
static knight_status multiply(uint64_t *out, size_t count, struct product product, size_t first,
                              size_t step, struct kn_pacer *pacer)
{
    for (size_t i = 0, power = first; i < count; i++, power += step) {
        const size_t high = power < product.size ? power : product.size - 1, low = power - high;
        const size_t terms = low <= high ? high - low + 1 : 0;
        out[i] = convolve(product.a + low, product.b + high, terms, product.modulus);
        if (kn_pacer_should_stop(pacer, WORK_PER_PRODUCT * (double)terms))
            return KNIGHT_STOPPED;
    }
    return KNIGHT_OK;
}

/* The method of Bostan and Mori. Multiplying P and Q by Q(-x) leaves only even powers in Q. Then
 * only the even powers of P matter to an even index, and the odd ones to an odd index. So all the
 * powers and the index can be halved, until the index is 0. `q` is used up. */
static knight_status find_term(uint64_t *out, int64_t index, const uint64_t *terms,
                               struct rule q_rule, struct fitting *fitting)
{
    struct kn_pacer *pacer = &fitting->pacer;
    const uint64_t modulus = fitting->modulus;
    size_t size = q_rule.length + 1;
    uint64_t *q = q_rule.words + FIRST, *p = knight_area_take(fitting->area, size, 3 * sizeof *p);
    if (!p)
        return KNIGHT_NO_MEMORY;
    uint64_t *q_of_minus_x = p + size, *spare = q_of_minus_x + size;
    knight_status status =
        multiply(p, size, (struct product){q, terms, size, modulus}, 0, 1, pacer);
    for (; index > 0 && status == KNIGHT_OK; index /= 2) {
        for (size_t i = 0; i < size; i++)
            q_of_minus_x[i] = i % 2 == 0 ? q[i] : modulus - q[i];

        /* Powers above the index can no longer matter. */
        const size_t next_size = (size_t)kn_min((int64_t)size, index / 2 + 1);
        status = multiply(spare, next_size, (struct product){p, q_of_minus_x, size, modulus},
                          (size_t)index % 2, 2, pacer);
        if (status == KNIGHT_OK) /* over P, which has been used */
            status = multiply(p, next_size, (struct product){q, q_of_minus_x, size, modulus}, 0, 2,
                              pacer);
        uint64_t *old_q = q;
        q = p;
        p = spare;
        spare = old_q;
        size = next_size;
    }
    *out = p[0];
    return status;
}

/* Small primes, each as often as it divides the modulus, and one for what is left. A larger prime
 * so seldom divides a miss that it costs nothing more. */
static double count_prime_factors(uint64_t modulus)
{
    enum { LARGEST_SMALL_PRIME = 13 };
    int count = 0;
    for (uint64_t divisor = 2; divisor <= LARGEST_SMALL_PRIME; divisor++)
        for (; modulus % divisor == 0; modulus /= divisor)
            count++;
    return count + (modulus > 1);
}

knight_cost kn_recurrence_cost(double order, int64_t moves, uint64_t modulus)
{
    if (order > (double)MAX_ORDER)
        return KN_PAST_LIMIT;
    double rules = 1 + count_prime_factors(modulus);
    double halvings = ilogb((double)moves / order + 1) + 1;
    return (knight_cost){2 * order * rules * work_per_rule(order / 2) +
                             halvings * order * (order * WORK_PER_PRODUCT + 50),
                         (4 * rules + 8) * sizeof(uint64_t) * (order + 16)};
}

/* The smaller colour's nodes, and one more, bound the order of every other term. */
static size_t order_of(const struct kn_graph *graph)
{
    size_t count = graph->set.count, odd = 0;
    for (size_t node = 0; node < count; node++)
        odd += (size_t)kn_colour_of(graph, node);
    return graph->is_bipartite ? (odd < count - odd ? odd : count - odd) + 1 : count;
}

/* Fills in how many times each node's number goes into the count. */
static void weigh_nodes(uint64_t *weights, const struct kn_count_sweep *sweep,
                        const struct kn_count_plan *plan)
{
    const struct kn_side *side = sweep->side;
    knight_square images[KN_MAX_IMAGES];
    const size_t only = plan->end ? kn_side_node(&sweep->graph, side, *plan->end) : 0;
    for (size_t node = 0; node < sweep->graph.set.count; node++)
        weights[node] = side->start
                            ? node == only
                            : kn_list_images(images, &side->folded, sweep->graph.set.squares[node]);
}

/* The count for the moves that the sweep has made. */
static uint64_t read_term(const struct kn_count_sweep *sweep, const uint64_t *weights)
{
    kn_uint128 sum = 0;
    for (size_t node = 0; node < sweep->graph.set.count; node++) {
        const uint64_t *row =
            weights[node] ? kn_count_sweep_row(sweep, node, sweep->moves_made) : NULL;
        if (row)
            sum += (kn_uint128)weights[node] * *row;
    }
    return (uint64_t)(sum % sweep->numbers.modulus);
}

knight_status kn_count_by_recurrence(struct kn_big total, const struct kn_count_plan *plan,
                                     knight_area *area)
{
    struct kn_count_sweep sweep;
    knight_status status = kn_count_sweep_init(&sweep, &plan->sides[0], plan->modulus, area);
    if (status != KNIGHT_OK)
        return status;
    struct fitting fitting = {plan->modulus, order_of(&sweep.graph), .area = area,
                              .pacer = {area->context}};
    uint64_t *terms = kn_take_zeroed(area, fitting.order, 2 * sizeof *terms, &status);
    uint64_t *weights = kn_take_zeroed(area, sweep.graph.set.count, sizeof *weights, &status);
    if (status != KNIGHT_OK)
        return status;
    weigh_nodes(weights, &sweep, plan);
    const int64_t moves_per_term = sweep.graph.is_bipartite ? 2 : 1;
    for (size_t i = 0; i < 2 * fitting.order && status == KNIGHT_OK; i++) {
        status =
            kn_count_sweep_to(&sweep, plan->moves % moves_per_term + (int64_t)i * moves_per_term);
        terms[i] = read_term(&sweep, weights);
    }
    struct rule q;
    if (status == KNIGHT_OK)
        status = find_denominator(&q, terms, &fitting);
    if (status == KNIGHT_OK)
        status = find_term(total.limbs, plan->moves / moves_per_term, terms, q, &fitting);
    return status;
}
