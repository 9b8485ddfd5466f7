/* Writes chances for people. They come as logarithms to base 10, since they may be far too small
 * for a double. Exactly 0 means certain, and minus infinity means impossible.
 *
 * The explorer writes them in the same way, in web/chances.js, and its tests compare the two. */
#ifndef PICTURE_CHANCE_H
#define PICTURE_CHANCE_H

#include <stdbool.h>

/* Below this, the error that a solver allows in a logarithm could show in the chance's first three
 * digits. Only its power of ten is then given. */
#define CHANCE_MIN_LOG10_WITH_DIGITS (-1e5)

/* A map writes all its chances in one style. */
struct chance_style {
    bool is_percent;     /* otherwise they are multiples of a power of ten */
    bool is_logarithmic; /* the map shows the logarithms themselves */
    double log10_unit;   /* what a 1 on the map stands for */
    int max_decimals;
};

struct short_text {
    char text[80];
};

/* Chooses the style that suits the largest chance on the map. */
struct chance_style chance_choose_style(double largest, bool is_logarithmic);

/* The number that the map shows for a chance. */
double chance_in_units(const struct chance_style *style, double log10_chance);

/* That number as text, such as "6.25" or "<0.01". It is "0" only for what is impossible, and never
 * rounds up to certainty. */
struct short_text chance_on_map(const struct chance_style *style, double log10_chance);

/* What follows such a number to make it a chance: "%", " × 10^-12", or nothing. */
struct short_text chance_unit(const struct chance_style *style);

struct short_text text_with_unit(struct short_text number, struct short_text unit);

/* For a sentence: "6.25%", "over 99.9%", "3.21 × 10^-12" or "about 10^-1234567". */
struct short_text chance_in_words(double log10_chance);

#endif
