#ifndef RENDER_GRAPH_GRAPH_H
#define RENDER_GRAPH_GRAPH_H

/* The part of the graph's interface that only its owner uses. Nothing needs GL until a frame. */

#include <vitrine/graph.h>

#include "base/error.h"

struct vit_graph *graph_create(void);
void graph_destroy(struct vit_graph *graph);
void graph_resize(struct vit_graph *graph, int width, int height);
bool graph_is_dirty(const struct vit_graph *graph);
/* Compiles, then runs each pass. Fails if a pass does, or if nothing has ever compiled. */
bool graph_execute(struct vit_graph *graph, const struct vit_view *view, struct vit_error *error);

#endif
