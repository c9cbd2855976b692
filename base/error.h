#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <stdbool.h>

#include <vitrine/error.h>

#define PRINTF_LIKE(format_at, first) __attribute__((format(printf, format_at, first)))

void error_set(struct vit_error *error, enum vit_error_code code, const char *format, ...)
	PRINTF_LIKE(3, 4);
void error_append(struct vit_error *error, const char *format, ...) PRINTF_LIKE(2, 3);
/* Puts "context: " in front, as an error passes up through callers that know more. */
void error_prefix(struct vit_error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* For `return fail(...)`. Macros, so that the compiler and the analyser see the false. */
#define fail_with(error, code, ...) (error_set(error, code, __VA_ARGS__), false)
#define fail(error, ...) fail_with(error, VIT_ERROR_FAILED, __VA_ARGS__)
#define fail_in(error, ...) (error_prefix(error, __VA_ARGS__), false)

#endif
