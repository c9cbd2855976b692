#include "shaders/interface.h"

// The planner has projected and shaded each splat once; a vertex only carries the result.
layout(location = U_WEIGHT) uniform float exposure;

layout(location = A_POSITION) in vec3 position;
layout(location = A_UV) in vec2 packed_offset;
layout(location = A_COLOR) in vec4 packed_color;

out mediump vec2 offset;
flat out mediump vec4 color;

void main()
{
	offset = packed_offset * SPLAT_OFFSET_RANGE;
	color = packed_color * SPLAT_COLOR_RANGE * vec4(vec3(exposure), 1.0);
	gl_Position = vec4(position, 1.0);
}
