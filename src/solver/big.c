#include "solver/big.h"

#include <assert.h>

_Static_assert(GMP_NUMB_BITS == 64, "the library is for 64-bit machines");

/* Digits are split off in groups, by the largest power of ten that fits in a limb. */
enum { GROUP_DIGITS = 19 };
#define GROUP_DIVISOR UINT64_C(10000000000000000000)

enum { MAX_DIGITS_PER_LIMB = 20 }; /* 2^64 < 10^20 */
#define WORK_PER_DIVIDED_LIMB 2.0

knight_status kn_big_add_product(struct kn_big sum, struct kn_big a, struct kn_big b,
                                 struct kn_pacer *pacer)
{
    a = kn_big_trimmed(a);
    b = kn_big_trimmed(b);
    for (size_t i = 0; i < b.count && a.count > 0; i++) {
        const size_t above = i + a.count;
        assert(above < sum.count);
        mp_limb_t carry = mpn_addmul_1(sum.limbs + i, a.limbs, (mp_size_t)a.count, b.limbs[i]);
        mpn_add_1(sum.limbs + above, sum.limbs + above, (mp_size_t)(sum.count - above), carry);
        if (kn_pacer_should_stop(pacer, KN_WORK_PER_LIMB_PRODUCT * (double)a.count))
            return KNIGHT_STOPPED;
    }
    return KNIGHT_OK;
}

/* Writes the number just before `end`, padded with zeros to `min_digits`. Returns its start. */
static char *prepend_digits(char *end, mp_limb_t number, int min_digits)
{
    for (int written = 0; written < min_digits || number > 0; written++) {
        *--end = (char)('0' + number % 10);
        number /= 10;
    }
    return end;
}

knight_status kn_big_text(const char **out, mp_limb_t *limbs, size_t count, knight_area *area)
{
    assert(count > 0);
    size_t size = (count + 1) * MAX_DIGITS_PER_LIMB; /* with room to spare for the '\0' */
    char *text = knight_area_take(area, size, 1);
    if (!text)
        return KNIGHT_NO_MEMORY;
    char *start = text + size - 1;
    *start = '\0';
    struct kn_pacer pacer = {.context = area->context};
    while (count > 0) {
        mp_limb_t group = mpn_divrem_1(limbs, 0, limbs, (mp_size_t)count, GROUP_DIVISOR);
        count = kn_big_trimmed((struct kn_big){limbs, count}).count;
        bool is_leading_group = count == 0;
        start = prepend_digits(start, group, is_leading_group ? 1 : GROUP_DIGITS);
        if (kn_pacer_should_stop(&pacer, WORK_PER_DIVIDED_LIMB * (double)count))
            return KNIGHT_STOPPED;
    }
    *out = start;
    return KNIGHT_OK;
}
