#include "render/gl/layout.h"

GLuint layout_create(const struct attribute *attributes, size_t count)
{
	GLuint layout;
	glGenVertexArrays(1, &layout);
	glBindVertexArray(layout);
	for (const struct attribute *a = attributes; a < attributes + count; a++) {
		glEnableVertexAttribArray(a->location);
		glVertexAttribFormat(a->location, a->size, a->type, a->type != GL_FLOAT, a->offset);
		glVertexAttribBinding(a->location, 0);
	}
	return layout;
}
