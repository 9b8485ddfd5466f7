#include "solver/probability/kernel.h"

#include <math.h>

/* A band is some microseconds of work, and fewer than a few are not worth waking a thread for. */
enum { CELLS_PER_BAND = 8192, FEWEST_BANDS = 8, MOST_BANDS = 256 };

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

struct banded_sweep {
    kn_sweep *sweep;
    const struct kn_pass *pass;
    size_t bands;
};

static void sweep_band(void *untyped, size_t band)
{
    const struct banded_sweep *task = untyped;
    size_t rows = task->pass->sheet->row_count;
    task->sweep(task->pass, rows * band / task->bands, rows * (band + 1) / task->bands);
}

void kn_sweep_sheet(kn_sweep *sweep, const struct kn_pass *pass, const knight_context *context)
{
    size_t bands = pass->sheet->cells / CELLS_PER_BAND;
    if (bands < FEWEST_BANDS || !context || !context->share) {
        sweep(pass, 0, pass->sheet->row_count);
        return;
    }
    struct banded_sweep task = {sweep, pass, bands < MOST_BANDS ? bands : MOST_BANDS};
    context->share(context->user, task.bands, sweep_band, &task);
}

double kn_peak(const double *values, size_t count)
{
    double peak = 0;
    for (size_t i = 0; i < count; i++)
        peak = values[i] > peak ? values[i] : peak;
    return peak;
}

int kn_rescale(double *values, size_t count, int peak, int floor)
{
    double largest = kn_peak(values, count);
    if (largest == 0)
        return -peak;
    int shift = ilogb(largest) - peak;

    /* In two halves, since the whole factor may be more than a double holds. */
    double half = ldexp(1, -shift / 2), rest = ldexp(1, -shift - -shift / 2),
           least = ldexp(1, floor + shift);
    for (size_t i = 0; i < count; i++)
        values[i] = (values[i] < least ? 0 : values[i]) * half * rest;
    return shift;
}
