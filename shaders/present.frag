#include "shaders/interface.h"

precision highp float;

layout(binding = T_IMAGE) uniform mediump sampler2D image;
layout(location = U_REGION) uniform vec2 turn; // the cosine and sine of a clockwise angle

in vec2 screen;

layout(location = 0) out mediump vec4 result;

void main()
{
	vec2 upright = mat2(turn.x, turn.y, -turn.y, turn.x) * (screen - 0.5) + 0.5;
	result = vec4(texelFetch(image, ivec2(upright * vec2(textureSize(image, 0))), 0).rgb, 1.0);
}
