#include "config/config.h"

#include <glib.h>

#include "config/schema.h"

void *config_own(struct config *config, void *block)
{
	*array_push(&config->owned) = block;
	return block;
}

void config_init(struct config *config, const char *path)
{
	*config = (struct config){ 0 };
	config->path = config_own(config, xstrdup(path));
	for (const struct section_kind *kind = section_kinds; kind->name; kind++)
		if (!kind->add)
			memcpy((char *)config + kind->offset, kind->defaults, kind->size);
}

void config_init_bare(struct config *config, const char *path)
{
	config_init(config, path);
	config->bare = true;
	struct object_config *object = (void *)section_add(config, section_kind_named("splat"));
	object->section.name = object->file.text = config->path;
}

void config_finish(struct config *config)
{
	array_for_each (block, &config->owned)
		free(*block);
	array_finish(&config->owned);
	array_finish(&config->meshes);
	array_finish(&config->splats);
	array_finish(&config->decals);
	array_finish(&config->views);
	array_finish(&config->hotspots);
	array_finish(&config->members);
}

static char *folded(const char *name)
{
	g_autofree char *valid = g_utf8_make_valid(name, -1);
	g_autofree char *lower = g_utf8_casefold(valid, -1);
	return g_utf8_normalize(lower, -1, G_NORMALIZE_DEFAULT);
}

bool names_equal(const char *a, const char *b)
{
	if (g_str_is_ascii(a) && g_str_is_ascii(b))
		return g_ascii_strcasecmp(a, b) == 0;
	g_autofree char *first = folded(a), *second = folded(b);
	return strcmp(first, second) == 0;
}

int sections_find(const void *sections, size_t count, size_t size, const char *name)
{
	for (size_t i = 0; i < count; i++) {
		const struct section *section = (const void *)((const char *)sections + i * size);
		if (names_equal(section->name, name))
			return (int)i;
	}
	return -1;
}

const char *translate(const struct translation *text, const char *language)
{
	const char *best = text ? text->text : "";
	for (; text; text = text->next) {
		if (g_ascii_strcasecmp(text->language, language) == 0)
			return text->text;
		if (!*text->language)
			best = text->text;
	}
	return best;
}

mat4s object_transform(const struct object_config *object)
{
	mat4s transform = glms_translate_make(object->position);
	transform = glms_rotate_z(transform, glm_rad(object->rotation.z));
	transform = glms_rotate_y(transform, glm_rad(object->rotation.y));
	transform = glms_rotate_x(transform, glm_rad(object->rotation.x));
	return glms_scale(transform, object->scale);
}
