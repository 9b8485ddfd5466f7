/* Prints numbers. cJSON's printer loses digits, and printf is slow for a million of them.
 *
 * Each function returns the end of the number, and writes no NUL. To avoid branches it copies
 * pieces of a fixed size, so it may overwrite up to NUMBER_BUFFER_SIZE bytes at `out`. */
#ifndef BASE_NUMBER_WRITE_H
#define BASE_NUMBER_WRITE_H

#include <endian.h>
#include <stdint.h>
#include <string.h>

#include "base/eight_bytes.h"

enum { NUMBER_BUFFER_SIZE = 48 };

/* Numbers below this have at most eight digits, which fit in one 64-bit word. */
enum { NUMBER_SMALL_END = 100000000 };

/* Builds a table. Call it once, before any thread prints a double. */
void number_write_init(void);

/* The fewest digits that read back as the same finite double, laid out as JavaScript does. */
char *number_write_double(char *out, double value);

char *number_write_integer(char *out, int64_t value);

/* The eight digits of a small number, one in each byte, with the first in the lowest.
 *
 * It splits the number into 2 groups of four digits, those into 4 pairs, and those into 8 digits.
 * Each step divides all its groups at once, by multiplying: for numbers so small, x * 10486 >> 20
 * is x / 100, and x * 103 >> 10 is x / 10. The masks drop what spills between the groups. */
static inline uint64_t number_split_digits(uint32_t value)
{
    uint64_t fours = value / 10000 | (uint64_t)(value % 10000) << 32;
    uint64_t hundreds = (fours * 10486 >> 20) & UINT64_C(0x0000007F0000007F);
    uint64_t pairs = hundreds | (fours - hundreds * 100) << 16;
    uint64_t tens = (pairs * 103 >> 10) & UINT64_C(0x000F000F000F000F);
    return tens | (pairs - tens * 10) << 8;
}

/* Writes the eight digits that number_split_digits() gave. */
static inline void number_store_digits(char *out, uint64_t digits)
{
    uint64_t characters = htole64(digits | EVERY_BYTE('0'));
    memcpy(out, &characters, sizeof characters);
}

/* For a value below NUMBER_SMALL_END. It has no branches, which a matrix of numbers of mixed
 * lengths would mispredict. */
static inline char *number_write_small(char *out, uint32_t value)
{
    const uint64_t last_digit = UINT64_C(1) << 56; /* is kept even if it is a zero */
    uint64_t digits = number_split_digits(value);
    int leading_zeros = __builtin_ctzll(digits | last_digit) / 8;
    number_store_digits(out, digits >> (8 * leading_zeros));
    return out + 8 - leading_zeros;
}

#endif
