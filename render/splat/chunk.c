#include "render/splat/chunk.h"

#include <stdlib.h>

#include "base/memory.h"

struct chunk *chunk_create(uint32_t count, uint32_t sh_lanes)
{
	struct chunk *chunk = malloc(chunk_bytes(count, sh_lanes));
	if (!chunk)
		return NULL;
	*chunk = (struct chunk){ .count = count, .sh_lanes = sh_lanes };
	/* The spare lanes of the last block are dead at every grain. */
	if (count)
		memset(&chunk->blocks[chunk_block_count(count) - 1], 0, sizeof(struct block));
	return chunk;
}

static int16_t to_fixed(float value, float one)
{
	return (int16_t)round_to_int(clampf(value * one, -INT16_MAX, INT16_MAX));
}

static void write_shape(struct block *block, size_t lane, const float covariance[6])
{
	float trace = covariance[0] + covariance[2] + covariance[5];
	block->size[lane] = bfloat_round_up(sqrtf(MAX(trace, 1e-24f)));
	float size = bfloat_value(block->size[lane]), c[6], l[6];
	for (int i = 0; i < 6; i++)
		c[i] = covariance[i] / (size * size);
	/* Discs and needles are singular but for rounding, which this outweighs. */
	const float ridge = 4e-7f;
	l[0] = sqrtf(c[0] + ridge);
	l[1] = c[1] / l[0];
	l[3] = c[3] / l[0];
	l[2] = sqrtf(MAX(c[2] - l[1] * l[1], 0) + ridge);
	l[4] = (c[4] - l[3] * l[1]) / l[2];
	l[5] = sqrtf(MAX(c[5] - l[3] * l[3] - l[4] * l[4], 0));
	for (int i = 0; i < 6; i++)
		block->shape[i][lane] = to_fixed(l[i], NODE_SHAPE_ONE);
}

/* The inner loops have a fixed length, so that they become vector code. */
static void write_shading(struct shading *shading, size_t sh_lanes, const struct node *node)
{
	for (size_t channel = 0; channel < 3; channel++)
		shading->color[channel] = to_fixed(node->color.raw[channel], NODE_COLOR_ONE);
	float most[4] = { 1e-6f };
	for (size_t channel = 0; channel < 3; channel++)
		for (size_t first = 0; first < sh_lanes; first += 4)
			for (size_t k = 0; k < 4; k++)
				most[k] = MAX(most[k], fabsf(node->sh[channel][first + k]));
	shading->sh_unit =
		bfloat_round_up(MAX(MAX(most[0], most[1]), MAX(most[2], most[3])) / INT8_MAX);
	float per_unit = 1 / bfloat_value(shading->sh_unit);
	for (size_t channel = 0; sh_lanes && channel < 3; channel++) {
		int8_t packed[SH_MAX_LANES];
		for (size_t k = 0; k < SH_MAX_LANES; k++)
			packed[k] = (int8_t)round_to_int(node->sh[channel][k] * per_unit);
		memcpy(&shading->sh[channel * sh_lanes], packed, sh_lanes);
	}
}

void chunk_destroy(struct chunk *chunk)
{
	/* The allocator would keep its pages, and no larger chunk fits in the hole. */
	if (chunk)
		memory_release_pages(chunk, chunk_bytes(chunk->count, chunk->sh_lanes));
	free(chunk);
}

void chunk_write(struct chunk *chunk, size_t index, const struct node *node)
{
	struct block *block = &chunk->blocks[index / BLOCK_NODES];
	size_t lane = index % BLOCK_NODES;
	for (int i = 0; i < 3; i++)
		block->position[i][lane] = node->position.raw[i];
	write_shape(block, lane, node->covariance);
	block->birth[lane] = bfloat_round_up(node->birth);
	block->death[lane] = bfloat_round_up(node->death);
	block->opacity[lane] = (uint16_t)to_fixed(node->opacity, NODE_OPACITY_ONE);
	write_shading((struct shading *)chunk_shading(chunk, index), chunk->sh_lanes, node);
}

static void read_covariance(const struct block *block, size_t lane, float covariance[6])
{
	float unit = bfloat_value(block->size[lane]) / NODE_SHAPE_ONE, l[6];
	for (int i = 0; i < 6; i++)
		l[i] = (float)block->shape[i][lane] * unit;
	covariance[0] = l[0] * l[0];
	covariance[1] = l[1] * l[0];
	covariance[2] = l[1] * l[1] + l[2] * l[2];
	covariance[3] = l[3] * l[0];
	covariance[4] = l[3] * l[1] + l[4] * l[2];
	covariance[5] = l[3] * l[3] + l[4] * l[4] + l[5] * l[5];
}

void chunk_read(const struct chunk *chunk, size_t index, struct node *node)
{
	const struct block *block = &chunk->blocks[index / BLOCK_NODES];
	const struct shading *shading = chunk_shading(chunk, index);
	size_t lane = index % BLOCK_NODES;
	*node = (struct node){
		.position = chunk_position(chunk, index),
		.opacity = (float)block->opacity[lane] / NODE_OPACITY_ONE,
		.birth = bfloat_value(block->birth[lane]),
		.death = bfloat_value(block->death[lane]),
	};
	read_covariance(block, lane, node->covariance);
	float sh_unit = bfloat_value(shading->sh_unit);
	for (size_t channel = 0; channel < 3; channel++) {
		node->color.raw[channel] = (float)shading->color[channel] / NODE_COLOR_ONE;
		for (size_t k = 0; k < chunk->sh_lanes; k++)
			node->sh[channel][k] =
				(float)shading->sh[channel * chunk->sh_lanes + k] * sh_unit;
	}
}

void chunk_measure(struct chunk *chunk)
{
	struct box centers = BOX_EMPTY, extent = BOX_EMPTY;
	for (size_t i = 0; i < chunk->count; i++) {
		vec3s position = chunk_position(chunk, i);
		bfloat size = chunk->blocks[i / BLOCK_NODES].size[i % BLOCK_NODES];
		float reach = NODE_REACH * bfloat_value(size);
		box_include(&centers, position);
		box_include(&extent, glms_vec3_subs(position, reach));
		box_include(&extent, glms_vec3_adds(position, reach));
	}
	chunk->centers = centers;
	chunk->extent = extent;
}

size_t chunk_living_blocks(const struct chunk *chunk, bfloat grain)
{
	size_t low = 0, high = chunk_block_count(chunk->count);
	while (low < high) {
		size_t middle = (low + high) / 2;
		if (chunk->blocks[middle].death[0] > grain)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}
