#include "base/number_read.h"

#include <float.h>

#include "base/text.h"

static const char *skip_digits(const char *text)
{
    while (text_is_digit(*text))
        text++;
    return text;
}

/* Reads "e-5" and the like, if it is there, and returns its end. */
static const char *read_exponent(const char *text, int64_t *exponent)
{
    if (*text != 'e' && *text != 'E')
        return text;
    const char *digit = text + 1;
    bool is_negative = *digit == '-';
    if (*digit == '-' || *digit == '+')
        digit++;
    if (!text_is_digit(*digit))
        return text;
    for (; text_is_digit(*digit); digit++)
        *exponent = number_append_digit(*exponent, *digit - '0');
    if (is_negative)
        *exponent = -*exponent;
    return digit;
}

struct number number_read(const char *text)
{
    bool is_negative = *text == '-';
    const char *digits = is_negative ? text + 1 : text;
    const char *point = skip_digits(digits); /* or where a decimal point would stand */
    if (point == digits)
        return (struct number){.kind = NUMBER_NONE, .end = text};
    bool has_decimals = *point == '.' && text_is_digit(point[1]);
    const char *digits_end = has_decimals ? skip_digits(point + 1) : point;
    int64_t exponent = 0;
    struct number number = {.kind = NUMBER_INTEGER, .end = read_exponent(digits_end, &exponent)};

    /* The exponent moves the point. This counts the digits still to come before its new place. */
    int64_t whole_digits_left = (point - digits) + exponent;
    for (const char *digit = digits; digit < digits_end; digit++) {
        if (digit == point)
            continue;
        bool is_past_point = whole_digits_left <= 0;
        if (*digit != '0' && (is_past_point || whole_digits_left > DBL_MAX_10_EXP + 1)) {
            number.kind = is_past_point ? NUMBER_FRACTION : NUMBER_INFINITE;
            return number;
        }
        if (!is_past_point)
            number.value = number_append_digit(number.value, *digit - '0');
        whole_digits_left--;
    }
    for (; whole_digits_left > 0 && number.value > 0 && number.value < NUMBER_HUGE;
         whole_digits_left--)
        number.value = number_append_digit(number.value, 0);
    if (is_negative)
        number.value = -number.value;
    return number;
}
