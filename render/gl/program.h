#ifndef RENDER_GL_PROGRAM_H
#define RENDER_GL_PROGRAM_H

#include <GLES3/gl31.h>

#include "base/error.h"
#include "shaders/interface.h"

/* A file of shaders/, embedded by scripts/embed-shaders. It has no #version line of its own. */
struct shader {
	const char *name, *source;
};

extern const struct shader *const all_shaders[]; /* ends with NULL */

/* Fill in the first three. It is built at its first use. */
struct program {
	const struct shader *vertex, *fragment;
	const char *defines; /* lines of GLSL; may be NULL */
	GLuint name;
};

bool program_build(struct program *program, struct vit_error *error);
bool program_use(struct program *program, struct vit_error *error);
void program_finish(struct program *program);

#endif
