#include "app/kiosk/strikes.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"
#include "base/memory.h"

/* The count is the file's length, which changes in one step. */

void strikes_init(struct strikes *strikes)
{
	const char *folder = getenv("RUNTIME_DIRECTORY");
	*strikes = (struct strikes){ folder ? xasprintf("%s/strikes", folder) : NULL };
	struct stat status;
	if (strikes->path && stat(strikes->path, &status) == 0)
		strikes->count = (int)status.st_size;
}

void strikes_finish(struct strikes *strikes)
{
	strikes_clear(strikes);
	free(strikes->path);
}

void strikes_set_risk(const struct strikes *strikes, bool at_risk)
{
	int fd = strikes->path ? open(strikes->path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600) : -1;
	if (fd < 0)
		return;
	if (ftruncate(fd, strikes->count + at_risk) < 0)
		log_line("%s cannot be written, so a crash will not be remembered", strikes->path);
	close(fd);
}

void strikes_clear(struct strikes *strikes)
{
	strikes->count = 0;
	if (strikes->path)
		unlink(strikes->path);
}
