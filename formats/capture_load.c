#include "formats/capture_load.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/memory.h"
#include "formats/ply_splats.h"
#include "formats/sog.h"

static bool looks_like_json(const char *head)
{
	if (strncmp(head, "\xef\xbb\xbf", 3) == 0)
		head += 3;
	return head[strspn(head, " \t\r\n")] == '{';
}

static struct capture *load_file(const char *path, struct workers *workers, struct vit_error *error)
{
	size_t size = 0;
	FILE *file = file_open(path, &size, error);
	if (!file)
		return NULL;
	char head[64] = "";
	head[fread(head, 1, sizeof head - 1, file)] = 0;

	struct capture *capture = NULL;
	if (fseek(file, 0, SEEK_SET) < 0)
		error_set(error, VIT_ERROR_FAILED, "cannot be read");
	else if (strncmp(head, "ply", 3) == 0)
		capture = ply_load_splats(file, size, error);
	else if (strncmp(head, "PK", 2) == 0)
		capture = sog_load_zip(path, workers, error);
	else if (looks_like_json(head))
		capture = sog_load_folder(path, workers, error);
	else
		error_set(error, VIT_ERROR_FAILED,
		          "not a capture that vitrine reads; export it as a Gaussian-splat PLY, a "
		          "compressed PLY or SOG");
	fclose(file);
	return capture;
}

static struct capture *load_folder(const char *path, struct workers *workers,
                                   struct vit_error *error)
{
	char *meta = xasprintf("%s/meta.json", path);
	struct stat status;
	struct capture *capture = NULL;
	if (stat(meta, &status) == 0)
		capture = sog_load_folder(meta, workers, error);
	else
		error_set(error, VIT_ERROR_FAILED,
		          "is a folder with no meta.json; name a capture or an unpacked SOG");
	free(meta);
	return capture;
}

struct capture *capture_load(const char *path, struct workers *workers, struct vit_error *error)
{
	struct stat status;
	bool is_folder = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
	struct capture *capture = (is_folder ? load_folder : load_file)(path, workers, error);
	if (capture && capture_tidy(capture, error))
		return capture;
	free(capture);
	error_prefix(error, "%s", path);
	return NULL;
}
