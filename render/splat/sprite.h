#ifndef RENDER_SPLAT_SPRITE_H
#define RENDER_SPLAT_SPRITE_H

#include "render/splat/kernels.h"
#include "render/splat/plan.h"

/* A node's colour from an eye in the chunk's axes. It has no upper limit. */
vec3s node_color(const struct chunk *chunk, size_t index, vec3s eye);
struct sprite sprite_from_spot(const struct spot *spot, vec3s color, float z, bool still);

#endif
