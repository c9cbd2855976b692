#ifndef TESTS_FAKES_GLES_H
#define TESTS_FAKES_GLES_H

/*
 * OpenGL ES with no GPU. It keeps the state, records the calls that do work, and fails the test
 * for anything that a board would refuse or that is left undeleted.
 */

#include <GLES3/gl31.h>
#include <stdbool.h>
#include <stddef.h>

enum {
	FAKE_GL_MAX_OBJECTS = 4096,
	FAKE_GL_MAX_CALLS = 4096,
	FAKE_GL_UNITS = 16,
	FAKE_GL_UNIFORMS = 64
};

struct gl_state {
	bool blend, depth_test, stencil_test, cull_face, polygon_offset;
	GLenum blend_equation, blend_func[4], depth_func, cull, front_face;
	bool depth_write, color_write;
	GLenum stencil_func, stencil_ops[2][3]; /* front, back */
	GLint stencil_reference;
	GLuint stencil_read_mask, stencil_write_mask;
	float offset[2], clear_color[4], clear_depth;
	GLint viewport[4];
	GLuint draw_framebuffer, read_framebuffer, program, uniform_block;
	GLuint unit, textures[FAKE_GL_UNITS];
};

struct gl_object {
	bool alive;
	/* A texture. */
	GLenum format;
	int width, height, levels;
	GLint filter, wrap;
	/* A framebuffer. */
	GLuint color, depth;
	/* A shader, or a program's fragment stage. */
	const char *shader;
	float uniforms[FAKE_GL_UNIFORMS][4];
};

struct gl_call {
	/* For a draw, the file name of its fragment shader; else bind, clear, blit, invalidate,
	 * upload-block or flush. */
	const char *what;
	size_t amount; /* vertices, a mask, or bytes */
	struct gl_state state;
	struct gl_object target; /* the framebuffer that is drawn to */
};

extern struct fake_gl {
	struct gl_state state;
	struct gl_object objects[FAKE_GL_MAX_OBJECTS];
	struct gl_call calls[FAKE_GL_MAX_CALLS];
	size_t call_count;

	/* Faults. */
	const char *refused_shader;
	GLenum refused_format; /* a framebuffer with it is incomplete */
	bool lacks_half_floats;
	GLenum error;
} fake_gl;

void fake_gl_forget_calls(void);
size_t fake_gl_count(const char *what);
/* The one with so many like it before it; the test fails if there is none. */
const struct gl_call *fake_gl_call(const char *what, size_t index);
/* Every call's `what` in order, with spaces between. */
const char *fake_gl_story(void);
/* Textures of that format that exist. */
size_t fake_gl_textures(GLenum format);

/* For the fake EGL: the context goes, and with it what it owns itself. */
void fake_gl_end_context(void);

#endif
