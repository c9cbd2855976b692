#ifndef RENDER_SPLAT_CANVAS_H
#define RENDER_SPLAT_CANVAS_H

/* What the owner of a batch keeps from frame to frame: its plan, and its two targets. */

#include "render/gl/framebuffer.h"
#include "render/splat/painter.h"

/* A finished picture, in the lower left of a target. */
struct splat_picture {
	const struct target *target; /* NULL if there is none yet */
	int width, height;
	struct screen_rect bounds;
};

/* A zeroed one is empty. */
struct splat_canvas {
	struct splat_plan plan;
	bool unfinished; /* the plan has not all been drawn */
	struct paint_progress progress;

	/*
	 * A pair for moving pictures and a pair for still ones, each made on first use. Drawing
	 * goes to the one that is not the picture, so a clear never waits for a composite.
	 */
	struct target targets[2][2];
	struct target *back;
	struct splat_picture picture;
	bool wants_decals; /* the picture was finished in this frame */
	bool direct; /* targets do not work here, so the plan is drawn in the picture's place */
};

/* Call when the plan has been made anew. */
void splat_canvas_restart(struct splat_canvas *canvas);
/* Binds the back target with the plan's viewport. Fails, leaving none, if GL refuses it. */
bool splat_canvas_open(struct splat_canvas *canvas, bool with_depth);
/* Makes the back target the picture. */
void splat_canvas_turn(struct splat_canvas *canvas);
/* Goes over to drawing directly, for good. */
void splat_canvas_give_up(struct splat_canvas *canvas);
void splat_canvas_finish(struct splat_canvas *canvas);

#endif
