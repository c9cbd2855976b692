#include "platform/egl.h"

#include "tests/fakes/gles.h"
#include "tests/fakes/kms.h"
#include "tests/support/test.h"

/* A config is its format. Those that a primary plane may refuse come first. */
static EGLint configs[] = { GBM_FORMAT_XRGB2101010, GBM_FORMAT_ARGB8888, GBM_FORMAT_XRGB8888 };
static char handle;

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

EGLBoolean eglChooseConfig(EGLDisplay display, const EGLint *wanted, EGLConfig *found, EGLint room,
                           EGLint *count)
{
	for (*count = 0; *count < (EGLint)LENGTH(configs); ++*count)
		found[*count] = &configs[*count];
	return EGL_TRUE;
}

EGLBoolean eglGetConfigAttrib(EGLDisplay display, EGLConfig config, EGLint attribute, EGLint *value)
{
	*value = *(EGLint *)config;
	return EGL_TRUE;
}

/* Like v3d and panfrost, it has no context that tells of a reset. */
EGLContext eglCreateContext(EGLDisplay display, EGLConfig config, EGLContext shared,
                            const EGLint *attributes)
{
	for (; *attributes != EGL_NONE; attributes += 2)
		if (*attributes == EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT)
			return NULL;
	return fake_kms.lacks_gles31 ? NULL : &handle;
}

EGLBoolean eglDestroyContext(EGLDisplay display, EGLContext context)
{
	fake_gl_end_context();
	return EGL_TRUE;
}

EGLSurface eglCreatePlatformWindowSurface(EGLDisplay display, EGLConfig config, void *window,
                                          const EGLAttrib *attributes)
{
	return *(EGLint *)config == GBM_FORMAT_XRGB8888 ? window : NULL;
}

EGLBoolean eglSwapBuffers(EGLDisplay display, EGLSurface surface)
{
	return (EGLBoolean)fake_gbm_swap(surface);
}

/* clang-format off */
EGLDisplay eglGetPlatformDisplay(EGLenum kind, void *native, const EGLAttrib *more) { return &handle; }
EGLBoolean eglInitialize(EGLDisplay display, EGLint *major, EGLint *minor) { return EGL_TRUE; }
EGLBoolean eglBindAPI(EGLenum api) { return api == EGL_OPENGL_ES_API; }
EGLBoolean eglMakeCurrent(EGLDisplay display, EGLSurface draw, EGLSurface read, EGLContext context) { return EGL_TRUE; }
EGLBoolean eglDestroySurface(EGLDisplay display, EGLSurface surface) { return EGL_TRUE; }
EGLBoolean eglTerminate(EGLDisplay display) { return EGL_TRUE; }
EGLBoolean eglReleaseThread(void) { return EGL_TRUE; }
EGLint eglGetError(void) { return EGL_BAD_ALLOC; }
__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char *name) { return NULL; }
/* clang-format on */

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
