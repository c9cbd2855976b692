// Reduces the scene's depth into a splat target.
#include "shaders/interface.h"

precision highp float;

layout(binding = T_DEPTH) uniform highp sampler2D scene_depth;
layout(location = U_REGION) uniform vec2 reach; // from a pixel's centre to its outermost samples

in vec2 screen;

void main()
{
	vec4 depths = vec4(texture(scene_depth, screen - reach).r,
	                   texture(scene_depth, screen + reach).r,
	                   texture(scene_depth, screen + vec2(reach.x, -reach.y)).r,
	                   texture(scene_depth, screen - vec2(reach.x, -reach.y)).r);
	// Nearest and farthest in a checkerboard, so that each side of an edge has a pixel close by.
	ivec2 pixel = ivec2(gl_FragCoord.xy);
	gl_FragDepth = ((pixel.x ^ pixel.y) & 1) == 0
		? min(min(depths.x, depths.y), min(depths.z, depths.w))
		: max(max(depths.x, depths.y), max(depths.z, depths.w));
}
