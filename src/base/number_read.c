#include "base/number_read.h"

#include <float.h>

#include "base/text.h"

static const char *skip_digits(const char *text)
{
    while (text_is_digit(*text))
        text++;
    return text;
}

static int64_t append_digit(int64_t value, int digit)
{
    value = value * 10 + digit;
    return value < NUMBER_HUGE ? value : NUMBER_HUGE;
}

/* Reads "e-5" and the like, if it is there. */
static const char *read_exponent(const char *text, int64_t *exponent)
{
    if ((*text | 0x20) != 'e')
        return text;
    const char *digit = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!text_is_digit(*digit))
        return text;
    for (; text_is_digit(*digit); digit++)
        *exponent = append_digit(*exponent, *digit - '0');
    if (text[1] == '-')
        *exponent = -*exponent;
    return digit;
}

struct number number_read(const char *text)
{
    const char *first = text + (*text == '-'), *point = skip_digits(first);
    if (point == first)
        return (struct number){NUMBER_NONE, 0, text};
    const char *last = *point == '.' && text_is_digit(point[1]) ? skip_digits(point + 1) : point;
    int64_t exponent = 0;
    struct number number = {NUMBER_INTEGER, 0, read_exponent(last, &exponent)};

    int64_t places = (point - first) + exponent; /* digits still to come before the true point */
    for (const char *digit = first; digit < last; digit++) {
        if (digit == point)
            continue;
        if (*digit != '0' && (places <= 0 || places > DBL_MAX_10_EXP + 1)) {
            number.kind = places <= 0 ? NUMBER_FRACTION : NUMBER_INFINITE;
            return number;
        }
        if (places-- > 0)
            number.value = append_digit(number.value, *digit - '0');
    }
    for (; places > 0 && number.value > 0 && number.value < NUMBER_HUGE; places--)
        number.value = append_digit(number.value, 0);
    if (*text == '-')
        number.value = -number.value;
    return number;
}
