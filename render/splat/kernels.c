#include "render/splat/kernels.h"

const struct splat_kernels *splat_kernels_best(void)
{
#ifdef __x86_64__
	if (__builtin_cpu_supports("avx2"))
		return &splat_kernels_avx2;
#endif
#if defined(__SSE2__) || defined(__ARM_NEON)
	return &splat_kernels_128;
#else
	return &splat_kernels_scalar;
#endif
}
