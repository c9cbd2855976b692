#ifndef CONFIG_EDIT_H
#define CONFIG_EDIT_H

#include <glib.h>

#include "base/error.h"

/* Changes to a scene file's text that leave its comments, order and line ends as they are. */

/* Adds the key, and the section, if they are missing. The name is "" for a section with none. */
void scene_text_set(GString *text, const char *kind, const char *name, const char *key,
                    const char *value);

/* NULL if it cannot be read. */
GString *scene_text_read(const char *path, struct vit_error *error);
/* A reader, or a power cut, finds the old file or the new one. */
bool scene_text_save(const GString *text, const char *path, struct vit_error *error);

#endif
