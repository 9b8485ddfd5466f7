/* Doubles are shortened by Raffaello Giulietti's Schubfach method: scale the interval of reals
 * that round to the double by a power of ten, chosen so that the interval holds at least one
 * integer and at most one multiple of ten. That multiple, or else the nearest integer, wins. */
#include "base/number_write.h"

#include <gmp.h>
#include <stdbool.h>

__extension__ typedef unsigned __int128 uint128;

enum { LOWEST_POWER = -292, HIGHEST_POWER = 324, FRACTION_BITS = 52, EXPONENT_BIAS = 1075 };

/* The leading 128 bits of each power of ten, rounded up; the low word first. */
static uint64_t powers_of_ten[HIGHEST_POWER - LOWEST_POWER + 1][2];

struct decimal {
    uint64_t digits;
    int exponent;
};

static int floor_log2_of_power_of_ten(int power)
{
    return (power * 1741647) >> 19; /* log2(10) in fixed point */
}

void number_write_init(void)
{
    mpz_t top, bottom;
    mpz_inits(top, bottom, NULL);
    for (int power = LOWEST_POWER; power <= HIGHEST_POWER; power++) {
        int shift = 127 - floor_log2_of_power_of_ten(power);
        mpz_ui_pow_ui(top, 10, (unsigned long)(power > 0 ? power : 0));
        mpz_ui_pow_ui(bottom, 10, (unsigned long)(power < 0 ? -power : 0));
        mpz_ptr shifted = shift > 0 ? top : bottom;
        mpz_mul_2exp(shifted, shifted, (mp_bitcnt_t)(shift > 0 ? shift : -shift));
        mpz_cdiv_q(top, top, bottom);
        mpz_export(powers_of_ten[power - LOWEST_POWER], NULL, -1, sizeof(uint64_t), 0, 0, top);
    }
    mpz_clears(top, bottom, NULL);
}

/* The product's top word, made odd if anything was cut off, so that comparisons stay exact. */
static uint64_t scale(const uint64_t power[2], uint64_t value)
{
    uint128 product = (uint128)power[1] * value + ((uint128)power[0] * value >> 64);
    return (uint64_t)(product >> 64) | ((uint64_t)product > 1);
}

static struct decimal shortest_decimal(uint64_t bits)
{
    uint64_t fraction = bits & ((UINT64_C(1) << FRACTION_BITS) - 1);
    int biased = (int)(bits >> FRACTION_BITS);
    uint64_t mantissa = biased ? fraction | UINT64_C(1) << FRACTION_BITS : fraction;
    int exponent = (biased ? biased : 1) - EXPONENT_BIAS;
    bool lopsided = fraction == 0 && biased > 1; /* the double below is twice as near */

    /* log10(2) and log10(4/3) in fixed point. What follows counts in quarters. */
    int power = (exponent * 1262611 - (lopsided ? 524031 : 0)) >> 22;
    int shift = exponent + floor_log2_of_power_of_ten(-power) + 1;
    const uint64_t *factor = powers_of_ten[-power - LOWEST_POWER];
    uint64_t middle = scale(factor, 4 * mantissa << shift);
    uint64_t low = scale(factor, (4 * mantissa - 2 + lopsided) << shift) + mantissa % 2;
    uint64_t high = scale(factor, (4 * mantissa + 2) << shift) - mantissa % 2;

    uint64_t below = middle / 4, tens = below / 10;
    bool down_fits = low <= 40 * tens, up_fits = 40 * tens + 40 <= high;
    if (tens > 0 && down_fits != up_fits)
        return (struct decimal){tens + up_fits, power + 1};
    down_fits = low <= 4 * below;
    up_fits = 4 * below + 4 <= high;
    if (down_fits != up_fits)
        return (struct decimal){below + up_fits, power};
    return (struct decimal){below + (middle + below % 2 > 4 * below + 2), power};
}

static char *write_unsigned(char *out, uint64_t value)
{
    const uint64_t group = NUMBER_SMALL;
    if (value < group)
        return number_write_small(out, (uint32_t)value);
    out = write_unsigned(out, value / group);
    number_store_digits(out, number_eight_digits((uint32_t)(value % group)));
    return out + 8;
}

char *number_write_integer(char *out, int64_t value)
{
    *out = '-';
    return write_unsigned(out + (value < 0), value < 0 ? -(uint64_t)value : (uint64_t)value);
}

char *number_write_double(char *out, double value)
{
    if (value == 0)
        return number_write_small(out, 0);
    if (value < 0) {
        *out++ = '-';
        value = -value;
    }
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    struct decimal decimal = shortest_decimal(bits);

    /* Copies below have a fixed size, which is quicker; zeros pad what they take too much. */
    enum { MOST_DIGITS = 24 };
    char digits[2 * MOST_DIGITS];
    memset(digits, '0', sizeof digits);
    int count = (int)(write_unsigned(digits, decimal.digits) - digits);
    int point = count + decimal.exponent;
    while (digits[count - 1] == '0')
        count--;

    if (point <= 0 && point > -6) {
        memcpy(out, "0.000000", sizeof "0.000000");
        memcpy(out + 2 - point, digits, MOST_DIGITS);
        return out + 2 - point + count;
    }
    bool plain = point > 0 && point <= 21;
    int whole = plain ? point : 1;
    memcpy(out, digits, MOST_DIGITS);
    out[whole] = '.';
    memcpy(out + whole + 1, digits + whole, MOST_DIGITS);
    out += count > whole ? count + 1 : whole;
    if (plain)
        return out;
    *out = 'e';
    return number_write_integer(out + 1, point - 1);
}
