#ifndef FORMATS_BUNDLE_H
#define FORMATS_BUNDLE_H

/* Files that belong together: those beside an index file, in a folder or in a zip. */

#include <zip.h>

#include "base/file.h"

struct bundle {
	zip_t *zip;  /* NULL for a folder */
	char *index; /* its path, or its name in the zip */
};

void bundle_init_folder(struct bundle *bundle, const char *index_path);
/* The index may lie in a folder of the zip, as it does when people zip a folder. */
bool bundle_init_zip(struct bundle *bundle, const char *zip_path, const char *index_name,
                     struct vit_error *error);
void bundle_finish(struct bundle *bundle);

/* A NULL name reads the index. */
bool bundle_read(struct bundle *bundle, const char *name, size_t limit, struct bytes *bytes,
                 struct vit_error *error);

#endif
