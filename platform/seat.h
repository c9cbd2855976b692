#ifndef PLATFORM_SEAT_H
#define PLATFORM_SEAT_H

/* The right to use the screen and the input devices, which comes and goes with the VT. */

#include "base/events.h"
#include "platform/loop.h"

/* Sent while the devices can still be used, and once they can be again. */
#define EVENT_SEAT_PAUSED VIT_EVENT_NAMED("seat-paused")
#define EVENT_SEAT_RESUMED VIT_EVENT_NAMED("seat-resumed")

struct seat {
	const struct seat_impl *impl;
	bool active;
	bool manages_master; /* if not, whoever opens a card takes and drops DRM master */
	const char *name;
};

struct seat_impl {
	/* Returns a descriptor that does not block, or a negative errno. */
	int (*open_device)(struct seat *seat, const char *path);
	void (*close_device)(struct seat *seat, int fd);
	/* Keeps a keyboard that has been opened from typing into the console underneath. */
	void (*claim_keyboard)(struct seat *seat, int fd);
	void (*switch_terminal)(struct seat *seat, int number);
	void (*destroy)(struct seat *seat);
};

/* Through logind or seatd. NULL if neither has a seat for this process. */
struct seat *seat_create_managed(sd_event *loop, struct vit_dispatcher *events);
/* By the permissions of the device nodes. Call it before any thread is started. */
struct seat *seat_create_direct(sd_event *loop, struct vit_dispatcher *events);

static inline void seat_destroy(struct seat *seat)
{
	if (seat)
		seat->impl->destroy(seat);
}

#endif
