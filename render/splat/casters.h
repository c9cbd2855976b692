#ifndef RENDER_SPLAT_CASTERS_H
#define RENDER_SPLAT_CASTERS_H

/* Splats as shadow casters: ellipses that face the sun, and so serve every cascade and camera. */

#include "base/scratch.h"
#include "render/splat/batch.h"

struct caster_vertex {
	float position[3]; /* in the world */
	float offset[2];   /* the ellipse is where its length is under 1 */
};

/*
 * Writes two triangles for each splat that is opaque enough, from a level of detail that has at
 * most about `budget` of them. Returns the number of vertices: 0 if memory is out.
 */
size_t splat_casters_build(const struct splat_tile *tile, mat4s to_sun, size_t budget,
                           struct scratch *vertices);

#endif
