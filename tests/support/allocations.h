#ifndef TESTS_SUPPORT_ALLOCATIONS_H
#define TESTS_SUPPORT_ALLOCATIONS_H

#include <stddef.h>

/*
 * How many blocks any thread or library has allocated since the first call. It takes a
 * sanitizer to see them, so in a build without one this skips the test.
 */
size_t allocations_so_far(void);

#endif
