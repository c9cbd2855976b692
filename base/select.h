#ifndef BASE_SELECT_H
#define BASE_SELECT_H

#include <stddef.h>
#include <stdint.h>

struct point {
	float at[3];
	uint32_t index;
};

/* Moves the point of that rank along the axis to its place, with no larger one before it. */
void points_select(struct point *points, size_t count, size_t rank, int axis);

#endif
