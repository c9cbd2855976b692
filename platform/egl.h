#ifndef PLATFORM_EGL_H
#define PLATFORM_EGL_H

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "base/error.h"

/* An OpenGL ES 3.1 context, which is current, with no surface, once made. */
struct egl {
	EGLDisplay display;
	EGLConfig config;
	EGLContext context;
};

/* Finish it even if these fail. */
bool egl_init_headless(struct egl *egl, struct vit_error *error);
bool egl_init_gbm(struct egl *egl, void *gbm_device, unsigned format, struct vit_error *error);
void egl_finish(struct egl *egl);

#endif
