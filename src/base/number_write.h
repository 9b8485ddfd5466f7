/* Prints numbers. cJSON's printer loses digits, and printf is slow for a million of them. */
#ifndef BASE_NUMBER_WRITE_H
#define BASE_NUMBER_WRITE_H

#include <stdint.h>
#include <string.h>

/* Each writer may scribble on this many bytes. It returns the end of what it meant to write. */
enum { NUMBER_ROOM = 48 };

enum { NUMBER_SMALL = 100000000 };

/* Builds a table. Call it once, before any thread prints a double. */
void number_write_init(void);

/* The fewest digits that read back as the same finite double, laid out as JavaScript does. */
char *number_write_double(char *out, double value);

char *number_write_integer(char *out, int64_t value);

/* The eight digits of a value below 1e8, the first in the lowest byte, all split at once. */
static inline uint64_t number_eight_digits(uint32_t value)
{
    uint64_t fours = value / 10000 | (uint64_t)(value % 10000) << 32;
    uint64_t hundreds = (fours * 10486 >> 20) & UINT64_C(0x0000007F0000007F);
    uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
    uint64_t tens = (twos * 103 >> 10) & UINT64_C(0x000F000F000F000F);
    return tens | (twos - tens * 10) << 8;
}

static inline void number_store_digits(char *out, uint64_t digits)
{
    digits |= UINT64_C(0x3030303030303030);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    digits = __builtin_bswap64(digits);
#endif
    memcpy(out, &digits, sizeof digits);
}

/* For a value below NUMBER_SMALL. It has no branches, which a matrix of mixed sizes would
 * mispredict. */
static inline char *number_write_small(char *out, uint32_t value)
{
    uint64_t digits = number_eight_digits(value);
    int leading_zeros = __builtin_ctzll(digits | UINT64_C(1) << 56) / 8;
    number_store_digits(out, digits >> (8 * leading_zeros));
    return out + 8 - leading_zeros;
}

#endif
