#ifndef RENDER_QUEUE_H
#define RENDER_QUEUE_H

/* What one pass has to draw, and in what order. */

#include "render/scene.h"

/* A piece of a mesh, or a whole batch of splats. */
struct transparent_item {
	const struct mesh_piece *piece;
	struct splat_batch *batch;
	int render_order;
	double depth_squared;
};

/* A zeroed one is empty. */
struct queue {
	ARRAY(const struct mesh_piece *) opaque, transmissive; /* in the scene's order */
	ARRAY(struct transparent_item) transparent; /* by render order, then far to near */
};

/* A zeroed one is empty. */
struct splat_batches {
	ARRAY(struct splat_batch *) list;
	struct splat_pools pools;
	ARRAY(size_t) owners;
};

/* Replaces the queue's contents with the pieces in view that are on one of the layers. */
void queue_collect(struct queue *queue, const struct scene *scene, const struct view *view,
                   uint32_t layers);
void queue_add_batch(struct queue *queue, struct splat_batch *batch);
void queue_finish(struct queue *queue);

/* Recycles the last frame's. Splat layers that overlap in space share a batch. */
void batches_collect(struct splat_batches *batches, struct scene *scene, const struct view *view,
                     uint32_t layers);
void batches_finish(struct splat_batches *batches);

bool piece_is_blended(const struct mesh_piece *piece);

#endif
