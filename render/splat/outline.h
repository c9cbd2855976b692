#ifndef RENDER_SPLAT_OUTLINE_H
#define RENDER_SPLAT_OUTLINE_H

#include "render/splat/plan.h"

enum {
	OUTLINE_MAX_CORNERS = 8
};

/* A convex polygon around a sprite, cut to the picture. */
struct outline {
	struct corner {
		float x, y; /* in pixels */
		float u, v; /* along the sprite's axes */
	} corners[OUTLINE_MAX_CORNERS];
	int count; /* under 3 if nothing is left */
	float area;
};

void outline_sprite(const struct sprite *sprite, const struct splat_plan *plan,
                    struct outline *outline);

#endif
