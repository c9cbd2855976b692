#ifndef BASE_COLOR_H
#define BASE_COLOR_H

#include <math.h>

/* From a display-encoded (sRGB) value to linear light. */
static inline float color_decode(float value)
{
	return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

static inline float color_encode(float light)
{
	return light <= 0.0031308f ? light * 12.92f : 1.055f * powf(light, 1 / 2.4f) - 0.055f;
}

#endif
