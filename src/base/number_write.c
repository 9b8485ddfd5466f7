/* Doubles are shortened by Raffaello Giulietti's Schubfach method. A double stands for an interval:
 * all the reals that round to it. Scale that interval by a power of ten, chosen so that it holds at
 * least one integer and at most one multiple of ten. If there is such a multiple, it has the fewest
 * digits. Otherwise the integer nearest to the double is the answer. */
#include "base/number_write.h"

#include <assert.h>
#include <gmp.h>
#include <math.h>
#include <stdbool.h>

__extension__ typedef unsigned __int128 uint128;

/* A double is mantissa * 2^(stored exponent - EXPONENT_BIAS), with a whole number as mantissa. */
enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1023 + FRACTION_BITS };

/* The powers of ten that scale the largest double, and the smallest. */
enum { MIN_POWER = -292, MAX_POWER = 324 };

/* The leading 128 bits of each power of ten, rounded up; the low word first. */
static uint64_t powers_of_ten[MAX_POWER - MIN_POWER + 1][2];

/* The number digits * 10^exponent. */
struct decimal {
    uint64_t digits;
    int exponent;
};

/* floor(log2(10^power)) */
static int floor_log2_of_power_of_ten(int power)
{
    const int log2_of_10 = 1741647; /* times 2^19 */
    return (power * log2_of_10) >> 19;
}

/* floor(log10(2^power)), or of three quarters of 2^power. */
static int floor_log10_of_power_of_two(int power, bool three_quarters)
{
    const int log10_of_2 = 1262611, log10_of_4_thirds = 524031; /* times 2^22 */
    return (power * log10_of_2 - (three_quarters ? log10_of_4_thirds : 0)) >> 22;
}

void number_write_init(void)
{
    mpz_t numerator, denominator;
    mpz_inits(numerator, denominator, NULL);
    for (int power = MIN_POWER; power <= MAX_POWER; power++) {
        mpz_ui_pow_ui(numerator, 10, (unsigned long)(power > 0 ? power : 0));
        mpz_ui_pow_ui(denominator, 10, (unsigned long)(power < 0 ? -power : 0));
        int shift = 127 - floor_log2_of_power_of_ten(power); /* puts the leading 1 at bit 127 */
        if (shift > 0)
            mpz_mul_2exp(numerator, numerator, (mp_bitcnt_t)shift);
        else
            mpz_mul_2exp(denominator, denominator, (mp_bitcnt_t)-shift);
        mpz_cdiv_q(numerator, numerator, denominator);
        mpz_export(powers_of_ten[power - MIN_POWER], NULL, -1, sizeof(uint64_t), 0, 0, numerator);
    }
    mpz_clears(numerator, denominator, NULL);
}

/* The top word of a product. It is made odd if anything was cut off, so that comparing it with an
 * even number gives the same result as the exact product would. */
static uint64_t scale(const uint64_t power[2], uint64_t value)
{
    uint128 product = (uint128)power[1] * value + ((uint128)power[0] * value >> 64);
    bool was_cut = (uint64_t)product > 1; /* 1 may come from the power's own rounding */
    return (uint64_t)(product >> 64) | was_cut;
}

/* The reals that round to a double, divided by 10^power. They are counted in quarters, so that the
 * ends are whole numbers. */
struct interval {
    uint64_t low, middle, high;
    int power;
};

