#include "render/splat/canvas.h"

void splat_canvas_restart(struct splat_canvas *canvas)
{
	canvas->unfinished = !canvas->direct;
	canvas->progress = (struct paint_progress){ 0 };
}

bool splat_canvas_open(struct splat_canvas *canvas, bool with_depth)
{
	struct target *target = &canvas->targets[canvas->back];
	int width = canvas->plan.width, height = canvas->plan.height;
	if (target->width < width || target->height < height ||
	    with_depth != (target->depth.texture != 0)) {
		target_finish(target);
		if (!target_init(target, width, height, GL_RGBA8,
		                 with_depth ? GL_DEPTH_COMPONENT24 : 0))
			return false;
	}
	framebuffer_bind(target->framebuffer);
	glViewport(0, 0, width, height);
	return true;
}

void splat_canvas_turn(struct splat_canvas *canvas)
{
	canvas->picture =
		(struct splat_picture){ &canvas->targets[canvas->back], canvas->plan.width,
		                        canvas->plan.height, canvas->progress.bounds };
	canvas->back ^= 1;
	canvas->unfinished = false;
	canvas->wants_decals = true;
}

void splat_canvas_give_up(struct splat_canvas *canvas)
{
	target_finish(&canvas->targets[0]);
	target_finish(&canvas->targets[1]);
	canvas->picture = (struct splat_picture){ 0 };
	canvas->direct = true;
	canvas->unfinished = canvas->wants_decals = false;
}

void splat_canvas_finish(struct splat_canvas *canvas)
{
	splat_plan_finish(&canvas->plan);
	target_finish(&canvas->targets[0]);
	target_finish(&canvas->targets[1]);
	*canvas = (struct splat_canvas){ 0 };
}
