#ifndef BASE_SCRATCH_H
#define BASE_SCRATCH_H

#include <stddef.h>

/* Working memory that only grows, so that steady frames allocate nothing. A zeroed one is empty. */
struct scratch {
	void *data;
	size_t bytes;
};

/* What it held is lost. Pages cost nothing until they are written. NULL if memory is out. */
void *scratch_reserve(struct scratch *scratch, size_t count, size_t size);
void scratch_finish(struct scratch *scratch);

#endif
