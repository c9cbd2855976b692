#ifndef RENDER_GL_LAYOUT_H
#define RENDER_GL_LAYOUT_H

#include <stddef.h>

#include <GLES3/gl31.h>

/* Integers are normalised. */
struct attribute {
	GLuint location;
	GLint size;
	GLenum type;
	GLuint offset;
};

/* A vertex array, left bound, that reads them all from vertex buffer binding 0. */
GLuint layout_create(const struct attribute *attributes, size_t count);

#endif
