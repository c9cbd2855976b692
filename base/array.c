#include "base/array.h"

void *array_open_gap(void *items, size_t count, size_t *capacity, size_t size, size_t index)
{
	if (count == *capacity) {
		*capacity = count ? 2 * count : 8;
		items = xreallocarray(items, *capacity, size);
	}
	char *gap = (char *)items + index * size;
	memmove(gap + size, gap, (count - index) * size);
	memset(gap, 0, size);
	return items;
}
