#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/number_read.h"
#include "base/number_write.h"
#include "support/test.h"

__attribute__((constructor)) static void build_tables(void)
{
    number_write_init();
}

static const char *printed(double value)
{
    static char text[NUMBER_BUFFER_SIZE];
    *number_write_double(text, value) = '\0';
    return text;
}

static int significant_digits(const char *text)
{
    int digits = 0, zeros = 0;
    for (; *text && *text != 'e'; text++) {
        if (*text >= '1' && *text <= '9')
            digits += zeros + 1, zeros = 0;
        zeros += *text == '0' && digits > 0;
    }
    return digits;
}

static void expect_shortest(double value)
{
    const char *text = printed(value);
    EXPECT(strtod(text, NULL) == value, "%.17g printed as %s", value, text);
    char shorter[40];
    int digits = significant_digits(text);
    snprintf(shorter, sizeof shorter, "%.*e", digits - 2, value);
    EXPECT(digits == 1 || strtod(shorter, NULL) != value, "%s is longer than %s", text, shorter);
}

TEST(doubles_print_in_the_fewest_digits_that_read_back)
{
    for (int exponent = -1074; exponent <= 1023; exponent++) {
        expect_shortest(ldexp(1, exponent));
        expect_shortest(nextafter(ldexp(1, exponent), INFINITY));
    }
    for (int round = 0; round < test_rounds(100000); round++) {
        uint64_t bits = random_bits();
        double value;
        memcpy(&value, &bits, sizeof value);
        if (isfinite(value))
            expect_shortest(value);
        expect_shortest((double)random_between(1, 1000000) *
                        pow(10, (double)random_between(-14, 22)));
    }
}

TEST(doubles_are_laid_out_as_in_javascript)
{
    const struct {
        double value;
        const char *text;
    } cases[] = {{-0.0, "0"},
                 {1, "1"},
                 {-1.5, "-1.5"},
                 {1e-6, "0.000001"},
                 {1.5e-7, "1.5e-7"},
                 {1e20, "100000000000000000000"},
                 {1e21, "1e21"},
                 {5e-324, "5e-324"},
                 {DBL_MAX, "1.7976931348623157e308"},
                 {9007199254740991, "9007199254740991"}};
    for (size_t i = 0; i < COUNT(cases); i++)
        ck_assert_str_eq(printed(cases[i].value), cases[i].text);
}

TEST(integers_print_as_printf_prints_them_and_read_back)
{
    for (int round = 0; round < test_rounds(100000); round++) {
        int64_t value = round == 0 ? INT64_MIN : (int64_t)random_bits() >> random_between(0, 63);
        char text[NUMBER_BUFFER_SIZE], wanted[NUMBER_BUFFER_SIZE];
        *number_write_integer(text, value) = '\0';
        snprintf(wanted, sizeof wanted, "%ld", value);
        EXPECT(strcmp(text, wanted) == 0, "%s printed as %s", wanted, text);
        int64_t held = value > NUMBER_HUGE    ? NUMBER_HUGE
                       : value < -NUMBER_HUGE ? -NUMBER_HUGE
                                              : value;
        EXPECT(number_read(text).value == held, "%s did not read back", text);
    }
}
