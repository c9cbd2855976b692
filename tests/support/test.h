#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

/* cmocka, with tests that list themselves. Each runs seeded, in an empty folder of its own. */

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* cmocka's would hide the project's. */
#undef fail
#undef fail_msg

#include "base/error.h"
#include "base/memory.h"

#define TEST(name)                                                 \
	static void name(void **state);                            \
	__attribute__((constructor)) static void list_##name(void) \
	{                                                          \
		test_add(#name, name);                             \
	}                                                          \
	static void name(void **state)

/* For the calls that the next two check. */
extern struct vit_error test_error;

#define assert_works(call) \
	((call) ? (void)0 : test_fail(__FILE__, __LINE__, "%s", test_error.message))
#define assert_fails(call, words)                                         \
	((call) ? test_fail(__FILE__, __LINE__, "%s did not fail", #call) \
	        : assert_contains(test_error.message, words))
#define assert_contains(text, words) test_contains(__FILE__, __LINE__, text, words)
#define assert_near(value, expected, tolerance) \
	test_near(__FILE__, __LINE__, #value, value, expected, tolerance)
#define assert_at_least(value, least) \
	test_between(__FILE__, __LINE__, #value, value, least, INFINITY)
#define assert_at_most(value, most) test_between(__FILE__, __LINE__, #value, value, -INFINITY, most)

void test_add(const char *name, CMUnitTestFunction function);
/* Calls it when the test ends, the last one given first. */
void test_defer(void (*finish)(void));
_Noreturn void test_fail(const char *file, int line, const char *format, ...) PRINTF_LIKE(3, 4);
void test_contains(const char *file, int line, const char *text, const char *words);
void test_between(const char *file, int line, const char *what, double value, double low,
                  double high);
void test_near(const char *file, int line, const char *what, double value, double expected,
               double tolerance);

#endif
