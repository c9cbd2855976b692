#include "passes/passes.h"

static void add(struct vit_graph *graph, struct vit_pass_desc desc, uint32_t layers)
{
	vit_pass_set_layer_mask(vit_graph_add_pass(graph, &desc), layers);
}

void passes_add_standard(struct vit_graph *graph, struct stage *stage)
{
	bool has_decals = stage->scene->decals.count;
	uint32_t unpainted = stage->scene->unpainted_layer;
	add(graph, targets_pass(stage), ALL_LAYERS);
	if (stage->offscreen) {
		add(graph, shadow_pass(stage), ALL_LAYERS);
		add(graph, depth_prepass(stage), ~unpainted);
		add(graph, opaque_pass(stage), ~unpainted);
		add(graph, sky_pass(stage), ALL_LAYERS);
		add(graph, transmissive_pass(stage), ~unpainted);
		if (has_decals)
			add(graph, decal_pass(stage), ALL_LAYERS);
		if (unpainted)
			add(graph, unpainted_pass(stage), unpainted);
	}
	add(graph, splat_pass(stage), ALL_LAYERS);
	if (has_decals)
		add(graph, splat_decal_pass(stage), ALL_LAYERS);
	/* With no depth to wait for, the splats go first, and the screen is bound only once. */
	if (!stage->offscreen)
		add(graph, sky_pass(stage), ALL_LAYERS);
	add(graph, transparent_pass(stage), ALL_LAYERS);
	if (stage->offscreen)
		add(graph, antialias_pass(stage), ALL_LAYERS);
	add(graph, overlay_pass(stage), ALL_LAYERS);
	if (stage->offscreen)
		add(graph, present_pass(stage), ALL_LAYERS);
}
