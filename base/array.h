#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

/* Growing arrays for bookkeeping. A zeroed one is empty, and its room never shrinks. */

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

#define ARRAY(type)                     \
	struct {                        \
		type *items;            \
		size_t count, capacity; \
	}

/* NOLINTBEGIN(bugprone-sizeof-expression): items may be pointers */
#define array_item_size(array) sizeof(*(array)->items)
/* NOLINTEND(bugprone-sizeof-expression) */

/* Opens a zeroed place at index, and yields a pointer to it. */
#define array_insert(array, index)                                                           \
	((array)->items = array_open_gap((array)->items, (array)->count, &(array)->capacity, \
	                                 array_item_size(array), index),                     \
	 (array)->count++, &(array)->items[index])

#define array_push(array)                                                                    \
	((array)->items = array_open_gap((array)->items, (array)->count, &(array)->capacity, \
	                                 array_item_size(array), (array)->count),            \
	 &(array)->items[(array)->count++])

#define array_remove(array, index)                                    \
	memmove(&(array)->items[index], &(array)->items[(index) + 1], \
	        (--(array)->count - (index)) * array_item_size(array))

#define array_finish(array) (free((array)->items), memset(array, 0, sizeof *(array)))

/* NOLINTBEGIN(bugprone-macro-parentheses): item is a name being declared */
#define array_for_each(item, array)                              \
	for (__typeof__(*(array)->items) *item = (array)->items; \
	     item && item < (array)->items + (array)->count; item++)
/* NOLINTEND(bugprone-macro-parentheses) */

void *array_open_gap(void *items, size_t count, size_t *capacity, size_t size, size_t index)
	__attribute__((returns_nonnull));

#endif
