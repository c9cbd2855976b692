#include "formats/json.h"

#include <math.h>
#include <string.h>

#include <glib.h>

json_t *json_parse(struct bytes text, struct vit_error *error)
{
	size_t mark = bytes_start_with(text, "\xef\xbb\xbf") ? 3 : 0;
	json_error_t problem;
	json_t *json = json_loadb((const char *)text.data + mark, text.size - mark,
	                          JSON_DECODE_INT_AS_REAL | JSON_DISABLE_EOF_CHECK, &problem);
	if (!json)
		error_set(error, VIT_ERROR_FAILED,
		          "its JSON is cut off or damaged at line %d (%s); copy or export it again",
		          problem.line, problem.text);
	return json;
}

bool json_numbers(const json_t *array, double *numbers, size_t count)
{
	bool fits = json_array_size(array) == count;
	for (size_t i = 0; fits && i < count; i++)
		fits = json_is_number(json_array_get(array, i));
	for (size_t i = 0; fits && i < count; i++)
		numbers[i] = json_number_value(json_array_get(array, i));
	return fits;
}

uint64_t json_count(const json_t *number, uint64_t fallback)
{
	double value = json_number_value(number);
	bool whole =
		json_is_number(number) && value >= 0 && value <= 0x1p53 && value == floor(value);
	return whole ? (uint64_t)value : fallback;
}

bool json_equals(const json_t *string, const char *text)
{
	return json_is_string(string) && strcmp(json_string_value(string), text) == 0;
}

bool json_lists(const json_t *array, const char *text)
{
	for (size_t i = 0; i < json_array_size(array); i++)
		if (json_equals(json_array_get(array, i), text))
			return true;
	return false;
}

char *uri_to_path(const char *file, const char *uri, struct vit_error *error)
{
	if (g_uri_peek_scheme(uri) || strncmp(uri, "//", 2) == 0) {
		error_set(error, VIT_ERROR_FAILED,
		          "names %.200s, which is a network address or not a file; download it, "
		          "and name "
		          "it by a relative path",
		          uri);
		return NULL;
	}
	/* Tools that do not escape leave a bare %, which then stands for itself. */
	char *name = g_uri_unescape_segment(uri, uri + strcspn(uri, "?"), NULL);
	char *path = path_beside(file, name ? name : uri);
	g_free(name);
	return path;
}
