#include "formats/bundle.h"

#include <stdlib.h>

#include "base/memory.h"

void bundle_init_folder(struct bundle *bundle, const char *index_path)
{
	*bundle = (struct bundle){ .index = xstrdup(index_path) };
}

bool bundle_init_zip(struct bundle *bundle, const char *zip_path, const char *index_name,
                     struct vit_error *error)
{
	*bundle = (struct bundle){ .zip = zip_open(zip_path, ZIP_RDONLY, NULL) };
	if (!bundle->zip)
		return fail(error, "is a cut-off or damaged zip; copy or export it again");
	zip_int64_t entry = zip_name_locate(bundle->zip, index_name, 0);
	if (entry < 0)
		entry = zip_name_locate(bundle->zip, index_name, ZIP_FL_NODIR);
	if (entry < 0)
		return fail(error, "is a zip with no %s; unpack it and name the capture inside",
		            index_name);
	bundle->index = xstrdup(zip_get_name(bundle->zip, (zip_uint64_t)entry, 0));
	return true;
}

void bundle_finish(struct bundle *bundle)
{
	if (bundle->zip)
		zip_discard(bundle->zip);
	free(bundle->index);
}

static bool read_entry(zip_t *zip, const char *name, size_t limit, struct bytes *bytes,
                       struct vit_error *error)
{
	zip_stat_t entry;
	*bytes = (struct bytes){ 0 };
	if (zip_stat(zip, name, 0, &entry) < 0)
		return fail(error, "is missing from the zip; export it again");
	if (entry.size > limit)
		return fail(error, "unpacks to more than the limit of %zu MiB", limit >> 20);
	if (!bytes_allocate(bytes, entry.size, error))
		return false;

	/* Asking for one byte more reaches the end, which is where libzip checks the CRC. */
	char more;
	zip_file_t *file = zip_fopen_index(zip, entry.index, 0);
	bool ok = file && zip_fread(file, bytes->data, entry.size) == (zip_int64_t)entry.size &&
	          zip_fread(file, &more, 1) == 0;
	if (file)
		zip_fclose(file);
	if (ok)
		return true;
	free(bytes->data);
	*bytes = (struct bytes){ 0 };
	return fail(error, "is damaged in the zip; copy or export it again");
}

bool bundle_read(struct bundle *bundle, const char *name, size_t limit, struct bytes *bytes,
                 struct vit_error *error)
{
	char *path = name ? path_beside(bundle->index, name) : xstrdup(bundle->index);
	bool ok = bundle->zip ? read_entry(bundle->zip, path, limit, bytes, error)
	                      : file_read(path, limit, bytes, error);
	if (!ok && (name || bundle->zip))
		error_prefix(error, "%s", name ? name : path);
	free(path);
	return ok;
}
