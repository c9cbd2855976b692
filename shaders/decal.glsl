#include "shaders/interface.h"

precision highp float;

layout(std140, binding = B_DECAL) uniform Decal {
	mat4 to_world, from_world;
	vec4 tint;
	vec4 axis; // unit +Y, and the cosine of the angle limit
} decal;

layout(location = U_PROJECTION) uniform mat4 projection;