static struct interval scaled_interval(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    const uint64_t implied_bit = UINT64_C(1) << FRACTION_BITS;
    uint64_t fraction = bits & (implied_bit - 1);
    int stored_exponent = (int)(bits >> FRACTION_BITS);
    bool is_subnormal = stored_exponent == 0;
    uint64_t mantissa = is_subnormal ? fraction : fraction | implied_bit;
    int exponent = (is_subnormal ? 1 : stored_exponent) - EXPONENT_BIAS;

    /* The interval reaches halfway to each neighbour, which is two quarters. But the double below
     * a power of two is twice as near. */
    bool is_power_of_two = fraction == 0 && stored_exponent > 1;
    uint64_t quarters_below = is_power_of_two ? 1 : 2;

    /* A tie rounds to the even mantissa, so the ends of an odd one's interval are left out. */
    uint64_t end_gap = mantissa % 2;

    int power = floor_log10_of_power_of_two(exponent, is_power_of_two);
    int shift = exponent + floor_log2_of_power_of_ten(-power) + 1;
    const uint64_t *factor = powers_of_ten[-power - MIN_POWER];
    return (struct interval){.low =
                                 scale(factor, (4 * mantissa - quarters_below) << shift) + end_gap,
                             .middle = scale(factor, 4 * mantissa << shift),
                             .high = scale(factor, (4 * mantissa + 2) << shift) - end_gap,
                             .power = power};
}

/* For a positive, finite value. */
static struct decimal shortest_decimal(double value)
{
    struct interval interval = scaled_interval(value);
    uint64_t units = interval.middle / 4, tens = units / 10;

    /* The multiples of ten on either side, if just one lies in the interval. */
    bool lower_fits = interval.low <= 40 * tens, upper_fits = 40 * (tens + 1) <= interval.high;
    if (tens > 0 && lower_fits != upper_fits)
        return (struct decimal){upper_fits ? tens + 1 : tens, interval.power + 1};

    /* The integers on either side. If both fit, the nearer wins, and in a tie the even one. */
    lower_fits = interval.low <= 4 * units;
    upper_fits = 4 * (units + 1) <= interval.high;
    bool rounds_up = upper_fits;
    if (lower_fits == upper_fits)
        rounds_up = interval.middle + units % 2 > 4 * units + 2;
    return (struct decimal){rounds_up ? units + 1 : units, interval.power};
}

static char *write_unsigned(char *out, uint64_t value)
{
    if (value < NUMBER_SMALL_END)
        return number_write_small(out, (uint32_t)value);
    out = write_unsigned(out, value / NUMBER_SMALL_END);
    number_store_digits(out, number_split_digits((uint32_t)(value % NUMBER_SMALL_END)));
    return out + 8;
}

char *number_write_integer(char *out, int64_t value)
{
    if (value >= 0)
        return write_unsigned(out, (uint64_t)value);
    *out = '-';
    return write_unsigned(out + 1, -(uint64_t)value);
}

/* JavaScript uses an exponent below 0.000001, and from 1e21 on. */
enum { MAX_ZEROS_AFTER_POINT = 5, MAX_DIGITS_BEFORE_POINT = 21 };

/* Digits are copied this many at a time, which is quicker than counting them. */
enum { COPY_SIZE = 24 };

char *number_write_double(char *out, double value)
{
    assert(isfinite(value));
    if (value == 0)
        return number_write_small(out, 0);
    if (value < 0) {
        *out++ = '-';
        value = -value;
    }
    struct decimal decimal = shortest_decimal(value);
    char digits[2 * COPY_SIZE];
    memset(digits, '0', sizeof digits); /* for the zeros at the end of a large number */
    int count = (int)(write_unsigned(digits, decimal.digits) - digits);
    int point = count + decimal.exponent; /* the value is 0.<digits> * 10^point */
    while (digits[count - 1] == '0')
        count--;

    if (point <= 0 && -point <= MAX_ZEROS_AFTER_POINT) {
        char *first_digit = out + strlen("0.") - point;
        memcpy(out, "0.00000", sizeof "0.00000");
        memcpy(first_digit, digits, COPY_SIZE);
        return first_digit + count;
    }
    bool needs_exponent = point <= 0 || point > MAX_DIGITS_BEFORE_POINT;
    int before_point = needs_exponent ? 1 : point;
    memcpy(out, digits, COPY_SIZE);
    out[before_point] = '.';
    memcpy(out + before_point + 1, digits + before_point, COPY_SIZE);
    out += count > before_point ? count + 1 : before_point; /* a whole number has no point */
    if (!needs_exponent)
        return out;
    *out = 'e';
    return number_write_integer(out + 1, point - 1);
}
