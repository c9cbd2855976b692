#ifndef FORMATS_CAPTURE_LOAD_H
#define FORMATS_CAPTURE_LOAD_H

#include "base/workers.h"
#include "formats/capture.h"

/* Tells the format by the content. An error starts with the path. Workers may be NULL. */
struct capture *capture_load(const char *path, struct workers *workers, struct vit_error *error);

#endif
