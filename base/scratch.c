#include "base/scratch.h"

#include <stdlib.h>

void *scratch_reserve(struct scratch *scratch, size_t count, size_t size)
{
	if (!scratch->data || count > scratch->bytes / size) {
		scratch_finish(scratch);
		size_t room = 2 * count + 1;
		scratch->data = reallocarray(NULL, room, size);
		scratch->bytes = scratch->data ? room * size : 0;
	}
	return scratch->data;
}

void scratch_finish(struct scratch *scratch)
{
	free(scratch->data);
	*scratch = (struct scratch){ 0 };
}
