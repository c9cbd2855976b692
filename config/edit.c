#include "config/edit.h"

#include <errno.h>
#include <sys/stat.h>

#include "base/file.h"
#include "config/config.h"
#include "config/lines.h"

static bool find_section(struct line *line, const char *kind, const char *name)
{
	while (line_advance(line)) {
		g_auto(GStrv) header = line_header(line);
		if (header && names_equal(header[0], kind) && names_equal(header[1], name))
			return true;
	}
	return false;
}

static bool replace_value(GString *text, const struct line *line, const char *key,
                          const char *value)
{
	size_t key_length = strcspn(line->begin, "=:\r\n");
	g_autofree char *found = key_made_plain(line->begin, key_length);
	if (line->begin + key_length >= line->end || strcmp(found, key) != 0)
		return false;
	const char *begin = line->begin + key_length + 1;
	begin += strspn(begin, " \t");
	const char *end = begin + strcspn(begin, "#;\r\n");
	while (end > begin && g_ascii_isspace(end[-1]))
		end--;
	gssize at = begin - text->str;
	g_string_insert(g_string_erase(text, at, end - begin), at, value);
	return true;
}

void scene_text_set(GString *text, const char *kind, const char *name, const char *key,
                    const char *value)
{
	const char *newline = strstr(text->str, "\r\n") ? "\r\n" : "\n";
	if (text->len && !strchr("\r\n", text->str[text->len - 1]))
		g_string_append(text, newline);
	struct line line = line_before(text->str);
	if (!find_section(&line, kind, name)) {
		g_string_append_printf(text, "%s[%s%s%s]%s", newline, kind, *name ? " " : "", name,
		                       newline);
		line = line_before(text->str + text->len);
	}

	const char *after_last_entry = line.next;
	while (line_advance(&line) && *line.begin != '[') {
		if (line_is_idle(&line))
			continue;
		if (replace_value(text, &line, key, value))
			return;
		after_last_entry = line.next;
	}
	g_autofree char *entry = g_strconcat(key, " = ", value, newline, NULL);
	g_string_insert(text, after_last_entry - text->str, entry);
}

GString *scene_text_read(const char *path, struct vit_error *error)
{
	struct bytes bytes = { 0 };
	bool read = file_read(path, CONFIG_MAX_BYTES, &bytes, error) &&
	            (g_utf8_validate_len((char *)bytes.data, bytes.size, NULL) ||
	             fail(error, "is not UTF-8 text"));
	GString *text = read ? g_string_new((char *)bytes.data) : NULL;
	free(bytes.data);
	if (!read)
		error_prefix(error, "%s", path);
	return text;
}

bool scene_text_save(const GString *text, const char *path, struct vit_error *error)
{
	/* Through a link, not over it. */
	char *real = realpath(path, NULL);
	struct stat status;
	g_autoptr(GError) refusal = NULL;
	bool saved = real && stat(real, &status) == 0 &&
	             g_file_set_contents_full(real, text->str, (gssize)text->len,
	                                      G_FILE_SET_CONTENTS_CONSISTENT |
	                                              G_FILE_SET_CONTENTS_DURABLE,
	                                      (int)(status.st_mode & 0777), &refusal) &&
	             chmod(real, status.st_mode & 0777) == 0;
	if (!saved)
		error_set(error, VIT_ERROR_FAILED, "%s: cannot be saved: %s", path,
		          refusal ? refusal->message : strerror(errno));
	free(real);
	return saved;
}
