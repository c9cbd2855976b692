#include "render/gl/readback.h"

#include <string.h>

#include "render/gl/framebuffer.h"

struct image *framebuffer_read(GLuint framebuffer, int width, int height, struct vit_error *error)
{
	struct image *image = image_create(width, height, error);
	if (!image)
		return NULL;
	framebuffer_bind(framebuffer);
	glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
	size_t stride = 4 * (size_t)width;
	for (size_t row = 0; row < ((size_t)height + 1) / 2; row++) {
		uint8_t *top = image->pixels + row * stride;
		uint8_t *bottom = image->pixels + ((size_t)height - 1 - row) * stride;
		for (size_t i = 0; i < stride; i += 4) {
			uint8_t color[3];
			memcpy(color, top + i, 3);
			memmove(top + i, bottom + i, 3);
			memcpy(bottom + i, color, 3);
			top[i + 3] = bottom[i + 3] = UINT8_MAX;
		}
	}
	return image;
}
