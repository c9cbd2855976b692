#ifndef RENDER_SPLAT_CHUNK_H
#define RENDER_SPLAT_CHUNK_H

/*
 * A few thousand neighbouring splats, packed, with the merged splats that stand in for them from
 * afar. Both are nodes. A node is drawn while the grain, which is the width of a pixel at the
 * chunk's distance, is at least its birth and under its death.
 */

#include <stdint.h>
#include <string.h>

#include "base/geometry.h"

enum {
	CHUNK_MAX_LEAVES = 2048,
	CHUNK_NODE_BITS = 12, /* merging in pairs at most doubles the count */
	BLOCK_NODES = 8,
	SH_MAX_LANES = 16,
};

#define NODE_OPACITY_ONE 4096.0f
#define NODE_COLOR_ONE 2048.0f
#define NODE_SHAPE_ONE 32767.0f
/* No part of a splat that can be seen lies farther from its centre, in standard deviations. */
#define NODE_REACH 3.4f

/* The upper half of a float: the same range, and the same order as an integer. */
typedef uint16_t bfloat;

static inline bfloat bfloat_round_up(float value)
{
	uint32_t bits;
	memcpy(&bits, &value, sizeof bits);
	return (bfloat)((bits + 0xffff) >> 16);
}

static inline float bfloat_value(bfloat packed)
{
	uint32_t bits = (uint32_t)packed << 16;
	float value;
	memcpy(&value, &bits, sizeof value);
	return value;
}

/* All that projection reads, laid out for vector loads. */
struct block {
	float position[3][BLOCK_NODES];
	/* The covariance's Cholesky factor over the size, by rows: xx, yx, yy, zx, zy, zz. */
	int16_t shape[6][BLOCK_NODES];
	bfloat size[BLOCK_NODES], birth[BLOCK_NODES], death[BLOCK_NODES];
	uint16_t opacity[BLOCK_NODES];
};

/* Read only for the nodes that turn out to show. */
struct shading {
	int16_t color[3];
	bfloat sh_unit;
	int8_t sh[]; /* red, green and blue, each padded to the chunk's sh_lanes */
};

struct chunk {
	uint32_t count, sh_lanes;
	struct box centers, extent;
	struct block blocks[]; /* by falling death; then the shadings */
};

/* A node as arithmetic wants it. */
struct node {
	vec3s position;
	float covariance[6]; /* xx, yx, yy, zx, zy, zz */
	float opacity;       /* above 1 where opaque splats were merged */
	float birth, death;
	vec3s color;
	float sh[3][SH_MAX_LANES];
};

static inline uint32_t sh_lanes_for(uint32_t degree)
{
	return degree ? 2u << degree : 0;
}

static inline size_t chunk_block_count(size_t nodes)
{
	return (nodes + BLOCK_NODES - 1) / BLOCK_NODES;
}

static inline size_t chunk_shading_offset(size_t count, size_t sh_lanes, size_t index)
{
	return sizeof(struct chunk) + chunk_block_count(count) * sizeof(struct block) +
	       index * (sizeof(struct shading) + 3 * sh_lanes);
}

static inline size_t chunk_bytes(size_t count, size_t sh_lanes)
{
	return chunk_shading_offset(count, sh_lanes, count);
}

static inline const struct shading *chunk_shading(const struct chunk *chunk, size_t index)
{
	return (const void *)((const char *)chunk +
	                      chunk_shading_offset(chunk->count, chunk->sh_lanes, index));
}

static inline vec3s chunk_position(const struct chunk *chunk, size_t index)
{
	const struct block *block = &chunk->blocks[index / BLOCK_NODES];
	size_t lane = index % BLOCK_NODES;
	return VEC3(block->position[0][lane], block->position[1][lane], block->position[2][lane]);
}

/* Unless it is inlined first, GCC finds that it has no effect and drops the call. */
static inline __attribute__((always_inline)) void chunk_prefetch(const struct chunk *chunk,
                                                                 size_t index)
{
	const struct block *block = &chunk->blocks[index / BLOCK_NODES];
	__builtin_prefetch(chunk_shading(chunk, index));
	if (chunk->sh_lanes) {
		__builtin_prefetch((const char *)chunk_shading(chunk, index + 1) - 1);
		__builtin_prefetch(&block->position[0][index % BLOCK_NODES]);
		__builtin_prefetch(&block->position[2][index % BLOCK_NODES]);
	}
}

/* NULL if memory is out. */
struct chunk *chunk_create(uint32_t count, uint32_t sh_lanes);
void chunk_destroy(struct chunk *chunk);
void chunk_write(struct chunk *chunk, size_t index, const struct node *node);
void chunk_read(const struct chunk *chunk, size_t index, struct node *node);
/* Works out the bounds, once every node is written. */
void chunk_measure(struct chunk *chunk);
/* How many blocks from the start hold every node that is not dead at this grain. */
size_t chunk_living_blocks(const struct chunk *chunk, bfloat grain);

#endif
