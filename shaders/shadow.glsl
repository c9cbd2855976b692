layout(binding = T_SHADOW_MAP) uniform highp sampler2DShadow shadow_map;
layout(location = U_CASCADES) uniform mat4 cascades[4];
layout(location = U_CASCADE_ENDS) uniform vec4 cascade_ends;
layout(location = U_CASCADE_TEXELS) uniform vec4 cascade_texels;
layout(location = U_CASCADE_SHARE) uniform float cascade_share; // of the map's side

// From 0 in full shadow to 1 in the sun.
float sunlight(vec3 world, vec3 face, float depth)
{
	vec4 passed = step(cascade_ends, vec4(depth));
	int index = int(passed.x + passed.y + passed.z);
	mat4 to_clip = index == 0 ? cascades[0] : index == 1 ? cascades[1]
	             : index == 2 ? cascades[2] : cascades[3];
	float texel = dot(cascade_texels, vec4(equal(ivec4(index), ivec4(0, 1, 2, 3))));
	// Lifted off the surface by as much as the filter reaches along it.
	vec3 at = (to_clip * vec4(world + 1.5 * texel * face, 1.0)).xyz * 0.5 + 0.5;
	bool covered = all(lessThan(abs(at.xy - 0.5), vec2(0.498)));
	at = vec3((at.xy + vec2(index & 1, index >> 1)) * cascade_share, min(at.z, 1.0));

	vec3 tap = vec3(0.7, -0.7, 0.0) / float(textureSize(shadow_map, 0).x);
	float light = textureLod(shadow_map, at + tap.xxz, 0.0) + textureLod(shadow_map, at + tap.xyz, 0.0) +
	              textureLod(shadow_map, at + tap.yxz, 0.0) + textureLod(shadow_map, at + tap.yyz, 0.0);
	float faded = clamp(5.0 * depth / cascade_ends.w - 4.0, 0.0, 1.0);
	return covered ? mix(light / 4.0, 1.0, faded) : 1.0;
}
