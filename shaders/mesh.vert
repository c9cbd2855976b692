#include "shaders/interface.h"

layout(location = U_TO_WORLD) uniform mat4 to_world;
layout(location = U_TO_CLIP) uniform mat4 to_clip;

layout(location = A_POSITION) in vec3 vertex_position;
layout(location = A_NORMAL) in vec3 vertex_normal;
layout(location = A_UV) in vec4 vertex_uvs;
layout(location = A_COLOR) in vec4 vertex_color;

out vec4 position; // in the world, and its depth in the view
out mediump vec3 normal;
out vec4 uvs;
out vec4 color;

// The depth prepass and the colour pass must agree to the bit.
invariant gl_Position;

void main()
{
	vec4 world = to_world * vec4(vertex_position, 1.0);
	gl_Position = to_clip * world;
#ifdef CASTER
	gl_Position.z = max(gl_Position.z, -1.0);
#endif
	// By cofactors, which need no inverse, and so suit a plane scaled to no height.
	vec3 x = to_world[0].xyz, y = to_world[1].xyz, z = to_world[2].xyz;
	vec3 turned = mat3(cross(y, z), cross(z, x), cross(x, y)) * vertex_normal;
	normal = turned * inversesqrt(dot(turned, turned) + 1e-36) * (dot(cross(x, y), z) < 0.0 ? -1.0 : 1.0);
	position = vec4(world.xyz, gl_Position.w);
	uvs = vertex_uvs;
	color = vertex_color;
}
