#include "shaders/interface.h"

precision highp float;

layout(location = U_BASE_COLOR) uniform vec4 base_color;
layout(location = U_OPACITY) uniform vec2 opacity; // the object's, and whether the material's counts
layout(location = U_ALPHA_CUTOFF) uniform float alpha_cutoff;
layout(location = U_MAP_TRANSFORMS) uniform vec4 map_transforms[12];

in vec4 position;
in mediump vec3 normal;
in vec4 uvs;
in vec4 color;

layout(location = 0) out vec4 result;

// In the order of enum map_kind.
const int base_color_map = 0, emissive_map = 1, normal_map = 2, metal_rough_map = 3,
          occlusion_map = 4, transmission_map = 5;
layout(binding = T_MAPS) uniform mediump sampler2D maps[6];

vec2 transformed_uv(vec4 first_row, vec4 second_row)
{
	vec3 uv = vec3(first_row.w > 0.0 ? uvs.zw : uvs.xy, 1.0);
	return vec2(dot(first_row.xyz, uv), dot(second_row.xyz, uv));
}

#define MAP_UV(map) transformed_uv(map_transforms[2 * map], map_transforms[2 * map + 1])
#define SAMPLE(map) texture(maps[map], MAP_UV(map))

vec3 encode(vec3 light)
{
	light = clamp(light, 0.0, 1.0);
	return mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, greaterThan(light, vec3(0.0031308)));
}

#ifdef SHADOWED
#include "shaders/shadow.glsl"
#endif

#ifdef LIT
#include "shaders/light.glsl"

layout(location = U_EYE) uniform vec3 eye;
layout(location = U_TO_LIGHT) uniform vec3 to_light;
// Metallic, roughness, normal scale and occlusion strength.
layout(location = U_SURFACE) uniform vec4 factors;
layout(location = U_EMISSIVE) uniform vec4 emissive; // and transmission
layout(binding = T_BACKDROP) uniform mediump sampler2D backdrop;

// The tangents come from how the coordinates change across the screen, so no mesh needs any.
vec3 bumped(vec3 face, vec3 bump, vec2 uv)
{
	vec3 along_y = cross(dFdy(position.xyz), face), along_x = cross(face, dFdx(position.xyz));
	vec3 right = along_y * dFdx(uv.x) + along_x * dFdy(uv.x);
	vec3 down = along_y * dFdx(uv.y) + along_x * dFdy(uv.y);
	right *= inversesqrt(dot(right, right) + 1e-36);
	down *= inversesqrt(dot(down, down) + 1e-36);
	return normalize((right * bump.x - down * bump.y) * factors.z + face * bump.z);
}

vec3 lit(vec3 base, vec3 face)
{
	Surface surface = Surface(face, base, factors.x, factors.y, 1.0);
	mediump vec4 through = vec4(0.0);
#ifdef NORMAL_MAP
	surface.normal = bumped(face, SAMPLE(normal_map).xyz * 2.0 - 1.0, MAP_UV(normal_map));
#endif
#ifdef METAL_ROUGH_MAP
	mediump vec4 metal_rough = SAMPLE(metal_rough_map);
	surface.metallic *= metal_rough.b;
	surface.roughness *= metal_rough.g;
#endif
#ifdef OCCLUSION_MAP
	surface.occlusion = mix(1.0, SAMPLE(occlusion_map).r, factors.w);
#endif
#ifdef TRANSMISSION
	vec2 size = vec2(textureSize(backdrop, 0));
	float blur = log2(1.0 + 0.06 * size.y * surface.roughness * surface.roughness);
	mediump vec3 behind = textureLod(backdrop, gl_FragCoord.xy / size, blur).rgb;
	through = vec4(pow(behind, vec3(2.2)), emissive.a);
#ifdef TRANSMISSION_MAP
	through.a *= SAMPLE(transmission_map).r;
#endif
#endif
	return shade(surface, normalize(eye - position.xyz), to_light, through);
}

vec3 glow()
{
#ifdef EMISSIVE_MAP
	return emissive.rgb * SAMPLE(emissive_map).rgb;
#else
	return emissive.rgb;
#endif
}
#endif

void main()
{
#if defined(MASK) || !defined(DEPTH_ONLY)
	vec4 base = base_color * color;
#ifdef BASE_COLOR_MAP
	base *= SAMPLE(base_color_map);
#endif
#endif

#ifndef DEPTH_ONLY
	vec3 facet = cross(normalize(dFdx(position.xyz)), normalize(dFdy(position.xyz)));
	vec3 face = normalize(dot(normal, normal) > 1e-3 ? (gl_FrontFacing ? normal : -normal) : facet);
	float sun = 1.0;
#ifdef SHADOWED
	sun = sunlight(position.xyz, face, position.w);
#endif
#ifdef LIT
#ifdef SHADOWED
	// The map is too coarse to say where a curved surface turns away from the sun.
	sun *= smoothstep(0.0, 0.3, dot(face, to_light));
#endif
#ifdef TRANSMISSION
	sun = mix(sun, 1.0, emissive.a);
#endif
	// A shadow does not dim what glows.
	vec3 emitted = glow();
	sun = max(sun, min(4.0 * max(emitted.r, max(emitted.g, emitted.b)), 1.0));
	base.rgb = lit(base.rgb, face) + emitted;
#endif
	vec3 shown = encode(base.rgb) * mix(0.4, 1.0, sun);
	float alpha = opacity.x * mix(1.0, base.a, opacity.y);
	result = vec4(shown * alpha, alpha);
#endif

#ifdef MASK
	if (base.a < alpha_cutoff)
		discard;
#endif
}
