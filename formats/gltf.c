#include "formats/gltf.h"

#include <stdlib.h>

#include <glib.h>

#include "base/little_endian.h"
#include "base/memory.h"
#include "base/scalar.h"

enum {
	TYPE_INT8 = 5120,
	TYPE_UINT8,
	TYPE_INT16,
	TYPE_UINT16,
	TYPE_FLOAT = 5126
};

static bool damaged(const char *what, struct vit_error *error)
{
	return fail(error, "is a cut-off or damaged glTF: %s; copy or export it again", what);
}

static bool split_binary(struct gltf *gltf, struct bytes *text, struct vit_error *error)
{
	const size_t header = 12, chunk_header = 8;
	struct bytes file = gltf->file;
	if (file.size >= header && read_u32(file.data + 4) != 2)
		return fail(error, "is glTF version %u; convert it to version 2",
		            read_u32(file.data + 4));
	if (file.size < header + chunk_header || read_u32(file.data + 8) > file.size ||
	    read_u32(file.data + header) > file.size - header - chunk_header)
		return damaged("it is shorter than it says", error);
	*text = (struct bytes){ file.data + header + chunk_header, read_u32(file.data + header) };
	size_t next = header + chunk_header + text->size;
	if (file.size - next >= chunk_header)
		gltf->binary_chunk = (struct bytes){ file.data + next + chunk_header,
			                             MIN(read_u32(file.data + next),
			                                 file.size - next - chunk_header) };
	return true;
}

bool gltf_init(struct gltf *gltf, const char *path, struct bytes file, struct vit_error *error)
{
	*gltf = (struct gltf){ .path = path, .file = file };
	struct bytes text = file;
	if (bytes_start_with(file, "glTF") && !split_binary(gltf, &text, error))
		return false;
	gltf->json = json_parse(text, error);
	gltf->buffers = xcalloc(json_array_size(json_object_get(gltf->json, "buffers")),
	                        sizeof *gltf->buffers);
	return gltf->json;
}

void gltf_finish(struct gltf *gltf)
{
	for (size_t i = 0; i < json_array_size(json_object_get(gltf->json, "buffers")); i++)
		free(gltf->buffers[i].data);
	free(gltf->buffers);
	free(gltf->file.data);
	json_decref(gltf->json);
}

const json_t *gltf_item(const struct gltf *gltf, const char *array, const json_t *index)
{
	return json_array_get(json_object_get(gltf->json, array),
	                      (size_t)json_count(index, UINT32_MAX));
}

static bool read_uri(const struct gltf *gltf, const char *uri, struct bytes *bytes,
                     struct vit_error *error)
{
	const char *encoded = strncmp(uri, "data:", 5) == 0 ? strstr(uri, ";base64,") : NULL;
	if (encoded) {
		encoded += strlen(";base64,");
		int state = 0;
		unsigned saved = 0;
		if (!bytes_allocate(bytes, strlen(encoded) / 4 * 3 + 3, error))
			return false;
		bytes->size =
			g_base64_decode_step(encoded, strlen(encoded), bytes->data, &state, &saved);
		return true;
	}
	char *path = uri_to_path(gltf->path, uri, error);
	bool read =
		path && (file_read(path, UINT32_MAX, bytes, error) || fail_in(error, "%s", uri));
	free(path);
	return read;
}

static bool find_buffer(struct gltf *gltf, const json_t *index, struct bytes *bytes,
                        struct vit_error *error)
{
	const json_t *buffer = gltf_item(gltf, "buffers", index);
	if (!buffer)
		return damaged("a buffer is missing", error);
	const char *uri = json_string_value(json_object_get(buffer, "uri"));
	struct bytes *own = &gltf->buffers[json_count(index, 0)];
	if (uri && !own->data && !read_uri(gltf, uri, own, error))
		return false;
	*bytes = uri ? *own : gltf->binary_chunk;
	return true;
}

bool gltf_view(struct gltf *gltf, const json_t *index, struct bytes *view, struct vit_error *error)
{
	const json_t *json = gltf_item(gltf, "bufferViews", index);
	const json_t *extensions = json_object_get(json, "extensions");
	struct bytes buffer;
	if (json_object_get(extensions, "EXT_meshopt_compression") ||
	    json_object_get(extensions, "KHR_meshopt_compression"))
		return fail(error, "is compressed with meshopt; export it without");
	if (!find_buffer(gltf, json_object_get(json, "buffer"), &buffer, error))
		return false;
	uint64_t offset = json_count(json_object_get(json, "byteOffset"), 0);
	uint64_t length = json_count(json_object_get(json, "byteLength"), 0);
	if (length == 0 || offset + length > buffer.size)
		return damaged("a buffer view lies outside its buffer", error);
	*view = (struct bytes){ buffer.data + offset, (size_t)length };
	return true;
}

static size_t type_bytes(unsigned type)
{
	if (type == TYPE_FLOAT)
		return 4;
	return type == TYPE_INT16 || type == TYPE_UINT16 ? 2
	                                                 : type == TYPE_INT8 || type == TYPE_UINT8;
}

bool gltf_accessor(struct gltf *gltf, const json_t *index, struct accessor *accessor,
                   struct vit_error *error)
{
	static const char *const shapes[] = { "SCALAR", "VEC2", "VEC3", "VEC4" };
	const json_t *json = gltf_item(gltf, "accessors", index);
	const json_t *view_index = json_object_get(json, "bufferView");
	struct bytes view;
	if (json_object_get(json, "sparse"))
		return fail(error, "stores its splats in sparse accessors; export it without");
	if (!gltf_view(gltf, view_index, &view, error))
		return false;
	*accessor = (struct accessor){
		.type = (unsigned)json_count(json_object_get(json, "componentType"), 0),
		.normalised = json_is_true(json_object_get(json, "normalized")),
	};
	for (size_t i = 0; i < LENGTH(shapes); i++)
		if (json_equals(json_object_get(json, "type"), shapes[i]))
			accessor->components = i + 1;
	uint64_t row = accessor->components * type_bytes(accessor->type);
	uint64_t stride = json_count(
		json_object_get(gltf_item(gltf, "bufferViews", view_index), "byteStride"), row);
	uint64_t offset = json_count(json_object_get(json, "byteOffset"), 0);
	uint64_t count = json_count(json_object_get(json, "count"), 0);
	if (!row || stride < row || !count || offset + row > view.size ||
	    count - 1 > (view.size - offset - row) / stride)
		return damaged("an accessor declares more than the file holds", error);
	accessor->data = view.data + offset;
	accessor->count = (size_t)count;
	accessor->stride = (size_t)stride;
	return true;
}

float accessor_value(const struct accessor *accessor, size_t index, size_t component)
{
	const uint8_t *at =
		accessor->data + index * accessor->stride + component * type_bytes(accessor->type);
	switch (accessor->type) {
	case TYPE_INT8:
		return (float)(int8_t)at[0] / (accessor->normalised ? INT8_MAX : 1.0f);
	case TYPE_UINT8:
		return (float)at[0] / (accessor->normalised ? UINT8_MAX : 1.0f);
	case TYPE_INT16:
		return (float)(int16_t)(at[0] | at[1] << 8) /
		       (accessor->normalised ? INT16_MAX : 1.0f);
	case TYPE_UINT16:
		return (float)(at[0] | at[1] << 8) / (accessor->normalised ? UINT16_MAX : 1.0f);
	default:
		return read_float(at);
	}
}
