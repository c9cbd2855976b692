// Metallic-roughness shading under one light and a studio that is a formula, not a texture.

struct Surface {
	mediump vec3 normal, base;
	mediump float metallic, roughness, occlusion;
};

// What a mirror of this roughness sees: a bright ceiling, a darker floor and a band of lamps.
mediump float studio(mediump vec3 direction, mediump float roughness)
{
	mediump float softness = 0.08 + roughness;
	mediump float room = mix(0.18, 0.62, smoothstep(-softness, softness, direction.y));
	mediump float lamps = smoothstep(softness + 0.2, 0.0, abs(direction.y - 0.55)) *
	                      smoothstep(0.2 - softness, 0.2 + softness, abs(direction.x) - 0.2);
	return room + 1.4 * (1.0 - roughness) * lamps;
}

// The share of the studio that is reflected: Fresnel's term, eased off for rough surfaces.
mediump vec3 reflectance(mediump vec3 head_on, mediump float facing, mediump float roughness)
{
	mediump float grazing = (1.0 - facing) * (1.0 - facing), smooth_share = 1.0 - roughness;
	grazing *= grazing * (1.0 - facing) * smooth_share * smooth_share;
	return mix(head_on, vec3(1.0), grazing) * (1.0 - 0.3 * roughness);
}

// GGX, with Kelemen's visibility.
float highlight(vec3 normal, vec3 to_eye, vec3 to_light, float roughness)
{
	vec3 between = to_eye + to_light;
	float length_squared = dot(between, between) + 1e-4, along = dot(normal, between);
	float width = max(roughness * roughness, 0.01);
	float falloff = along * along / length_squared * (width * width - 1.0) + 1.0;
	return width * width / (falloff * falloff * max(length_squared, 0.4));
}

// `through` is the light from behind, and the share of the diffuse light that it replaces.
mediump vec3 shade(Surface s, vec3 to_eye, vec3 to_light, mediump vec4 through)
{
	mediump float facing = clamp(dot(s.normal, to_eye), 0.0, 1.0);
	mediump float direct = 0.65 * max(dot(s.normal, to_light), 0.0);
	mediump float ambient = (0.36 + 0.1 * s.normal.y + 0.1 * facing) * s.occlusion;
	mediump vec3 head_on = mix(vec3(0.04), s.base, s.metallic);
	mediump vec3 mirrored = reflectance(head_on, facing, s.roughness);

	mediump vec3 diffuse = mix(vec3(direct + ambient), through.rgb, through.a) * s.base;
	return diffuse * (1.0 - s.metallic) * (1.0 - mirrored) +
	       mirrored * studio(reflect(-to_eye, s.normal), s.roughness) * s.occlusion +
	       head_on * direct * min(highlight(s.normal, to_eye, to_light, s.roughness), 100.0);
}
