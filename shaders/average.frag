#include "shaders/interface.h"

precision highp float;

layout(binding = T_HISTORY) uniform highp sampler2D earlier;
layout(binding = T_IMAGE) uniform highp sampler2D latest;
layout(location = U_WEIGHT) uniform float weight;

layout(location = 0) out vec4 result;

void main()
{
	ivec2 pixel = ivec2(gl_FragCoord.xy);
	result = mix(texelFetch(earlier, pixel, 0), texelFetch(latest, pixel, 0), weight);
}
