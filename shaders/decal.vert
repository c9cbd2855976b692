#include "shaders/decal.glsl"

layout(location = U_TO_EYE) uniform mat4 to_eye;

#ifndef MARK
flat out mat3x4 eye_to_decal; // by rows
flat out vec3 axis_in_eye;
#endif

// Twelve triangles, counter-clockwise from outside.
vec3 cube_corner(int vertex)
{
	int face = vertex / 6, axis = face >> 1;
	float side = float(face & 1) - 0.5;
	vec2 corner = vec2(0x16 >> vertex % 6 & 1, 0x34 >> vertex % 6 & 1) - 0.5;
	vec3 at = vec3(side, side > 0.0 ? corner : corner.yx);
	return axis == 0 ? at : axis == 1 ? at.zxy : at.yzx;
}

void main()
{
	gl_Position = projection * (to_eye * (decal.to_world * vec4(cube_corner(gl_VertexID), 1.0)));
#ifndef MARK
	// Depth is not tested here, so the far plane can go to infinity, and cut nothing off.
	float near = projection[3][2] / (projection[2][2] - 1.0);
	gl_Position.z = gl_Position.w - 2.0 * near;

	mat3 from_eye = transpose(mat3(to_eye));
	vec3 eye = -(from_eye * to_eye[3].xyz);
	mat3 turn = mat3(decal.from_world) * from_eye;
	vec3 origin = (decal.from_world * vec4(eye, 1.0)).xyz;
	eye_to_decal = transpose(mat4x3(turn[0], turn[1], turn[2], origin));
	axis_in_eye = mat3(to_eye) * decal.axis.xyz;
#endif
}
