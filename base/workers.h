#ifndef BASE_WORKERS_H
#define BASE_WORKERS_H

#include <stdbool.h>
#include <stddef.h>

enum {
	WORKERS_MAX = 8
};

/* A team of threads, one a core counting the caller's, for loops whose turns are independent. */
struct workers;

struct workers *workers_create(void);
void workers_destroy(struct workers *workers);
/*
 * Calls turn(context, i) for each i below count, and returns when all have. Allocates nothing.
 * One thread uses a team at a time. With a NULL team the caller takes every turn.
 */
void workers_run(struct workers *workers, size_t count, void (*turn)(void *context, size_t index),
                 void *context);

/* One thread that runs one job at a time, so that the frame loop never has to. */
struct background;

struct background *background_create(const char *name);
/* Waits for the job, if one is running. */
void background_destroy(struct background *background);
void background_start(struct background *background, void (*job)(void *context), void *context);
/* Readable from when the job ends until background_wait(). */
int background_fd(const struct background *background);
/* True from background_start() until background_wait(). */
bool background_busy(const struct background *background);
void background_wait(struct background *background);

#endif
