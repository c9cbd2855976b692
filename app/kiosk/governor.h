#ifndef APP_KIOSK_GOVERNOR_H
#define APP_KIOSK_GOVERNOR_H

#include <stdbool.h>

/* Holds a frame rate by trading the splats' quality, from what frames are seen to take. */

/* Multiples of the standard. */
struct quality {
	float scale, coarseness;
};

/* A zeroed one starts at the standard. */
struct governor {
	int level;
	unsigned late;           /* a bit for each recent frame at this level */
	double least_late;       /* of those frames' costs */
	unsigned on_time, roomy; /* frames in a row */
	unsigned setbacks;       /* tries of the level above that failed */
	bool trying;
	double slice;
};

/* The cost runs from the start of a moving frame's work until it is on the screen. */
void governor_observe(struct governor *governor, double cost, double budget);
struct quality governor_quality(const struct governor *governor);

/* How much of a still picture one frame may draw, in the painter's unit of work. */
double governor_slice(const struct governor *governor);
void governor_observe_slice(struct governor *governor, double cost, double budget);

#endif
