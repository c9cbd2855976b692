#ifndef FORMATS_MESH_FILES_H
#define FORMATS_MESH_FILES_H

/* assimp's way to the disk, so that its files are opened and reported like any other. */

#include <assimp/cfileio.h>

#include "base/error.h"

struct mesh_files {
	struct aiFileIO io;
	const char *path;
	char *alias;              /* the path with the format's extension, which assimp goes by */
	struct vit_error missing; /* the first file that would not open, if any */
};

void mesh_files_init(struct mesh_files *files, const char *path, const char *extension);
void mesh_files_finish(struct mesh_files *files);
/* The path, to be freed, that a name in a mesh file means: glTF escapes it, Windows slants it. */
char *mesh_files_resolve(const char *path);

#endif
