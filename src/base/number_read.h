/* Reads decimal numbers exactly, so that nothing is rounded into an integer on the way. */
#ifndef BASE_NUMBER_READ_H
#define BASE_NUMBER_READ_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Integers of this size or more are held at it. It is past every limit, and exact in a double. */
#define NUMBER_HUGE INT64_C(9000000000000000)

enum number_kind {
    NUMBER_NONE,
    NUMBER_INTEGER,
    NUMBER_FRACTION,
    NUMBER_INFINITE /* too large for a double */
};

struct number {
    enum number_kind kind;
    int64_t value;   /* of an integer */
    const char *end; /* just past the number */
};

/* Reads what starts NUL-terminated text: 8, -8, 08, 8.0, 0.8e1 and so on. */
struct number number_read(const char *text);

static inline struct number number_from_double(double value)
{
    if (fabs(value) < (double)NUMBER_HUGE) {
        int64_t whole = (int64_t)value;
        return (struct number){(double)whole == value ? NUMBER_INTEGER : NUMBER_FRACTION, whole,
                               NULL};
    }
    return (struct number){isfinite(value) ? NUMBER_INTEGER : NUMBER_INFINITE,
                           value < 0 ? -NUMBER_HUGE : NUMBER_HUGE, NULL};
}

#endif
