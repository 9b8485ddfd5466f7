#include "picture/chance.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "support/test.h"

#define NEVER (-INFINITY)

TEST(a_chance_is_written_in_the_style_that_suits_it)
{
    const struct {
        double answer, largest; /* logarithms */
        const char *words, *on_map, *unit;
    } rows[] = {
        {0, 0, "100%", "100", "%"},
        {-DBL_MIN, 0, "over 99.9%", ">99.9", "%"},
        {log10(0.9996), 0, "over 99.9%", ">99.9", "%"},
        {log10(0.9994), 0, "99.9%", "99.9", "%"},
        {log10(0.0625), -1, "6.25%", "6.25", "%"},
        {log10(0.03125), -1, "3.13%", "3.13", "%"},
        {nextafter(log10(0.03125), -9) - 1e-14, -1, "3.13%", "3.13", "%"},
        {log10(0.099999), 0, "10%", "10", "%"},
        {log10(1.234e-5), 0, "0.00123%", "0.001", "%"},
        {log10(1.234e-5), -4.5, "0.00123%", "0.00123", "%"},
        {log10(1.563e-3), -7, "0.156%", "15630", " × 10^-7"}, /* the map changes no words */
        {NEVER, NEVER, "0%", "0", "%"},
        {NEVER, -1, "0%", "0", "%"},
        {NEVER, -400, "0%", "0", " × 10^-400"},
        {log10(9e-6), log10(2e-5), "9 × 10^-6", "0.0009", "%"},
        {log10(9.9999e-12), log10(9.9999e-12), "1 × 10^-11", "1", " × 10^-11"},
        {-30, log10(0.5), "1 × 10^-30", "<0.001", "%"},
        {-1806.18, -1806.18, "6.61 × 10^-1807", "6.61", " × 10^-1807"},
        {-1e11 - 0.25, -1e11, "about 10^-100000000000", "0.562", " × about 10^-100000000000"},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        struct chance_style style = chance_choose_style(rows[i].largest, false);
        struct short_text words = chance_in_words(rows[i].answer);
        struct short_text on_map = chance_on_map(&style, rows[i].answer),
                          unit = chance_unit(&style);
        ck_assert_str_eq(words.text, rows[i].words);
        ck_assert_str_eq(on_map.text, rows[i].on_map);
        ck_assert_str_eq(unit.text, rows[i].unit);
    }
}

TEST(only_certainty_has_a_logarithm_of_0)
{
    const struct {
        double logarithm;
        const char *text;
    } rows[] = {{0, "0"}, {-1e-9, ">-0.01"}, {-1.204, "-1.2"}, {-300, "-300"}, {NEVER, "-inf"}};
    struct chance_style style = chance_choose_style(0, true);
    for (size_t i = 0; i < COUNT(rows); i++) {
        struct short_text text = chance_on_map(&style, rows[i].logarithm);
        ck_assert_str_eq(text.text, rows[i].text);
    }
}

TEST(the_words_have_the_first_three_digits_of_any_chance)
{
    for (int round = 0; round < test_rounds(5000); round++) {
        double answer = -pow(10, (double)random_between(-3000, 2400) / 1000);
        struct short_text words = chance_in_words(answer);
        char *rest;
        double number = strtod(words.text, &rest);
        double power = *rest == '%' ? -2 : strtod(rest + strlen(" × 10^"), NULL);
        EXPECT(fabs(log10(number) + power - answer) < log10(1.00503) &&
                   (*rest == '%' ? number < 100 : number >= 1 && number < 10),
               "10^%.17g is written %s", answer, words.text);
    }
}
