#include "shaders/interface.h"

layout(location = U_TO_CLIP) uniform mat4 to_clip;

layout(location = A_POSITION) in vec3 position;
layout(location = A_UV) in vec2 corner;

out mediump vec2 offset;

void main()
{
	offset = corner;
	gl_Position = to_clip * vec4(position, 1.0);
	gl_Position.z = max(gl_Position.z, -1.0);
}
