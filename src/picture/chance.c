#include "picture/chance.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    DIGITS = 3,                 /* significant ones */
    LOG10_OF_PERCENT = -2,      /* 1% is 10^-2 */
    MIN_LOG10_FOR_PERCENT = -5, /* under 0.001%, a reader would have to count zeros */
    USUAL_DECIMALS = 3,
};

/* A chance such as 3.125% comes back from its logarithm a little above or below the tie. Raising
 * every number by this factor makes them all round up. */
#define TIE_BREAKER (1 + 1e-9)

/* From here on, a number below 10 rounds to 10. */
#define ROUNDS_TO_TEN 9.995

/* The power of ten of a chance, once its digits have been rounded. */
static double exponent_of(double log10_chance)
{
    double exponent = floor(log10_chance);
    bool carries = pow(10, log10_chance - exponent) * TIE_BREAKER >= ROUNDS_TO_TEN;
    return carries ? exponent + 1 : exponent;
}

static bool is_readable_as_percent(double log10_chance)
{
    return isinf(log10_chance) || exponent_of(log10_chance) >= (double)MIN_LOG10_FOR_PERCENT;
}

/* How many decimals show the first digits of a number that has this logarithm. */
static double decimals_for(double log10_number)
{
    return fmax(0, DIGITS - 1 - floor(log10_number));
}

struct chance_style chance_choose_style(double largest, bool is_logarithmic)
{
    struct chance_style style = {.is_percent = is_readable_as_percent(largest),
                                 .is_logarithmic = is_logarithmic,
                                 .log10_unit = LOG10_OF_PERCENT,
                                 .max_decimals = USUAL_DECIMALS};
    if (!style.is_percent)
        style.log10_unit = largest < CHANCE_MIN_LOG10_WITH_DIGITS ? largest : exponent_of(largest);
    else if (!isinf(largest))
        style.max_decimals = (int)fmax(USUAL_DECIMALS, decimals_for(largest - style.log10_unit));
    return style;
}

double chance_in_units(const struct chance_style *style, double log10_chance)
{
    return style->is_logarithmic ? log10_chance : pow(10, log10_chance - style->log10_unit);
}

/* With no zeros at the end of its decimals. */
static struct short_text write_decimal(const char *prefix, double number, int decimals)
{
    struct short_text out;
    int length = snprintf(out.text, sizeof out.text, "%s%.*f", prefix, decimals, number);
    while (decimals > 0 && out.text[length - 1] == '0')
        length--;
    out.text[out.text[length - 1] == '.' ? length - 1 : length] = '\0';
    return out;
}

static struct short_text write_logarithm(double log10_chance)
{
    if (isinf(log10_chance))
        return (struct short_text){"-inf"};
    bool rounds_to_zero = log10_chance < 0 && log10_chance > -0.005; /* at two decimals */
    if (rounds_to_zero)
        return (struct short_text){">-0.01"};
    return write_decimal("", log10_chance, 2);
}

static bool rounds_to_certain(double log10_chance)
{
    return log10_chance < 0 && exponent_of(log10_chance) == 0;
}

static struct short_text write_in_units(const struct chance_style *style, double log10_chance)
{
    if (isinf(log10_chance))
        return (struct short_text){"0"};
    double log10_number = log10_chance - style->log10_unit;
    if (rounds_to_certain(log10_chance))
        return (struct short_text){">99.9"};
    if (log10_number < -style->max_decimals)
        return write_decimal("<", pow(10, -style->max_decimals), style->max_decimals);
    int decimals = (int)fmin(decimals_for(log10_number), style->max_decimals);
    return write_decimal("", pow(10, log10_number) * TIE_BREAKER, decimals);
}

struct short_text chance_on_map(const struct chance_style *style, double log10_chance)
{
    return style->is_logarithmic ? write_logarithm(log10_chance)
                                 : write_in_units(style, log10_chance);
}

struct short_text chance_unit(const struct chance_style *style)
{
    struct short_text out = {""};
    if (style->is_logarithmic)
        return out;
    if (style->is_percent)
        return (struct short_text){"%"};
    snprintf(out.text, sizeof out.text, " × %s10^%.0f",
             style->log10_unit < CHANCE_MIN_LOG10_WITH_DIGITS ? "about " : "", style->log10_unit);
    return out;
}

struct short_text text_with_unit(struct short_text number, struct short_text unit)
{
    /* Neither comes near half of the room, but the compiler cannot know that. */
    enum { HALF = (sizeof number.text - 1) / 2 };
    struct short_text out;
    snprintf(out.text, sizeof out.text, "%.*s%.*s", HALF, number.text, HALF, unit.text);
    return out;
}

struct short_text chance_in_words(double log10_chance)
{
    if (rounds_to_certain(log10_chance))
        return (struct short_text){"over 99.9%"};
    if (isfinite(log10_chance) && log10_chance < CHANCE_MIN_LOG10_WITH_DIGITS) {
        struct short_text out;
        snprintf(out.text, sizeof out.text, "about 10^%.0f", log10_chance);
        return out;
    }
    const struct chance_style style = chance_choose_style(log10_chance, false);
    return text_with_unit(write_in_units(&style, log10_chance), chance_unit(&style));
}
