#include "base/geometry.h"

struct box box_union(struct box a, struct box b)
{
	return (struct box){ glms_vec3_minv(a.min, b.min), glms_vec3_maxv(a.max, b.max) };
}

struct box box_transform(struct box box, mat4s transform)
{
	struct box result = BOX_EMPTY;
	for (int corner = 0; corner < 8 && !box_is_empty(box); corner++)
		box_include(&result, transform_point(transform, box_corner(box, corner)));
	return result;
}

bool boxes_overlap(struct box a, struct box b)
{
	for (int i = 0; i < 3; i++)
		if (a.min.raw[i] > b.max.raw[i] || b.min.raw[i] > a.max.raw[i])
			return false;
	return true;
}

struct sphere box_sphere(struct box box)
{
	if (box_is_empty(box))
		return (struct sphere){ 0 };
	return (struct sphere){ box_center(box), glms_vec3_norm(box_size(box)) / 2 };
}

bool box_may_be_visible(struct box box, mat4s to_clip)
{
	unsigned all_outside = 0x3f;
	for (int corner = 0; corner < 8; corner++) {
		vec4s clip = glms_mat4_mulv(to_clip, glms_vec4(box_corner(box, corner), 1));
		unsigned outside = 0;
		for (int i = 0; i < 3; i++)
			outside = outside << 2 | (clip.raw[i] < -clip.w) << 1 |
			          (clip.raw[i] > clip.w);
		all_outside &= outside;
	}
	return !all_outside;
}

float transform_scale(mat4s transform)
{
	return glms_vec3_max(glms_decompose_scalev(transform));
}

bool transform_mirrors(mat4s transform)
{
	return glms_mat3_det(glms_mat4_pick3(transform)) < 0;
}
