#ifndef RENDER_SPLAT_MERGE_H
#define RENDER_SPLAT_MERGE_H

#include "render/splat/kernels.h"

/*
 * Returns a copy of a chunk of leaves with the merged nodes that stand in for them at coarser
 * grains, or NULL if memory is out.
 */
struct chunk *chunk_with_detail(const struct chunk *leaves, bool antialiased,
                                const struct splat_kernels *kernels);

#endif
