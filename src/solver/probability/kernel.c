#include "solver/probability/kernel.h"

static const struct kn_kernel *kernel_if_available(knight_simd simd)
{
#ifdef __x86_64__
    bool best = simd == KNIGHT_SIMD_BEST;
    if ((best || simd == KNIGHT_SIMD_AVX512) && __builtin_cpu_supports("avx512f"))
        return &kn_kernel_avx512;
    if ((best || simd == KNIGHT_SIMD_AVX2) && __builtin_cpu_supports("avx2"))
        return &kn_kernel_avx2;
#endif
    return simd == KNIGHT_SIMD_BEST || simd == KNIGHT_SIMD_BASELINE ? &kn_kernel_baseline : NULL;
}

bool knight_simd_available(knight_simd simd)
{
    return kernel_if_available(simd) != NULL;
}

const struct kn_kernel *kn_kernel_for(const knight_context *context)
{
    const struct kn_kernel *kernel =
        kernel_if_available(context ? context->simd : KNIGHT_SIMD_BEST);
    return kernel ? kernel : &kn_kernel_baseline;
}
