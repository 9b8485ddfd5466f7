/* Sums of very many terms from a few samples. If f is smooth, then f(0) + f(1) + ... + f(terms - 1)
 * is nearly a weighted sum of f at a dozen well-chosen points, the nodes, however many terms there
 * are. Such a choice of nodes and weights is called a (quadrature) rule. */
#ifndef SOLVER_PROBABILITY_MODES_RULE_H
#define SOLVER_PROBABILITY_MODES_RULE_H

#include <stdint.h>

enum { KN_MAX_NODES = 32 };

struct kn_rule {
    int64_t terms;
    int count;
    double nodes[KN_MAX_NODES];   /* between 0 and terms - 1, and mostly not whole numbers */
    double weights[KN_MAX_NODES]; /* all positive */
};

/* The Gauss rule with `count` nodes, which may not be more than the terms. It is exact for every
 * polynomial of a degree below 2 * count. O(count^2). */
struct kn_rule kn_gauss_rule(int64_t terms, int count);

/* The function sin(pi * (phase + step * t) / half_period) of a whole number t. Its angles are kept
 * as whole numbers, so that a billion turns cost no accuracy. */
struct kn_wave {
    int64_t phase, step, half_period;
};

double kn_wave_at(struct kn_wave wave, int64_t t);

/* Fills a weight for each of the rule's nodes, with which they sum f(t) * wave(t) instead of f(t).
 * That is exact for every polynomial of a degree below the rule's count, however fast the wave is.
 * O(count^2 * log terms). */
void kn_wave_weights(double *out, const struct kn_rule *rule, struct kn_wave wave);

#endif
