#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

#include <time.h>

/* Times are seconds in a double, which still tells microseconds apart after a century. */
static inline double clock_read(clockid_t clock)
{
	struct timespec now;
	clock_gettime(clock, &now);
	return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static inline double clock_now(void)
{
	return clock_read(CLOCK_MONOTONIC);
}

#endif
