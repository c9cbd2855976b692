#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(struct vit_error *error, enum vit_error_code code, const char *format, ...)
{
	va_list args;
	va_start(args, format);
	error->code = code;
	vsnprintf(error->message, sizeof error->message, format, args);
	va_end(args);
}

void error_append(struct vit_error *error, const char *format, ...)
{
	size_t used = strlen(error->message);
	va_list args;
	va_start(args, format);
	vsnprintf(error->message + used, sizeof error->message - used, format, args);
	va_end(args);
}

void error_prefix(struct vit_error *error, const char *format, ...)
{
	struct vit_error cause = *error;
	va_list args;
	va_start(args, format);
	vsnprintf(error->message, sizeof error->message, format, args);
	va_end(args);
	error_append(error, ": %s", cause.message);
}
