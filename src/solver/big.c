#include "solver/big.h"

_Static_assert(GMP_NUMB_BITS == 64, "the library is for 64-bit machines");

knight_status kn_big_text(const char **out, mp_limb_t *limbs, size_t count, knight_area *area)
{
    enum { GROUP_DIGITS = 19 };
    const mp_limb_t group_size = UINT64_C(10000000000000000000);
    size_t room = (count + 1) * (GROUP_DIGITS + 1);
    char *text = knight_area_take(area, room, 1);
    if (!text)
        return KNIGHT_NO_MEMORY;
    char *digit = text + room - 1;
    *digit = '\0';
    struct kn_pacer pacer = {.context = area->context};
    while (count > 0) {
        mp_limb_t group = mpn_divrem_1(limbs, 0, limbs, (mp_size_t)count, group_size);
        while (count > 0 && limbs[count - 1] == 0)
            count--;
        for (int i = 0; i < GROUP_DIGITS && (count > 0 || group > 0 || i == 0); i++, group /= 10)
            *--digit = (char)('0' + group % 10);
        if (kn_pacer_stops(&pacer, 2 * (double)count))
            return KNIGHT_STOPPED;
    }
    *out = digit;
    return KNIGHT_OK;
}
