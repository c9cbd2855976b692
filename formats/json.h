#ifndef FORMATS_JSON_H
#define FORMATS_JSON_H

/* What the formats that are JSON have in common. */

#include <jansson.h>

#include "base/file.h"

/* Parsed, it takes many times as much. */
enum {
	JSON_MAX_BYTES = 128 << 20
};

json_t *json_parse(struct bytes text, struct vit_error *error);
/* False, with the numbers untouched, unless it is an array of just so many. */
bool json_numbers(const json_t *array, double *numbers, size_t count);
/* A whole number from 0 to 2^53 or, if it is anything else, the fallback. */
uint64_t json_count(const json_t *number, uint64_t fallback);
bool json_equals(const json_t *string, const char *text);
bool json_lists(const json_t *array, const char *text);
/* The local path that a URI in the file means, to be freed. Network addresses are refused. */
char *uri_to_path(const char *file, const char *uri, struct vit_error *error);

#endif
