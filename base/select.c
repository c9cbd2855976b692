#include "base/select.h"

#include <stdbool.h>

/* Without a branch on the comparison, which no predictor can guess. */
static size_t move_to_front(struct point *points, size_t count, int axis, float pivot, bool ties)
{
	size_t front = 0;
	for (size_t i = 0; i < count; i++) {
		struct point point = points[i];
		float value = points[i].at[axis];
		points[i] = points[front];
		points[front] = point;
		front += (value < pivot) | (ties & (value == pivot));
	}
	return front;
}

/* The point of a random sample that has the same rank in it. */
static float choose_pivot(const struct point *points, size_t count, size_t rank, int axis,
                          uint64_t *random)
{
	float sample[31];
	size_t size = count > 1000 ? sizeof sample / sizeof *sample : 1;
	for (size_t i = 0; i < size; i++) {
		*random = *random * 6364136223846793005u + 1442695040888963407u;
		float value = points[(*random >> 33) % count].at[axis];
		size_t place = i;
		for (; place > 0 && sample[place - 1] > value; place--)
			sample[place] = sample[place - 1];
		sample[place] = value;
	}
	return sample[(uint64_t)rank * size / count];
}

void points_select(struct point *points, size_t count, size_t rank, int axis)
{
	uint64_t random = count;
	while (count > 1) {
		float pivot = choose_pivot(points, count, rank, axis, &random);
		size_t front = move_to_front(points, count, axis, pivot, false);
		if (rank < front) {
			count = front;
			continue;
		}
		if (front == 0) {
			front = move_to_front(points, count, axis, pivot, true);
			if (rank < front)
				return;
		}
		points += front;
		count -= front;
		rank -= front;
	}
}
