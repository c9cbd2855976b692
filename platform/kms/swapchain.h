#ifndef PLATFORM_KMS_SWAPCHAIN_H
#define PLATFORM_KMS_SWAPCHAIN_H

/* The buffers that GL draws into and the output shows. */

#include <gbm.h>

#include "platform/egl.h"
#include "platform/kms/output.h"

/* Not ARGB, which some primary planes refuse. */
#define SCANOUT_FORMAT GBM_FORMAT_XRGB8888

/* From the fastest layout of pixels to the one that always works. */
enum rung {
	RUNG_PLANE_MODIFIERS,
	RUNG_LINEAR,
	RUNG_IMPLICIT,
	RUNG_COUNT
};

/* A zeroed one is empty. */
struct swapchain {
	const struct egl *egl;
	enum rung rung;
	struct gbm_surface *surface;
	EGLSurface egl_surface;
	struct gbm_bo *shown, *next;
};

/*
 * Tries each rung from the first given. One works only if allocating, adding a framebuffer and a
 * test commit all do. Leaves its surface current.
 */
bool swapchain_init(struct swapchain *swapchain, const struct egl *egl, struct gbm_device *gbm,
                    const struct output *output, enum rung first);
void swapchain_finish(struct swapchain *swapchain);

/* Ends the frame that was drawn, and makes it the next. Returns 0 or an errno. */
int swapchain_advance(struct swapchain *swapchain);
uint32_t swapchain_next_framebuffer(const struct swapchain *swapchain);
/* The next is on the screen, so the one before it may be drawn into again. */
void swapchain_shown(struct swapchain *swapchain);
void swapchain_drop_next(struct swapchain *swapchain);

#endif
