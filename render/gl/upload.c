#include "render/gl/upload.h"

#include <stdlib.h>

#include "base/scalar.h"
#include "render/gl/counters.h"
#include "render/gl/driver.h"
#include "render/gl/texture.h"

/* In place: each pixel is written no later than where the ones it comes from were. */
static void halve(struct image *image, bool across, bool down)
{
	size_t width = (size_t)image->width, height = (size_t)image->height;
	uint8_t *out = image->pixels;
	for (size_t y = 0; y < height; y += 1 + down) {
		const uint8_t *upper = image->pixels + 4 * width * y;
		const uint8_t *lower = image->pixels + 4 * width * MIN(y + down, height - 1);
		for (size_t x = 0; x < width; x += 1 + across)
			for (size_t a = 4 * x, b = 4 * MIN(x + across, width - 1); a < 4 * x + 4;
			     a++, b++)
				*out++ = (uint8_t)((upper[a] + upper[b] + lower[a] + lower[b] + 2) /
				                   4);
	}
	image->width = (image->width + across) >> across;
	image->height = (image->height + down) >> down;
}

GLuint texture_from_image(struct image *image, GLenum format)
{
	int limit = driver_max_texture_side();
	while (image->width > limit || image->height > limit)
		halve(image, image->width > limit, image->height > limit);
	GLuint texture = texture_create(
		&(struct texture_desc){ format, image->width, image->height,
	                                texture_level_count(image->width, image->height) });
	glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, image->width, image->height, GL_RGBA,
	                GL_UNSIGNED_BYTE, image->pixels);
	glGenerateMipmap(GL_TEXTURE_2D);
	gl_counters.bytes_uploaded += 4 * image_pixel_count(image);
	return texture;
}

void lazy_texture_set(struct lazy_texture *texture, struct image *image)
{
	free(texture->image);
	texture_destroy(&texture->name);
	texture->image = image;
}

static void premultiply(struct image *image)
{
	for (size_t i = 0; i < 4 * image_pixel_count(image); i += 4)
		for (size_t k = i; k < i + 3; k++)
			image->pixels[k] =
				(uint8_t)((image->pixels[k] * image->pixels[i + 3] + 127) / 255);
}

void lazy_texture_bind(struct lazy_texture *texture, unsigned unit)
{
	texture_bind(unit, texture->name);
	if (texture->image) {
		premultiply(texture->image);
		texture->name = texture_from_image(texture->image, GL_RGBA8);
		free(texture->image);
		texture->image = NULL;
	}
}
