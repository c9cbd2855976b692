#include "render/mesh/mesh.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "render/gl/counters.h"
#include "render/gl/layout.h"
#include "render/gl/texture.h"
#include "render/gl/upload.h"
#include "shaders/interface.h"

struct mesh *mesh_create(struct model *model)
{
	struct mesh *mesh = xcalloc(1, sizeof *mesh);
	mesh->model = model;
	mesh->textures = xcalloc(model->counts[MODEL_IMAGES], sizeof *mesh->textures);
	return mesh;
}

void mesh_destroy(struct mesh *mesh)
{
	if (!mesh)
		return;
	if (mesh->layout) {
		glDeleteVertexArrays(1, &mesh->layout);
		glDeleteBuffers(2, mesh->buffers);
	}
	for (uint32_t i = 0; i < mesh->model->counts[MODEL_IMAGES]; i++) {
		texture_destroy(&mesh->textures[i][0]);
		texture_destroy(&mesh->textures[i][1]);
	}
	free(mesh->textures);
	free(mesh->model);
	free(mesh);
}

static bool holds_data(enum map_kind kind)
{
	return kind != MAP_BASE_COLOR && kind != MAP_EMISSIVE;
}

static void upload_textures(struct mesh *mesh)
{
	const struct model *model = mesh->model;
	const struct material *materials = model_part(model, MODEL_MATERIALS);
	for (uint32_t i = 0; i < model->counts[MODEL_MATERIALS]; i++)
		for (enum map_kind kind = 0; kind < MAP_KINDS; kind++) {
			uint32_t image = materials[i].maps[kind].image;
			if (image && !mesh->textures[image - 1][holds_data(kind)])
				mesh->textures[image - 1][holds_data(kind)] = texture_from_image(
					model_image(model, image - 1),
					holds_data(kind) ? GL_RGBA8 : GL_SRGB8_ALPHA8);
		}
}

static void upload_buffer(GLenum target, GLuint buffer, const void *data, size_t bytes)
{
	glBindBuffer(target, buffer);
	glBufferData(target, (GLsizeiptr)bytes, data, GL_STATIC_DRAW);
	gl_counters.bytes_uploaded += bytes;
}

static void upload(struct mesh *mesh)
{
	static const struct attribute attributes[] = {
		{ A_POSITION, 3, GL_FLOAT, offsetof(struct model_vertex, position) },
		{ A_NORMAL, 3, GL_FLOAT, offsetof(struct model_vertex, normal) },
		{ A_UV, 4, GL_FLOAT, offsetof(struct model_vertex, uv) },
		{ A_COLOR, 4, GL_UNSIGNED_SHORT, offsetof(struct model_vertex, color) },
	};
	struct model *model = mesh->model;
	glGenBuffers(2, mesh->buffers);
	mesh->layout = layout_create(attributes, LENGTH(attributes));
	upload_buffer(GL_ARRAY_BUFFER, mesh->buffers[0], model_part(model, MODEL_VERTICES),
	              model->counts[MODEL_VERTICES] * sizeof(struct model_vertex));
	upload_buffer(GL_ELEMENT_ARRAY_BUFFER, mesh->buffers[1], model_part(model, MODEL_INDICES),
	              model->counts[MODEL_INDICES] * sizeof(uint32_t));
	glBindVertexBuffer(0, mesh->buffers[0], 0, sizeof(struct model_vertex));
	upload_textures(mesh);
	/* The triangles stay, for picking. */
	memory_release_pages(model_part(model, MODEL_IMAGES),
	                     model->bytes - model->offsets[MODEL_IMAGES]);
}

void mesh_bind(struct mesh *mesh)
{
	if (!mesh->layout) {
		/* Uploading binds textures, so not on a unit that a pass has prepared. */
		glActiveTexture(GL_TEXTURE0 + T_MAPS);
		upload(mesh);
	}
	glBindVertexArray(mesh->layout);
}

void mesh_bind_map(const struct mesh *mesh, const struct model_map *map, enum map_kind kind)
{
	static const GLint wraps[] = { [WRAP_REPEAT] = GL_REPEAT,
		                       [WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
		                       [WRAP_MIRROR] = GL_MIRRORED_REPEAT };
	texture_bind(T_MAPS + kind, mesh->textures[map->image - 1][holds_data(kind)]);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[map->wrap[0]]);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[map->wrap[1]]);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
	                map->nearest ? GL_NEAREST : GL_LINEAR);
}
