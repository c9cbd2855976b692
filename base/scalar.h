#ifndef BASE_SCALAR_H
#define BASE_SCALAR_H

/* For MIN() and MAX(). Unlike fminf() and fmaxf(), they compile to one instruction. */
#include <sys/param.h>

/* NaN gives low. */
static inline float clampf(float value, float low, float high)
{
	return value > low ? MIN(value, high) : low;
}

static inline int clampi(int value, int low, int high)
{
	return value > low ? MIN(value, high) : low;
}

static inline float mixf(float from, float to, float amount)
{
	return from + (to - from) * amount;
}

/* Like lroundf(), without the library call. */
static inline int round_to_int(float value)
{
	return (int)(value + __builtin_copysignf(0.5f, value));
}

#endif
