#ifndef BASE_RADIX_H
#define BASE_RADIX_H

#include <stddef.h>
#include <stdint.h>

enum {
	RADIX_DIGIT_BITS = 11
};

/*
 * A stable counting sort, by the top `digits` digits (1 to 3) of each item. Both arrays hold
 * `count` items; returns the one in which the result ended.
 */
uint64_t *radix_sort(uint64_t *items, uint64_t *spare, size_t count, int digits);

#endif
