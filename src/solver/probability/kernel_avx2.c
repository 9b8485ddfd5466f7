#include "solver/probability/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define KERNEL kn_kernel_avx2
#define TARGET __attribute__((target("avx2")))
#define LANES 4

typedef __m256d lanes;

TARGET static inline lanes keep(lanes values, unsigned bits)
{
    const __m256i lane_bits = _mm256_set_epi64x(8, 4, 2, 1);
    __m256i chosen = _mm256_and_si256(_mm256_set1_epi64x(bits), lane_bits);
    return _mm256_and_pd(values, _mm256_castsi256_pd(_mm256_cmpeq_epi64(chosen, lane_bits)));
}

#define left_2(before, v) _mm256_permute2f128_pd(before, v, 0x21)
#define left_1(before, v) _mm256_shuffle_pd(left_2(before, v), v, 5)
#define right_2(v, after) _mm256_permute2f128_pd(v, after, 0x21)
#define right_1(v, after) _mm256_shuffle_pd(v, right_2(v, after), 5)

#include "solver/probability/kernel_body.h"
#endif
