#include "tests/support/allocations.h"

#include <stdatomic.h>

#include "tests/support/test.h"

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the sanitizers' own */
int __sanitizer_install_malloc_and_free_hooks(void (*allocated)(const volatile void *, size_t),
                                              void (*freed)(const volatile void *))
	__attribute__((weak));

static atomic_size_t count;

static void on_allocated(const volatile void *block, size_t size)
{
	count++;
}

static void on_freed(const volatile void *block)
{
}

size_t allocations_so_far(void)
{
	static bool hooked;
	if (!hooked && __sanitizer_install_malloc_and_free_hooks)
		hooked = __sanitizer_install_malloc_and_free_hooks(on_allocated, on_freed);
	if (!hooked)
		skip();
	return count;
}
