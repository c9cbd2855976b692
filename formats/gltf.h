#ifndef FORMATS_GLTF_H
#define FORMATS_GLTF_H

/* The glTF container, as far as splats need it: assimp reads the meshes, and no splats. */

#include "formats/json.h"

struct gltf {
	const char *path;
	json_t *json;
	struct bytes file, binary_chunk;
	struct bytes *buffers; /* each is read at its first use */
};

struct accessor {
	const uint8_t *data;
	size_t count, stride, components;
	unsigned type;
	bool normalised;
};

/* Takes the bytes of a .gltf or a .glb. Finish it even if this fails. */
bool gltf_init(struct gltf *gltf, const char *path, struct bytes file, struct vit_error *error);
void gltf_finish(struct gltf *gltf);

/* The item of a top-level array that the index names, or NULL. */
const json_t *gltf_item(const struct gltf *gltf, const char *array, const json_t *index);
bool gltf_view(struct gltf *gltf, const json_t *index, struct bytes *view, struct vit_error *error);
bool gltf_accessor(struct gltf *gltf, const json_t *index, struct accessor *accessor,
                   struct vit_error *error);
float accessor_value(const struct accessor *accessor, size_t index, size_t component);

#endif
