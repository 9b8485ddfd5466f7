#include "solver/walk_count/methods.h"

#define DIGIT_MASK ((UINT64_C(1) << KN_DIGIT_BITS) - 1)

/* Up to this many words are added one by one. Longer rows are padded to whole blocks. */
enum { MAX_UNPADDED_WORDS = 3 };

size_t kn_row_stride(int64_t bits, uint64_t modulus)
{
    size_t words = modulus ? 1 : (size_t)bits / KN_DIGIT_BITS + 1;
    return words <= MAX_UNPADDED_WORDS ? words : kn_padded_count(words);
}

knight_status kn_numbers_init(struct kn_numbers *numbers, size_t rows, int64_t bits,
                              uint64_t modulus, knight_area *area)
{
    const size_t stride = kn_row_stride(bits, modulus);
    *numbers = (struct kn_numbers){.shape = {stride, .width = 1},
                                   .modulus = modulus,
                                   .reciprocal = modulus ? UINT64_MAX / modulus : 0,
                                   .kernel = kn_kernel_for(area->context),
                                   .spare.count = stride + 2};
    knight_status status = KNIGHT_OK;
    numbers->words = kn_take_zeroed(area, rows, stride * sizeof *numbers->words, &status);
    numbers->spare.limbs = kn_take_zeroed(area, numbers->spare.count, sizeof(mp_limb_t), &status);
    return status;
}

uint64_t kn_largest_tidy_word(const struct kn_numbers *numbers)
{
    return numbers->modulus ? 2 * numbers->modulus : DIGIT_MASK + (UINT64_MAX >> KN_DIGIT_BITS);
}

/* The quotient comes from a product, and may be 1 too small (Barrett's reduction). */
static void divide_rows(const struct kn_numbers *numbers, uint64_t *words, size_t count)
{
    const uint64_t modulus = numbers->modulus, reciprocal = numbers->reciprocal;
    for (size_t i = 0; i < count; i++)
        words[i] -= (uint64_t)((kn_uint128)words[i] * reciprocal >> 64) * modulus;
}

/* Each word hands its spare bits to the next, but what that then has to spare stays there. So no
 * word waits for another. */
static void carry_row(struct kn_row_shape *shape, uint64_t *row)
{
    const size_t width = shape->width;
    uint64_t carry = 0;
    for (size_t i = 0; i < width; i++) {
        const uint64_t word = row[i];
        row[i] = (word & DIGIT_MASK) + carry;
        carry = word >> KN_DIGIT_BITS;
    }
    if (carry > 0) /* so the number is longer than the width, and the stride has room for it */
        row[shape->width++] = carry;
}

void kn_numbers_tidy(struct kn_numbers *numbers, uint64_t *rows, size_t count)
{
    if (numbers->modulus)
        divide_rows(numbers, rows, count);
    for (size_t i = 0; i < count && !numbers->modulus; i++)
        carry_row(&numbers->shape, rows + i * numbers->shape.stride);
}

struct kn_big kn_number_in_limbs(const struct kn_numbers *numbers, const uint64_t *row)
{
    struct kn_big number = {numbers->spare.limbs, 0};
    kn_uint128 pending = 0;
    for (size_t i = 0, shift = 0; i < numbers->shape.width; i++) {
        pending += (kn_uint128)row[i] << shift;
        shift += KN_DIGIT_BITS;
        if (shift >= GMP_NUMB_BITS) {
            number.limbs[number.count++] = (mp_limb_t)pending;
            pending >>= GMP_NUMB_BITS;
            shift -= GMP_NUMB_BITS;
        }
    }
    for (; pending > 0; pending >>= GMP_NUMB_BITS)
        number.limbs[number.count++] = (mp_limb_t)pending;
    return number;
}
