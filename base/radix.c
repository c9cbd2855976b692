#include "base/radix.h"

enum {
	BUCKETS = 1 << RADIX_DIGIT_BITS
};

static void sort_by_digit(const uint64_t *from, uint64_t *to, size_t count, int shift)
{
	uint32_t next[BUCKETS] = { 0 };
	for (size_t i = 0; i < count; i++)
		next[(from[i] >> shift) % BUCKETS]++;
	for (uint32_t bucket = 0, start = 0; bucket < BUCKETS; bucket++) {
		uint32_t size = next[bucket];
		next[bucket] = start;
		start += size;
	}
	for (size_t i = 0; i < count; i++)
		to[next[(from[i] >> shift) % BUCKETS]++] = from[i];
}

uint64_t *radix_sort(uint64_t *items, uint64_t *spare, size_t count, int digits)
{
	for (; digits > 0; digits--) {
		sort_by_digit(items, spare, count, 64 - digits * RADIX_DIGIT_BITS);
		uint64_t *sorted = spare;
		spare = items;
		items = sorted;
	}
	return items;
}
