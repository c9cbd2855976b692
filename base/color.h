#ifndef BASE_COLOR_H
#define BASE_COLOR_H

#include <math.h>

/* From a display-encoded (sRGB) value to linear light. */
static inline float color_decode(float value)
{
	return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

#endif
