#include "app/report.h"

#include <glib.h>

json_t *report_object(const struct report_field *fields, size_t count)
{
	json_t *object = json_object();
	for (size_t i = 0; i < count; i++)
		json_object_set_new(object, fields[i].name,
		                    fields[i].value ? fields[i].value : json_null());
	return object;
}

void report_write(json_t *report, FILE *out)
{
	json_dumpf(report, out, JSON_REAL_PRECISION(6));
	fputc('\n', out);
	json_decref(report);
}

json_t *json_text(const char *text)
{
	g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
	return valid ? json_string(valid) : json_null();
}

json_t *json_whole(uint64_t number)
{
	return json_integer((json_int_t)number);
}

json_t *json_point(vec3s point)
{
	return json_pack("[f, f, f]", point.x, point.y, point.z);
}

json_t *json_camera(const struct camera *camera)
{
	return json_pack("{s:o, s:o, s:f}", "eye", json_point(camera->eye), "target",
	                 json_point(camera->target), "fov", camera->fov);
}
